"use strict";
const { words, saved } = JSON.parse(document.getElementById("data").textContent);
const articles = [...document.querySelectorAll("article")];
const [progress, next, save, message] = ["progress", "next", "save", "message"].map((id) => document.getElementById(id));
// A code belongs to one rater of one survey. With an entry for each answer, two open tabs lose nothing.
const storageKey = (input) => `nmt-simplify:${input.name}`;

const ratings = (article) => [...article.querySelectorAll("fieldset")].map((set) => set.querySelector(":checked")?.value ?? "");
const isDone = (article) => ratings(article).every(Boolean);

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    message.textContent = words.no_storage;
  }
}

function showProgress() {
  const done = articles.filter((article) => article.classList.toggle("done", isDone(article))).length;
  document.querySelector("progress").value = done;
  progress.textContent = words.progress.replace("{done}", done).replace("{total}", articles.length);
  next.disabled = done === articles.length;
}

function restore() {
  withStorage((storage) => {
    for (const input of document.querySelectorAll("input")) {
      if (storage.getItem(storageKey(input)) === input.value) input.checked = true;
    }
  });
  showProgress();
}

document.querySelector("form").addEventListener("change", ({ target }) => {
  withStorage((storage) => storage.setItem(storageKey(target), target.value));
  showProgress();
});

next.addEventListener("click", () => articles.find((article) => !isDone(article)).scrollIntoView());

save.addEventListener("click", () => {
  const lines = saved.lines.map((line, index) => `${line.replace(/\r\n$/, "")},${ratings(articles[index]).join(",")}\r\n`);
  const file = new Blob(["\ufeff", saved.header, ...lines], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: saved.name }).click();
  message.textContent = (articles.every(isDone) ? words.saved : words.saved_early).replace("{name}", saved.name);
});

addEventListener("storage", restore);
restore();
