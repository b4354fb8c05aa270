"""Drops repeated pairs, in 8 bytes for each distinct one: tens of millions do not fit in memory as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from data_prep.pairs import Pair

_CHUNK = 8192


def without_duplicates(pairs: Iterable[Pair], dropped: Counter[str]) -> Iterator[Pair]:
    """Yield the first of each group of equal items, in order."""
    pairs = iter(pairs)
    seen: list[NDArray[np.uint64]] = []  # sorted runs, each over twice as long as the next
    while chunk := list(islice(pairs, _CHUNK)):
        hashed = [blake2b(f"{source}\t{target}".encode(), digest_size=8).digest() for source, target, _ in chunk]
        digests, places = np.unique(np.frombuffer(b"".join(hashed), np.uint64), return_index=True)
        for run in seen:
            new = run.take(run.searchsorted(digests), mode="clip") != digests
            digests, places = digests[new], places[new]
        _remember(seen, digests)
        if len(places) < len(chunk):
            dropped["duplicate"] += len(chunk) - len(places)
        yield from compress(chunk, np.bincount(places, minlength=len(chunk)).tolist())


def _remember(seen: list[NDArray[np.uint64]], digests: NDArray[np.uint64]) -> None:
    if len(digests):
        while seen and len(seen[-1]) <= 2 * len(digests):
            digests = np.concatenate([seen.pop(), digests])
        digests.sort()
        seen.append(digests)
