"""One self-contained page about some finished runs."""

import base64
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from data_prep.io.checksums import sha256
from data_prep.io.files import replacing
from nmt_simplify.checks.content import LEAST_SIMILARITY
from nmt_simplify.report.browser import browser_data
from nmt_simplify.report.crossval_tables import crossval_tables
from nmt_simplify.report.findings import Findings, funnel
from nmt_simplify.report.plots import k_and_r_plot, learning_plot, score_plot, similarity_plot, threshold_plot
from nmt_simplify.report.score_tables import full_table, signature_table
from nmt_simplify.report.table import Cell, Table
from nmt_simplify.report.thesis_tables import model_table, size_tables, system_tables
from nmt_simplify.runs.finished import FinishedRun, read_similarities

_EXAMPLE_PERCENTILES = (100, 99, 90, 75, 50, 25, 10, 0)


@dataclass
class Plot:
    """A picture for the page, as SVG, with its caption."""

    caption: str
    svg: bytes


@dataclass
class Folded:
    """A table that the reader opens."""

    table: Table


Block = Table | Plot | Folded


def write_report(findings: Findings, path: Path) -> list[Table]:
    """Write the page, and return its tables."""
    browser = [browser_data(findings, shared) for shared in findings.sets]
    curves = _learning_plots(findings.runs)
    sections: dict[str, list[Block]] = {
        "Scores": list(_scores(findings)),
        "Cross-validation": list(_cross_validations(findings.runs)),
        "Sentences": [_loss_table(browser)] if browser else [],
        "Settings": [_settings_table(findings)] if len(findings.runs) > 1 else [],
        "Data": [*size_tables(findings.runs), *_funnel_tables(findings.runs)],
        "Selection": list(_selections(findings.runs)),
        "Training": [model_table(findings.runs), *curves] if curves else [],
    }
    environment = Environment(loader=PackageLoader(__package__, "page"), autoescape=True, undefined=StrictUndefined)
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    page = environment.get_template("report.html").render(
        findings=findings, sections=sections, browser=browser, least_similarity=LEAST_SIMILARITY
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary:
        temporary.write_text(page, encoding="utf-8")
    blocks = [block.table if isinstance(block, Folded) else block for part in sections.values() for block in part]
    return [block for block in blocks if isinstance(block, Table)]


def _scores(findings: Findings) -> Iterator[Block]:
    for shared in findings.sets:
        comparison = findings.comparison(shared)
        headline, paired = system_tables(findings, shared)
        about = f"test set {shared.name}" + (f" ({shared.label})" if shared.label else "")
        yield headline
        yield Plot(f"Scores with 95% intervals: {about}", score_plot(comparison))
        yield paired
        yield Folded(full_table(comparison, f"All metrics: {about}"))
        yield Folded(signature_table(comparison, f"Signatures: {about}"))


def _cross_validations(runs: Sequence[FinishedRun]) -> Iterator[Block]:
    for run in runs:
        for name, found in run.cross_validations().items():
            about = f"on all of {name} ({run.name})"
            yield from crossval_tables(run, name, found)
            with run.folder.undamaged():
                threshold = found["threshold"]
                yield Plot(
                    f"Figure 2: k and r at the threshold {threshold}, {about}", k_and_r_plot(found["by_k_and_r"])
                )
                yield Plot(f"Figures 5 and 6: the frequency threshold, {about}", threshold_plot(found["by_threshold"]))


def _loss_table(browser: Sequence[dict[str, Any]]) -> Table:
    rows: list[list[Cell]] = []
    for test_set in browser:
        for system in test_set["systems"]:
            outputs = system["outputs"]
            lost = Counter(output["lost_at"] for output in outputs)
            for hop, step in enumerate(outputs[0]["hops"], 1):
                name = f"{hop}, into {step['name']}"
                rows.append([test_set["name"], system["name"], name, lost[hop], 100 * lost[hop] / len(outputs)])
    return Table("Where the meaning was lost", ["Test set", "System", "Hop", "Sentences", "% of the set"], rows)


def _settings_table(findings: Findings) -> Table:
    rows = [
        [key, *(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False) for value in values)]
        for key, values in findings.differing_settings().items()
    ]
    return Table("Settings that differ", ["Setting", *(run.name for run in findings.runs)], rows)


def _funnel_tables(runs: Sequence[FinishedRun]) -> list[Table]:
    """Runs share most data stages, so each distinct one stands once."""
    alike: dict[tuple[Cell, ...], list[str]] = {}
    for run in runs:
        for stage in funnel(run):
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in stage["dropped"].items())
            kept = 100 * stage["out"] / max(stage["in"], 1)
            alike.setdefault((stage["stage"], stage["subject"], stage["in"], stage["out"], kept, reasons), []).append(
                run.name
            )
    rows = [[*row, "all" if len(names) == len(runs) else ", ".join(names)] for row, names in alike.items()]
    return [Table("The data funnel", ["Stage", "Of", "In", "Out", "Kept %", "Dropped", "Runs"], rows)]


def _selections(runs: Sequence[FinishedRun]) -> Iterator[Block]:
    alike: dict[tuple[str, str], tuple[Path, list[str]]] = {}
    for run in runs:
        for corpus, path in run.selections().items():
            alike.setdefault((corpus, sha256(path)), (path, []))[1].append(run.name)
    for (corpus, _), (path, names) in alike.items():
        # Read twice, as a million pairs need not be held for eight examples.
        similarities = [pair["similarity"] for pair in read_similarities(path)]
        ranked = sorted(range(len(similarities)), key=similarities.__getitem__)
        places = {share: ranked[share * (len(ranked) - 1) // 100] for share in _EXAMPLE_PERCENTILES}
        wanted = set(places.values())
        pairs = {place: pair for place, pair in enumerate(read_similarities(path)) if place in wanted}
        rows = [
            [share, *(pairs[place][key] for key in ("similarity", "source", "target", "nearest_seed"))]
            for share, place in places.items()
        ]
        about = f"{corpus} ({', '.join(names)})"
        yield Plot(
            f"Similarity of the {len(similarities):,} pairs selected from {about}", similarity_plot(similarities)
        )
        yield Table(f"Examples from {about}", ["Percentile", "Cosine", "Source", "Target", "Nearest seed"], rows)


def _learning_plots(runs: Sequence[FinishedRun]) -> list[Plot]:
    by_model: dict[str, dict[str, list[dict[str, float]]]] = {}
    for run in runs:
        for model, history in run.histories().items():
            by_model.setdefault(model, {})[run.name] = history
    return [Plot(f"Learning curves: {model}", learning_plot(histories)) for model, histories in by_model.items()]
