"""Learns byte-pair merges with subword-nmt's own steps, but finds each next merge through a heap.

subword-nmt's `learn_bpe` scans its pairs for every merge, which takes nearly all of its time.
"""

import heapq
import logging
import time
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

from subword_nmt.learn_bpe import get_pair_statistics, replace_pair, update_pair_statistics

from data_prep.io.progress import track

log = logging.getLogger(__name__)

Merge = tuple[str, str]

_LEAST_FREQUENCY = 2
_REPORT_SECONDS = 10


class _LastFirst(tuple[str, str]):
    """A pair that sorts in reverse: of equally frequent pairs, subword-nmt takes the last in the alphabet."""

    __lt__ = tuple.__gt__


def learn_merges(tokens: Mapping[str, int], size: int, name: str) -> list[Merge]:
    """Learn up to `size` merges from each token's count. The log gives the progress under the model's `name`."""
    merges: list[Merge] = []
    reported = time.monotonic()
    for merge in track(islice(_merges(tokens), size), "learning merges", size):
        merges.append(merge)
        if time.monotonic() - reported >= _REPORT_SECONDS:  # a worker or a cluster's job has no bar
            log.info("subword %s: %s of %s merges", name, f"{len(merges):,}", f"{size:,}")
            reported = time.monotonic()
    return merges


def _merges(tokens: Mapping[str, int]) -> Iterator[Merge]:
    words = [((*token[:-1], token[-1] + "</w>"), count) for token, count in tokens.items()]
    frequencies, occurrences = get_pair_statistics(words)
    # An entry's frequency may be out of date, but is never too low.
    heap = [(-frequency, _LastFirst(pair)) for pair, frequency in frequencies.items()]
    heapq.heapify(heap)
    while heap:
        negated, pair = heapq.heappop(heap)
        if frequencies[pair] < _LEAST_FREQUENCY:
            continue
        if frequencies[pair] != -negated:
            heapq.heappush(heap, (-frequencies[pair], pair))
            continue
        first, second = pair
        yield first, second
        changes = replace_pair(pair, words, occurrences)
        update_pair_statistics(pair, changes, frequencies, occurrences)
        frequencies[pair] = 0
        # Only a pair with the new symbol in it can have become more frequent.
        for grown in {other for _, word, _, _ in changes for other in pairwise(word) if first + second in other}:
            if frequencies[grown] >= _LEAST_FREQUENCY:
                heapq.heappush(heap, (-frequencies[grown], _LastFirst(grown)))
