"use strict";
// Text enters the page through textContent alone, so a sentence is never read as markup.
const PAGE_SIZE = 10;
const sets = JSON.parse(document.getElementById("sentence-data").textContent);
const form = document.getElementById("filters");
const [cards, count, previous, next] = ["cards", "count", "previous", "next"].map((id) => document.getElementById(id));
let page = 0;

const last = (output) => output.hops.at(-1);
const fails = (...checks) => (output) => checks.some((check) => check in last(output).problems);

function filtersOf(set) {
  const filters = {
    "All": () => true,
    "Copies": (output) => output.copy,
    "Any problem": (output) => output.lost_at !== null,
    "Lost or changed numbers": fails("number", "quantity"),
    "Changed negation": fails("negation"),
    "Wrong language": fails("language"),
    "Loops": fails("loop"),
  };
  const hops = Math.max(...set.systems.map((system) => system.outputs[0].hops.length));
  for (let hop = 1; hops > 1 && hop <= hops; hop++) {
    filters[`Meaning lost at hop ${hop}`] = (output) => output.lost_at === hop;
  }
  return filters;
}

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function badges(step) {
  const similarity = step.meaning === null ? [] : [element("span", "badge", `meaning ${step.meaning.toFixed(0)}`)];
  const problems = Object.values(step.problems).map((problem) => element("span", "badge problem", problem));
  return [...similarity, ...problems, ...step.notes.map((note) => element("span", "badge", note))];
}

function outputRows(name, output) {
  const text = element("dd", "output");
  for (const [tag, words] of output.changes) text.append(element(tag, "", words));
  text.append(element("span", "badge", `SARI ${output.sari.toFixed(1)}`), ...badges(last(output)));
  if (output.copy) text.append(element("span", "badge", "copy"));
  const rows = [element("dt", "system", name), text];
  if (output.hops.length === 1) return rows;
  output.hops.forEach((step, index) => {
    const lost = output.lost_at === index + 1;
    const hop = element("dd", lost ? "hop lost" : "hop", step.text);
    if (lost) hop.append(element("span", "badge problem", "meaning lost here"));
    if (step !== last(output)) hop.append(...badges(step));
    rows.push(element("dt", "hop", `hop ${index + 1}: ${step.name}`), hop);
  });
  return rows;
}

function card(set, { index, outputs }) {
  const list = element("dl", "");
  list.append(element("dt", "", `source ${index + 1}`), element("dd", "source", set.sources[index]));
  for (const references of set.references) list.append(element("dt", "", "reference"), element("dd", "", references[index]));
  for (const [name, output] of outputs) list.append(...outputRows(name, output));
  const article = element("article", "");
  article.append(list);
  return article;
}

function matches(set) {
  const wanted = filtersOf(set)[form.show.value];
  const systems = set.systems.filter((system) => ["", system.name].includes(form.system.value));
  const query = form.search.value.toLowerCase();
  // Any problem outweighs any SARI.
  const badness = ([, output]) => 100 * Object.keys(last(output).problems).length - output.sari;
  const found = set.sources.map((source, index) => {
    const has = (output) => [source, ...output.hops.map((step) => step.text)].some((text) => text.toLowerCase().includes(query));
    const outputs = systems.map((system) => [system.name, system.outputs[index]]).filter(([, one]) => wanted(one) && has(one));
    return { index, outputs, badness: Math.max(...outputs.map(badness)) };
  });
  const direction = { given: 0, worst: -1, best: 1 }[form.order.value];
  return found.filter(({ outputs }) => outputs.length).sort((one, other) => direction * (one.badness - other.badness));
}

function render() {
  const set = sets[form.set.selectedIndex];
  const found = matches(set);
  const start = page * PAGE_SIZE;
  const shown = found.slice(start, start + PAGE_SIZE);
  cards.replaceChildren(...shown.map((match) => card(set, match)));
  cards.className = form.changes.checked ? "" : "plain";
  count.textContent = found.length ? `${start + 1}–${start + shown.length} of ${found.length} sentences` : "No sentence matches.";
  previous.disabled = page === 0;
  next.disabled = start + PAGE_SIZE >= found.length;
}

function fillFilters() {
  const set = sets[form.set.selectedIndex];
  form.system.replaceChildren(new Option("All", ""), ...set.systems.map(({ name }) => new Option(name, name)));
  form.show.replaceChildren(...Object.keys(filtersOf(set)).map((name) => new Option(name, name)));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  if (event.target === form.set) fillFilters();
  if (event.target !== form.changes) page = 0;
  render();
});
previous.addEventListener("click", () => { page--; render(); });
next.addEventListener("click", () => { page++; render(); });
form.set.append(...sets.map(({ name }) => new Option(name)));
fillFilters();
render();
