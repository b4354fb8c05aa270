"""Drops the pairs that no model should learn from, and counts each by its reason."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from data_prep.errors import check_range
from data_prep.pairs import Pair
from data_prep.text import TextSettings, tokenise


@dataclass
class CleanSettings(TextSettings):
    deduplicate: bool
    short_characters: int
    max_tokens: int
    subtitles: bool
    max_length_ratio: float

    def __post_init__(self) -> None:
        check_range("clean", self, "short_characters", 0)
        check_range("clean", self, "max_tokens max_length_ratio", 1)

    @property
    def text(self) -> TextSettings:
        return TextSettings(self.lowercase, self.strip_punctuation)


def filter_pairs(pairs: Iterable[Pair], settings: CleanSettings, dropped: Counter[str]) -> Iterator[Pair]:
    """The usable ones among normalised pairs."""
    seen: set[bytes] = set()
    for pair in pairs:
        reason = _fault(pair, settings)
        if reason is None and settings.deduplicate:
            # Digests, since tens of millions of pairs do not fit in memory as text.
            digest = hashlib.blake2b(f"{pair.source}\t{pair.target}".encode(), digest_size=8).digest()
            reason = "duplicate" if digest in seen else None
            seen.add(digest)
        if reason is None:
            yield pair
        else:
            dropped[reason] += 1


def _fault(pair: Pair, settings: CleanSettings) -> str | None:
    if not pair.source or not pair.target:
        return "empty"
    longest = max(len(pair.source), len(pair.target))
    if longest <= settings.short_characters:
        return "too short"
    if longest > settings.max_tokens and any(len(tokenise(side)) > settings.max_tokens for side in pair[:2]):
        return "too long"
    return None
