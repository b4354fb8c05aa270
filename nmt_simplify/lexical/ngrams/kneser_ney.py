"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nmt_simplify.lexical.ngrams.model import ABSENT, START, NgramModel, Order

Integers = NDArray[np.int64]
_SMALL_CORPUS_DISCOUNTS = (0.5, 1.0, 1.5)
_NEVER = -99  # the start mark is not predicted


class _Counted(NamedTuple):
    keys: Integers
    counts: Integers
    suffixes: Integers  # the row of the last n-1 words


def estimate(words: Sequence[str], text: Integers, order: int) -> NgramModel:
    """Estimate an interpolated Kneser-Ney model.

    `text` has the ids of all sentences end to end, each between its start and end marks.
    """
    size = len(words)
    counted = list(_count(text, size, order))
    orders: list[Order] = []
    lower = np.array([1 / (size - 1)])
    for length, (keys, counts, suffixes) in enumerate(counted, 1):
        if length < order:
            # How many words precede it. An n-gram that opens a sentence has none, and keeps its own count.
            predecessors = np.bincount(counted[length].suffixes, minlength=len(keys))
            counts = np.where(predecessors > 0, predecessors, counts)
        contexts, discounts = keys // size, _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(contexts, counts, len(lower))
        left_over = np.ones(len(lower))
        np.divide(np.bincount(contexts, discounts, len(lower)), totals, out=left_over, where=totals > 0)
        lower = (counts - discounts) / totals[contexts] + left_over[contexts] * lower[suffixes]
        if orders:
            orders[-1].backoffs[:] = np.log10(left_over)
        orders.append(Order(keys, np.log10(lower).astype(np.float32), np.zeros(len(keys), np.float32)))
    orders[0].probabilities[START] = _NEVER
    return NgramModel(words, orders)


def _count(text: Integers, size: int, order: int) -> Iterator[_Counted]:
    predicted = text != START
    yield _Counted(np.arange(size), np.bincount(text[predicted], minlength=size), np.zeros(size, np.int64))
    rows = text  # of the n-gram that ends at each place
    for _ in range(1, order):
        ends = np.flatnonzero(predicted[1:] & (rows[:-1] != ABSENT)) + 1
        keys, first, found, counts = np.unique(
            rows[ends - 1] * size + text[ends], return_index=True, return_inverse=True, return_counts=True
        )
        yield _Counted(keys, counts, rows[ends[first]])
        rows = np.full(len(text), ABSENT)
        rows[ends] = found


def _discounts(counts: Integers) -> NDArray[np.float64]:
    """For the counts 0, 1, 2, and 3 or more."""
    having = np.bincount(np.minimum(counts, 5), minlength=6)
    if having[1:5].all():
        base = having[1] / (having[1] + 2 * having[2])
        discounts = [count - (count + 1) * base * having[count + 1] / having[count] for count in (1, 2, 3)]
        if min(discounts) > 0:
            return np.array([0, *discounts])
    return np.array([0, *_SMALL_CORPUS_DISCOUNTS])
