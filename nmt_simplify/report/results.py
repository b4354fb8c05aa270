"""Finished runs as pandas frames, for notebooks."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nmt_simplify.checks.findings import in_words
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.report.findings import Findings, funnel
from nmt_simplify.report.hops import lost_at
from nmt_simplify.runs.finished import read_similarities

if TYPE_CHECKING:
    from pandas import DataFrame


class Results:
    """One or more finished runs. The options are those of `score`."""

    def __init__(
        self,
        *runs: str | os.PathLike[str],
        meaning_model: str | None = None,
        nlgeval: bool = False,
        resamples: int = 1000,
        seed: int = 1,
    ) -> None:
        self._findings = Findings(runs, ScoreSettings(meaning_model, nlgeval, resamples, seed))
        self._comparisons = [(shared, self._findings.comparison(shared)) for shared in self._findings.sets]

    def scores(self) -> "DataFrame":
        """Return each metric of each run and baseline, with its 95% interval."""
        rows = (
            [shared.name, shared.label, system, metric, score, *one.intervals[system][metric], one.signatures[metric]]
            for shared, one in self._comparisons
            for system, scores in one.scores.items()
            for metric, score in scores.items()
        )
        return _frame(rows, "test_set label system metric score low high signature")

    def paired_tests(self) -> "DataFrame":
        """Return the test of each run against each later run and each baseline."""
        rows = (
            [shared.name, system, other, metric, one.scores[system][metric] - one.scores[other][metric], p_value]
            for shared, one in self._comparisons
            for system, other in one.pairs()
            for metric, p_value in one.p_values(system, other).items()
        )
        return _frame(rows, "test_set system against metric difference p")

    def warnings(self) -> "DataFrame":
        rows = ([shared.name, warning] for shared, one in self._comparisons for warning in one.warnings)
        return _frame(rows, "test_set warning")

    def sentences(self) -> "DataFrame":
        """Return each run's output for each sentence, with its problems and its own scores."""
        return _frame(
            {"test_set": shared.name, "system": system} | sentence | {"references": segment.references}
            for shared, one in self._comparisons
            for system in one.systems
            for sentence, segment in zip(one.sentences(system), one.segments[system], strict=True)
        )

    def hops(self) -> "DataFrame":
        """Return each hop's output, set against the source. `lost_here` marks the hop where the meaning was lost."""
        rows = (
            [shared.name, run.name, sentence, hop, step.name, step.output]
            + [in_words(findings), similarity, hop == lost_at(steps)]
            for shared in self._findings.sets
            for run in shared.runs
            for sentence, steps in enumerate(self._findings.steps(shared, run), 1)
            for hop, (step, findings, similarity) in enumerate(steps, 1)
        )
        return _frame(rows, "test_set system sentence hop variety text problems meaning lost_here")

    def settings(self) -> "DataFrame":
        """Return the settings that differ: a row for each, and a column for each run."""
        differing = self._findings.differing_settings()
        frame = _frame(differing.values(), [run.name for run in self._findings.runs])
        return frame.set_axis(list(differing)).rename_axis("setting")

    def data_funnel(self) -> "DataFrame":
        """Return each stage's pairs in and out, and its drops by reason."""
        return _frame({"system": run.name} | stage for run in self._findings.runs for stage in funnel(run))

    def selection(self) -> "DataFrame":
        """Return each selected pair, with its nearest seed and their cosine."""
        rows = (
            {"system": run.name, "corpus": corpus} | pair
            for run in self._findings.runs
            for corpus, path in run.selections().items()
            for pair in read_similarities(path)
        )
        return _frame(rows, "system corpus line similarity source target nearest_seed")

    def learning_curves(self) -> "DataFrame":
        """Return each validation. All but `train_perplexity` are measured on dev data."""
        return _frame(
            {"system": run.name, "model": model} | validation
            for run in self._findings.runs
            for model, history in run.histories().items()
            for validation in history
        )


def _frame(rows: Iterable[Any], columns: str | list[str] | None = None) -> "DataFrame":
    import pandas

    return pandas.DataFrame(list(rows), columns=columns.split() if isinstance(columns, str) else columns)
