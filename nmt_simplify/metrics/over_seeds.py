"""Scores that are means over a system's seeds. Intervals and tests resample the sentences, each with all its seeds."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from nmt_simplify.metrics.measures import Measures


def mean_over_seeds(measures: Measures, seeds: int) -> Callable[[Sequence[float]], list[float]]:
    """Return a statistic of counts that hold one seed after the other."""

    def mean_scores(totals: Sequence[float]) -> list[float]:
        by_seed = map(measures.score_counts, np.reshape(totals, (seeds, -1)).tolist())
        return list(map(fmean, zip(*by_seed, strict=True)))

    return mean_scores
