"""Means, t-tests and agreement of the ratings, as in Tables 6 to 8 of Evers (2021)."""

import math
import warnings
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from pandas import DataFrame, Series
from scipy.stats import ttest_ind, ttest_rel

from nmt_simplify.human.survey import SCALES
from nmt_simplify.metrics.resampling import Array, Resampler, Statistic

_ESTIMATE = ["system", "scale", "value", "low", "high", "sentences"]
_PAIR_COUNTS = 6


def mean_ratings(ratings: DataFrame) -> DataFrame:
    """Return the mean over sentences of their mean rating, with its 95% bootstrap interval."""
    rows = []
    for system, scale, table in _by_rater(ratings):
        counts = np.column_stack([table.mean(axis=1), np.ones(len(table))])
        rows.append([system, scale, *_estimate(counts, lambda totals: [totals[0] / totals[1]])])
    return DataFrame(rows, columns=_ESTIMATE)


def agreement(ratings: DataFrame) -> DataFrame:
    """Return quadratic Cohen's kappa, averaged over the pairs of raters for whom it is defined."""
    rows = []
    for system, scale, table in _by_rater(ratings):
        pairs = [_pair_counts(table[one].to_numpy(), table[other].to_numpy()) for one, other in combinations(table, 2)]
        rows.append([system, scale, *_estimate(np.hstack([np.empty((len(table), 0)), *pairs]), _mean_kappa)])
    return DataFrame(rows, columns=_ESTIMATE)


def t_tests(ratings: DataFrame) -> DataFrame:
    """Test the systems on each sentence's mean rating, as ratings of one sentence are not independent."""
    means = {(system, scale): table.mean(axis=1) for system, scale, table in _by_rater(ratings)}
    rows = [
        [one, other, scale, *_t_tests(means[one, scale], means[other, scale])]
        for one, other in combinations(ratings["system"].unique(), 2)
        for scale in SCALES
    ]
    return DataFrame(rows, columns=["system", "against", "scale", "difference", "t", "p", "paired_t", "paired_p"])


def _by_rater(ratings: DataFrame) -> Iterator[tuple[str, str, DataFrame]]:
    """For each system and scale: a row for each sentence, and a column for each rater."""
    for system, own in ratings.groupby("system", sort=False):
        for scale in SCALES:
            yield system, scale, own.pivot(index="sentence", columns="rater", values=scale).dropna(how="all")


def _estimate(counts: Array, statistic: Statistic) -> tuple[float, float, float, int]:
    if not len(counts):
        return math.nan, math.nan, math.nan, 0
    return statistic(counts.sum(axis=0).tolist())[0], *Resampler().intervals(counts, statistic)[0], len(counts)


def _pair_counts(one: Array, other: Array) -> Array:
    """Quadratic kappa depends on the ratings only through these sums, so it can be resampled like a metric."""
    counts = np.column_stack([np.ones(len(one)), one, other, one**2, other**2, one * other])
    return np.where(np.isnan(one + other)[:, None], 0.0, counts)


def _mean_kappa(totals: Sequence[float]) -> list[float]:
    kappas = []
    for start in range(0, len(totals), _PAIR_COUNTS):
        size, one, other, one_squares, other_squares, products = totals[start : start + _PAIR_COUNTS]
        observed = size * (one_squares + other_squares - 2 * products)
        # By chance, two raters who always give one and the same score never disagree.
        if by_chance := size * (one_squares + other_squares) - 2 * one * other:
            kappas.append(1 - observed / by_chance)
    return [fmean(kappas) if kappas else math.nan]


def _t_tests(one: Series, other: Series) -> list[float]:
    """The difference, Student's t and p, and the paired t and p. Without any spread a test is undefined."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        tests = ttest_ind(one, other), ttest_rel(*one.align(other, join="inner"))
    spreads = one.var() + other.var(), (one - other).var()
    figures = [one.mean() - other.mean()]
    for test, spread in zip(tests, spreads, strict=True):
        figures += [test.statistic, test.pvalue] if spread > 1e-12 else [math.nan, math.nan]
    return figures
