"""The tables of one comparison."""

from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.report.labels import HEADLINE, METRICS, system_label
from nmt_simplify.report.table import Cell, Estimate, PValue, Table


def estimate(comparison: Comparison, system: str, metric: str) -> Estimate:
    return Estimate(comparison.scores[system][metric], *comparison.intervals[system][metric])


def headline_table(comparison: Comparison, title: str) -> Table:
    metrics = [metric for metric in HEADLINE if metric in comparison.signatures]
    rows: list[list[Cell]] = [
        [system_label(system), *(estimate(comparison, system, metric) for metric in metrics)]
        for system in comparison.scores
    ]
    return Table(
        title, ["System", *map(METRICS.__getitem__, metrics)], rows, _reading_aid(comparison), comparison.warnings
    )


def paired_table(comparison: Comparison, title: str) -> Table:
    metrics = [metric for metric in HEADLINE if metric in comparison.signatures and metric != "copy_rate"]
    rows: list[list[Cell]] = []
    for one, other in comparison.pairs():
        rows.append([one, system_label(other)])
        for metric in metrics:
            difference = comparison.scores[one][metric] - comparison.scores[other][metric]
            rows[-1] += [difference, PValue(comparison.p_values(one, other)[metric])]
    header = ["System", "Against", *(name for metric in metrics for name in (METRICS[metric], "p"))]
    return Table(title, header, rows, f"Each figure is the system's score minus the other's. {_tests(comparison)}")


def full_table(comparison: Comparison, title: str) -> Table:
    """Return every metric, with the first system tested against each of the others."""
    first, *others = comparison.scores
    rows: list[list[Cell]] = [
        [
            METRICS[metric],
            *(estimate(comparison, system, metric) for system in comparison.scores),
            *(PValue(comparison.p_values(first, other)[metric]) for other in others),
        ]
        for metric in comparison.signatures
    ]
    header = ["Metric", *map(system_label, comparison.scores), *(f"p: {other}" for other in others)]
    note = f"{_reading_aid(comparison)} Each p tests {first} against the one named. {_tests(comparison)}"
    return Table(title, header, rows, note, comparison.warnings)


def signature_table(comparison: Comparison, title: str) -> Table:
    metrics: dict[str, list[str]] = {}
    for metric, signature in comparison.signatures.items():
        metrics.setdefault(signature, []).append(metric)
    return Table(title, ["Metrics", "Signature"], [[", ".join(names), key] for key, names in metrics.items()])


def _reading_aid(comparison: Comparison) -> str:
    note = f"In brackets: 95% intervals from {comparison.settings.resamples:,} bootstrap resamples of the sentences."
    if comparison.unrelated_sari is not None:
        note += f" Printing an unrelated sentence gets SARI {comparison.unrelated_sari:.2f}."
    return note


def _tests(comparison: Comparison) -> str:
    return (
        f"p is two-sided, from {comparison.settings.resamples:,} paired randomisations, "
        "and not corrected for the number of tests."
    )
