"""Drops the pairs that no model should learn from, and counts each by its reason."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from data_prep.duplicates import without_duplicates
from data_prep.io.errors import check_range
from data_prep.io.limits import SENTENCE_CHARACTERS
from data_prep.pairs import Pair
from data_prep.text import TextSettings, tokenise


@dataclass
class CleanSettings(TextSettings):
    """The `clean` settings: how text is normalised, and which pairs are dropped."""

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
    """Yield the usable pairs among normalised ones, and count the others by their reason."""
    usable = _usable(pairs, settings, dropped)
    return without_duplicates(usable, dropped) if settings.deduplicate else usable


def _usable(pairs: Iterable[Pair], settings: CleanSettings, dropped: Counter[str]) -> Iterator[Pair]:
    short, limit = settings.short_characters, settings.max_tokens
    for pair in pairs:
        source, target, _ = pair
        if not source or not target:
            dropped["empty"] += 1
        elif len(source) <= short and len(target) <= short:
            dropped["too short"] += 1
        elif (len(source) > limit and _over(source, limit)) or (len(target) > limit and _over(target, limit)):
            dropped["too long"] += 1
        else:
            yield pair


def _over(text: str, limit: int) -> bool:
    # A word of letters is one token, and no other has more tokens than characters.
    most = sum(1 if word.isalnum() else len(word) for word in text.split())
    return len(text) > SENTENCE_CHARACTERS or (most > limit and len(tokenise(text)) > limit)
