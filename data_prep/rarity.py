"""How rare a text's words are, on wordfreq's scale, which is the same for every language."""

import re
from functools import cache, lru_cache

_WORD = re.compile(r"[^\W\d_]+")
_COMMONEST = 8  # above every word's Zipf frequency


@cache
def has_frequencies(language: str) -> bool:
    from wordfreq import available_languages

    return language in available_languages()


def rarities(text: str, language: str) -> list[float]:
    """Return each word's rarity: under 1 for `the`, about 3 for `doctor`, and 8 for a word that is in no list."""
    return [_rarity(word, language) for word in _WORD.findall(text)]


@lru_cache(maxsize=2**18)
def _rarity(word: str, language: str) -> float:
    from wordfreq import zipf_frequency

    return _COMMONEST - zipf_frequency(word, language)
