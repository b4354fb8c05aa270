"""Chooses the threshold, k and r by SARI on dev data."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from nmt_simplify.lexical.settings import Method, Tuned
from nmt_simplify.metrics.measures import Measures
from nmt_simplify.metrics.pinc import Pinc
from nmt_simplify.metrics.resampling import Array
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import Segment, build_segments, with_outputs


class Trials:
    """A system's outputs on one corpus under any setting. Each setting is run once, however many folds ask."""

    def __init__(
        self, system: Callable[[Tuned], list[str]], sources: Sequence[str], references: Sequence[Sequence[str]]
    ) -> None:
        self.outputs, self.counts = cache(system), cache(self._counts)
        self._segments = build_segments(sources, sources, references)
        self.measures = Measures([Sari(), Pinc()], {"copy": self._segments})
        self._rows: dict[Segment, Array] = dict(zip(self._segments, self.measures.counts["copy"], strict=True))

    def _counts(self, setting: Tuned) -> Array:
        return self.counts_of(self.outputs(setting))

    def counts_of(self, outputs: Sequence[str]) -> Array:
        segments = with_outputs(self._segments, outputs)
        # Most sentences come out alike under most settings.
        if new := [segment for segment in segments if segment not in self._rows]:
            self._rows.update(zip(new, Measures([Sari(), Pinc()], {"new": new}).counts["new"], strict=True))
        return np.array([self._rows[segment] for segment in segments])

    def best(self, method: Method, places: list[int] | None = None) -> Tuned:
        """Tune as in the paper: the threshold first, then k and r together. A value that is set is not tuned."""
        grid, rows = method.grid, places or slice(None)
        thresholds = grid.threshold if method.threshold is None else [method.threshold]
        pairs = list(product([method.k] if method.k else grid.k, [method.r] if method.r else grid.r))

        def best_of(settings: list[Tuned]) -> Tuned:
            return max(settings, key=lambda setting: self.measures.scores(self.counts(setting)[rows])["sari"])

        threshold = best_of([Tuned(threshold, *pairs[0]) for threshold in thresholds]).threshold
        return best_of([Tuned(threshold, k, r) for k, r in pairs])
