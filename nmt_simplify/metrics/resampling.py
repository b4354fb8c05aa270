"""Bootstrap intervals and paired tests, for any statistic of counts summed over sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
# Summed counts in, one or more figures out.
Statistic = Callable[[Sequence[float]], Sequence[float]]

SIGNIFICANCE_LEVEL = 0.05
_PERCENTILES = (2.5, 97.5)
_BLOCK_CELLS = 2**22  # bounds the memory that a large test set takes
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Resampler:
    """Draws the same resamples for every system, so that their results are paired."""

    resamples: int = 1000
    seed: int = 1

    def draws(self, sentences: int) -> Iterator[NDArray[np.int64]]:
        """Yield blocks of (resamples, sentences) with how often each sentence is drawn, alike for every system."""
        generator = np.random.default_rng(self.seed)
        for size in self._blocks(sentences):
            drawn = generator.integers(sentences, size=(size, sentences))
            yield np.array([np.bincount(row, minlength=sentences) for row in drawn])

    def intervals(self, counts: Array, statistic: Statistic) -> list[tuple[float, float]]:
        """Return each figure's 95% percentile interval. `counts` has a row for each sentence."""
        return percentile_intervals(np.vstack([_apply(statistic, draws @ counts) for draws in self.draws(len(counts))]))

    def p_values(self, one: Array, other: Array, statistic: Statistic) -> list[float]:
        """Return two-sided p-values by approximate randomisation: the systems swap outputs on a random half of the set.

        Unlike the paired bootstrap, it holds on a handful of sentences too.
        """
        generator = np.random.default_rng(self.seed)
        totals, differences = (one.sum(axis=0), other.sum(axis=0)), other - one

        def gaps(swaps: Array) -> Array:
            moved = swaps @ differences
            # Rounded, so that what cancels exactly is exactly 0.
            first, second = (totals[0] + moved).round(9), (totals[1] - moved).round(9)
            return np.abs(_apply(statistic, first) - _apply(statistic, second))

        observed = gaps(np.zeros((1, len(one))))
        as_large = sum(
            (gaps(generator.integers(2, size=(size, len(one))).astype(float)) >= observed - _ROUNDING).sum(axis=0)
            for size in self._blocks(len(one))
        )
        return [float(value) for value in np.asarray((as_large + 1) / (self.resamples + 1))]

    def _blocks(self, sentences: int) -> list[int]:
        size = max(1, _BLOCK_CELLS // sentences)
        return [min(size, self.resamples - done) for done in range(0, self.resamples, size)]


def percentile_intervals(resampled: Array) -> list[tuple[float, float]]:
    """Return an interval for each column. A figure that is undefined on more resamples than a tail holds has none."""
    bounds = [
        np.nanpercentile(column, _PERCENTILES) if 100 * np.isnan(column).mean() <= _PERCENTILES[0] else (np.nan, np.nan)
        for column in resampled.T
    ]
    return [(float(low), float(high)) for low, high in bounds]


def _apply(statistic: Statistic, totals: Array) -> Array:
    return np.array([statistic(row) for row in totals.tolist()])
