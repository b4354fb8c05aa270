"""What there is to say about some finished runs. Tables, frames and the page all draw on it."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.meaning import Meaning
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.report.hops import CheckedStep, check_steps
from nmt_simplify.runs.finished import FinishedRun, SharedSet, joint_note, open_runs, shared_sets


class Findings:
    """Opens some finished runs, and compares them on the test sets that they share."""

    def __init__(self, folders: Sequence[str | os.PathLike[str]], settings: ScoreSettings) -> None:
        self.runs, self.settings = open_runs(folders), settings
        self.sets = shared_sets(self.runs)
        self.note = joint_note(self.runs)
        self._comparisons: dict[str, Comparison] = {}

    def comparison(self, shared: SharedSet) -> Comparison:
        """Score the runs afresh from their outputs, as paired tests need every sentence's counts."""
        if shared.name not in self._comparisons:
            self._comparisons[shared.name] = Comparison(
                shared.sources, shared.systems, shared.references, shared.lang, self.settings, shared.source_lang
            )
        return self._comparisons[shared.name]

    def steps(self, shared: SharedSet, run: FinishedRun) -> list[list[CheckedStep]]:
        """Return the steps of each of a run's sentences, each checked against the source."""
        meaning = Meaning(model) if (model := self.settings.meaning_model) else None
        return check_steps(run.traces(shared.own_names[run], shared.runs[run]), shared.source_lang, meaning)

    def differing_settings(self) -> dict[str, list[Any]]:
        """Return each run's value, by the key that would override it."""
        configs = [dict(_flatten(run.config)) for run in self.runs]
        values = {key: [config.get(key) for config in configs] for config in configs for key in config}

        def differs(key: str) -> bool:
            # A neural run has no lexical settings, and the reverse.
            used = [one for run, one in zip(self.runs, values[key], strict=True) if key.split(".")[0] in run.config]
            return any(value != used[0] for value in used)

        return {key: row for key, row in values.items() if differs(key)}


def funnel(run: FinishedRun) -> list[dict[str, Any]]:
    """Return each stage that drops pairs: its counts in and out, and its drops by reason."""
    return [
        {key: entry[key] for key in ("stage", "subject", "in", "out")}
        | {"dropped": {reason: count for reason, count in entry["dropped"].items() if count}}
        for entry in run.counts.values()
        if "dropped" in entry and entry["stage"] != "sources"
    ]


def _flatten(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
