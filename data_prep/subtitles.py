"""The extra cleaning that subtitles need."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from data_prep.pairs import Pair
from data_prep.text import tidy_spaces

_MARKUP = re.compile(r"< ?/? ?(?:[ibu]|font\b[^>]*|br ?/?) ?>|\{[^}]*\}", re.IGNORECASE)
_SOUND_CUE = re.compile(r"\[[^\]]*\]|\([^)]*\)|[♪♫][^♪♫]*(?:[♪♫]|$)|^#.*#$|^\*.*\*$")
# After the first, only a dash that follows a sentence's end starts a turn; one before a digit is a minus sign.
_SPEAKER_DASH = re.compile(r"(?:^|(?<=[.!?…])) ?[-–—]+(?!\d) ?")
_CREDIT = re.compile(
    r"\b(?:subtitle[sd]?|subs|captioning|captions|(?:re)?sync(?:ed|hronized)?|corrected|corrections|ripped) by\b"
    r"|\b(?:ondertitel(?:ing|s|d)|vertaling|vertaald|(?:re)?sync|controle) ?:"
    r"|\b(?:ondertitel(?:ing|s|d)|gedownload) (?:door|van)\b|^vertaald door\b"
    r"|\b(?:opensubtitles|addic7ed|bierdopje|nlondertitels)\b|www\.",
    re.IGNORECASE,
)
# Short lines differ freely in length ("No." and "Geen sprake van."), so both sides get this many characters' credit.
_LENGTH_ALLOWANCE = 10


def clean_subtitles(
    pairs: Iterable[Pair], parts: Collection[str], max_length_ratio: float, dropped: Counter[str]
) -> Iterator[Pair]:
    """Clean the pairs of the named parts, and let the others pass."""
    for pair in pairs:
        if pair.part not in parts:
            yield pair
            continue
        source, target = _spoken_text(pair.source), _spoken_text(pair.target)
        shorter, longer = sorted(len(side) + _LENGTH_ALLOWANCE for side in (source, target))
        if _CREDIT.search(pair.source) or _CREDIT.search(pair.target):
            dropped["credits"] += 1
        elif not source or not target:
            dropped["no speech"] += 1
        elif longer > max_length_ratio * shorter:
            dropped["misaligned"] += 1
        else:
            yield Pair(source, target, pair.part)


def _spoken_text(line: str) -> str:
    line = _SOUND_CUE.sub(" ", _MARKUP.sub(" ", line).strip())
    return tidy_spaces(_SPEAKER_DASH.sub(" ", tidy_spaces(line)))
