"""Tables 2, 3 and 4 of Evers (2021), for one run or several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from nmt_simplify.metrics.baselines import BASELINES
from nmt_simplify.metrics.scoring import OUTPUT
from nmt_simplify.report.crossval_tables import crossval_tables
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.labels import METRICS
from nmt_simplify.report.score_tables import headline_table, paired_table
from nmt_simplify.report.table import Cell, Estimate, PValue, Table, markdown_text
from nmt_simplify.runs.finished import FinishedRun, SharedSet

_EXAMPLES = 3


def thesis_text(findings: Findings) -> str:
    """Return what a run prints at its end."""
    sections = [markdown_text(findings.note)]
    sections += [table.markdown() for table in (*size_tables(findings.runs), model_table(findings.runs)) if table.rows]
    for shared in findings.sets:
        sections += [*(table.markdown() for table in system_tables(findings, shared)), _examples(shared)]
    for run in findings.runs:
        for name, found in run.cross_validations().items():
            sections += [table.markdown() for table in crossval_tables(run, name, found)]
    return "\n\n".join(filter(None, sections))


def size_tables(runs: Sequence[FinishedRun]) -> list[Table]:
    def rows(run: FinishedRun) -> Iterator[tuple[Cell, ...]]:
        for name, corpus in run.config["data"]["corpora"].items():
            cleaned, sizes = run.counts["clean", name], run.counts["split", "corpora"]["sizes"][name]
            selected = run.counts.get(("select", name), {}).get("out")
            origin = [f"{corpus['source']}-{corpus['target']}", ", ".join(corpus["parts"])]
            yield *origin, cleaned["in"], cleaned["out"], selected, sizes["train"], sizes["dev"], sizes["test"]

    alike: dict[tuple[tuple[Cell, ...], ...], list[str]] = {}
    for run in filter(lambda run: run.trained, runs):
        with run.folder.undamaged():
            alike.setdefault(tuple(rows(run)), []).append(run.name)
    header = ["Corpus", "Origin", "Read", "Cleaned", "Selected", "Train", "Dev", "Test"]
    return [Table(f"Table 2: sentence pairs ({', '.join(names)})", header, sizes) for sizes, names in alike.items()]


def model_table(runs: Sequence[FinishedRun]) -> Table:
    rows: list[list[Cell]] = []
    warnings = []
    for run in runs:
        for name, hop in run.trained.items():
            with run.folder.undamaged():
                split, trained = run.scores["splits"][name], run.counts["train", hop.model]
                training = [trained["best_steps"][0], trained["train_perplexity"], trained["dev_perplexity"]]
                rows.append(
                    [run.name, hop.direction.name, *training, *_split_cells(split, hop.direction.within_language)]
                )
                warnings += [f"{run.name}, {hop.direction.name}: the {warning}" for warning in split["warnings"]]
    header = ["Run", "Direction", "Best step", "Train ppl", "Dev ppl", "BLEU", METRICS["meteor"], "SARI"]
    header += [name for baseline in BASELINES for name in (baseline.title(), "p")]
    note = (
        "In brackets: 95% bootstrap intervals. The baselines' scores, and the paired tests against them, "
        "are on SARI within a language and on BLEU between languages."
    )
    return Table("Table 3: each model on its own test split", header, rows, note, warnings)


def _split_cells(split: dict[str, Any], within_language: bool) -> Iterator[Cell]:
    for metric in "bleu", "meteor", "sari":
        shown = within_language or metric != "sari"
        yield Estimate(split["scores"][metric], *split["intervals"][OUTPUT][metric]) if shown else None
    judged_by = "sari" if within_language else "bleu"
    for baseline in BASELINES:
        yield split["baselines"][baseline][judged_by]
        yield PValue(split["p_values"][baseline][judged_by])


def system_tables(findings: Findings, shared: SharedSet) -> list[Table]:
    comparison = findings.comparison(shared)
    about = "; ".join(filter(None, [shared.label, f"{len(shared.sources):,} sentences"]))
    table = headline_table(comparison, f"Table 4: test set {shared.name} ({about})")
    refusals = (
        f"The guard refused the outputs of {run.name} for {100 * fmean(texts.refused):.1f}% of the sentences."
        for run, texts in shared.runs.items()
        if texts.refused
    )
    return [
        replace(table, note=" ".join([table.note, *refusals])),
        paired_table(comparison, f"Paired tests: test set {shared.name} ({about})"),
    ]


def _examples(shared: SharedSet) -> str:
    """The first sentences, so that none is picked for its looks. Indented, they stay plain text in Markdown."""
    texts = [("source", shared.sources), ("reference", shared.references[0]), *shared.systems.items()]
    width = max(len(label) for label, _ in texts)
    return "\n\n".join(
        "\n".join(f"    {label:<{width}}  {lines[number]}" for label, lines in texts)
        for number in range(min(_EXAMPLES, len(shared.sources)))
    )
