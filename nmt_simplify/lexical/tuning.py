"""Chooses the threshold, k and r by SARI on dev data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from nmt_simplify.lexical.settings import Method, Tuned
from nmt_simplify.metrics.metric import Metric
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments, with_outputs


class Trials:
    """A system's outputs on one corpus under any setting. Each setting is run once, however many folds ask."""

    def __init__(
        self, system: Callable[[Tuned], list[str]], sources: Sequence[str], references: Sequence[Sequence[str]]
    ) -> None:
        self._system, self._segments = system, build_segments(sources, sources, references)
        self._outputs: dict[Tuned, list[str]] = {}
        self._counts: dict[tuple[str, tuple[str, ...]], np.ndarray] = {}

    def outputs(self, setting: Tuned) -> list[str]:
        if setting not in self._outputs:
            self._outputs[setting] = self._system(setting)
        return self._outputs[setting]

    def score(self, setting: Tuned, places: Sequence[int] | None = None, metric: Metric | None = None) -> float:
        metric = metric or Sari()
        # Many settings give the same outputs.
        key = metric.names[0], tuple(self.outputs(setting))
        if key not in self._counts:
            self._counts[key] = np.array(metric.count(with_outputs(self._segments, key[1])))
        counts = self._counts[key] if places is None else self._counts[key][list(places)]
        return metric.score_counts(counts.sum(axis=0).tolist())[0]

    def best(self, method: Method, places: Sequence[int] | None = None) -> Tuned:
        """As in the paper: the threshold first, then k and r together. A value that is set is not tuned."""
        grid = method.grid
        thresholds = grid.threshold if method.threshold is None else [method.threshold]
        pairs = list(product([method.k] if method.k else grid.k, [method.r] if method.r else grid.r))

        def best_of(settings: list[Tuned]) -> Tuned:
            return max(settings, key=lambda setting: self.score(setting, places)) if settings[1:] else settings[0]

        first = best_of([Tuned(threshold, *pairs[0]) for threshold in thresholds])
        return best_of([replace(first, k=k, r=r) for k, r in pairs])
