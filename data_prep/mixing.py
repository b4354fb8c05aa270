"""The `mix` and `filter` settings: how much of each corpus a direction gets, and which simplification pairs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from data_prep.io.errors import UserError, check_range
from data_prep.pairs import Pair
from data_prep.text import sentence_key

_WORD = re.compile(r"\w+")
_STEM = 5


@dataclass
class MixSettings:
    """The `mix` settings: the weight of each corpus in each direction."""

    borrowed: float  # the weight of another hop's corpus in the same two languages
    # Direction: corpus: how often an epoch shows each pair. At this depth, OmegaConf would take no int for a float.
    weights: dict[str, dict[str, Any]]

    def __post_init__(self) -> None:
        check_range("mix", self, "borrowed", 0, 100)
        for direction, corpora in self.weights.items():
            for corpus, weight in corpora.items():
                if not isinstance(weight, int | float) or not 0 <= weight <= 100:
                    raise UserError(f"mix.weights.{direction}.{corpus} is {weight}; it must be from 0 to 100.")


@dataclass
class FilterSettings:
    """The `filter` settings: which simplification pairs are left out of training."""

    identical: bool
    min_overlap: float

    def __post_init__(self) -> None:
        check_range("filter", self, "min_overlap", 0, 1)

    @property
    def active(self) -> bool:
        return self.identical or self.min_overlap > 0


def simplification_pairs(pairs: Iterable[Pair], settings: FilterSettings, dropped: Counter[str]) -> Iterator[Pair]:
    for pair in pairs:
        if settings.identical and sentence_key(pair.source) == sentence_key(pair.target):
            dropped["identical"] += 1
        elif overlap(pair.source, pair.target) < settings.min_overlap:
            dropped["misaligned"] += 1
        else:
            yield pair


def overlap(source: str, target: str) -> float:
    """Return the share of the target's letters in words that start like one of the source's. Deleting costs nothing."""
    stems, words = {word[:_STEM] for word in _WORD.findall(source.lower())}, _WORD.findall(target.lower())
    return sum(len(word) for word in words if word[:_STEM] in stems) / max(1, sum(map(len, words)))
