"""Tables 6 to 8 of Evers (2021), and the metrics' correlation with the ratings."""

from collections.abc import Iterator, Mapping

from pandas import DataFrame

from nmt_simplify.metrics.baselines import BASELINES
from nmt_simplify.report.labels import METRICS, system_label
from nmt_simplify.report.table import Cell, Estimate, PValue, Table

_INTERVALS = "In brackets: 95% bootstrap intervals over sentences."
_MEANS = f"Meaning and grammar run from 1 to 5, and simplicity from -2 to +2. {_INTERVALS}"
_KAPPA = (
    "Quadratic Cohen's kappa, averaged over pairs of raters. It is undefined for two raters who give one and the same "
    f"score throughout; such a pair is left out. {_INTERVALS}"
)
_T_TESTS = (
    "Two-sided, on each sentence's mean rating, and not corrected for the number of tests. "
    "Student's is the thesis's test; the paired one uses the sentences that both systems have."
)


def rating_tables(frames: Mapping[str, DataFrame]) -> list[Table]:
    tables = []
    for suffix, titles in (
        ("", ["Table 6: mean ratings", "Table 6: t-tests", "Table 7: agreement between raters"]),
        ("_without_copies", [f"Table 8: {what} without exact copies" for what in ("means", "t-tests", "agreement")]),
    ):
        means = _estimates(titles[0], frames[f"mean_ratings{suffix}"], _MEANS)
        means.warnings = list(_no_simpler(frames[f"mean_ratings{suffix}"]))
        kappas = _estimates(titles[2], frames[f"agreement{suffix}"], _KAPPA)
        kappas.rows = [
            *kappas.rows,
            ["mean", None, *frames[f"agreement{suffix}"].groupby("scale", sort=False).value.mean()],
        ]
        tables += [table for table in (means, _t_tests(titles[1], frames[f"t_tests{suffix}"])) if table.rows]
        tables += [kappas] if means.rows else []
    return [*tables, correlation_table("Metrics against ratings", frames["correlations"])]


def _estimates(title: str, frame: DataFrame, note: str) -> Table:
    rows: list[list[Cell]] = [
        [system_label(system), int(own["sentences"].max()), *map(Estimate, own["value"], own["low"], own["high"])]
        for system, own in frame.groupby("system", sort=False)
    ]
    return Table(title, ["System", "Sentences", *map(str.title, frame["scale"].unique())], rows, note)


def _no_simpler(means: DataFrame) -> Iterator[str]:
    for row in means[means["scale"] == "simplicity"].itertuples():
        if row.system not in BASELINES and row.low <= 0:
            yield f"{row.system} is not shown to be simpler than its source, or than copying it: that would be rated 0."


def _t_tests(title: str, frame: DataFrame) -> Table:
    rows: list[list[Cell]] = [
        [system_label(one), system_label(other), scale, difference, t, PValue(p), paired_t, PValue(paired_p)]
        for one, other, scale, difference, t, p, paired_t, paired_p in frame.itertuples(index=False)
    ]
    return Table(
        title, ["System", "Against", "Scale", "Difference", "Student's t", "p", "Paired t", "p"], rows, _T_TESTS
    )


def correlation_table(title: str, frame: DataFrame) -> Table:
    """Return the table of a frame from `correlate`."""
    rows: list[list[Cell]] = []
    for metric, own in frame.groupby("metric", sort=False):
        rows.append([METRICS[metric]])
        for one in own.itertuples():
            rows[-1] += [Estimate(one.spearman, one.spearman_low, one.spearman_high), one.pearson]
    header = [
        "Metric",
        *(
            name
            for scale in frame["scale"].unique()
            for name in (f"{scale.title()}: Spearman", f"{scale.title()}: Pearson")
        ),
    ]
    note = (
        f"Correlations between the score and the mean rating of each of {frame['outputs'].max():,} "
        f"outputs. They are undefined where either never varies. {_INTERVALS}"
    )
    return Table(title, header, rows, note)
