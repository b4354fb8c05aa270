"""Holds out dev and test pairs, and keeps every held-out sentence out of training."""

import heapq
import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from data_prep.io.errors import check_range
from data_prep.pairs import Pair
from data_prep.text import sentence_key

# Candidates drawn for each pair needed, since some share a sentence with an earlier one.
_OVERDRAW = 20


@dataclass
class SplitSettings:
    """The `split` settings: how many pairs of each corpus are held out."""

    dev: int
    test: int
    max_share: float

    def __post_init__(self) -> None:
        check_range("split", self, "dev test", 1)
        check_range("split", self, "max_share", 0, 0.4)


def keys_of(pairs: Iterable[Pair]) -> set[str]:
    return {sentence_key(side) for pair in pairs for side in (pair.source, pair.target)}


def hold_out(
    pairs: Iterable[Pair], term_lists: Collection[str], reserved: set[str], settings: SplitSettings, seed: int
) -> tuple[list[Pair], list[Pair]]:
    """Draw random dev and test pairs, which share no sentence with each other or with `reserved`."""
    generator = random.Random(seed)
    sentences = 0

    def numbered_at_random() -> Iterator[tuple[float, Pair]]:
        nonlocal sentences
        for pair in pairs:
            if pair.part not in term_lists:
                sentences += 1
                yield generator.random(), pair

    candidates = heapq.nsmallest(_OVERDRAW * (settings.dev + settings.test), numbered_at_random())
    limit = max(1, int(settings.max_share * sentences))
    dev_size, test_size = min(settings.dev, limit), min(settings.test, limit)
    taken = set(reserved)
    held: list[Pair] = []
    for _, pair in candidates:
        if len(held) < dev_size + test_size and taken.isdisjoint(keys := keys_of([pair])):
            taken |= keys
            held.append(pair)
    return held[test_size:], held[:test_size]


def training_pairs(
    pairs: Iterable[Pair], own: Iterable[Pair], reserved: set[str], held_out: set[str], dropped: Counter[str]
) -> Iterator[Pair]:
    """Yield the pairs, without the corpus's `own` dev and test pairs or any that repeat a held-out sentence."""
    remaining = set(own)
    for pair in pairs:
        keys = keys_of([pair])
        if pair in remaining:
            remaining.remove(pair)
        elif not keys.isdisjoint(reserved):
            dropped["in a test set"] += 1
        elif not keys.isdisjoint(held_out):
            dropped["in a dev or test split"] += 1
        else:
            yield pair
