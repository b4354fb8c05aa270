"""Snowball stemmers by ISO 639-1 language code."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module

from data_prep.io.errors import UserError

SNOWBALL_ALGORITHMS = {
    "ar": "arabic",
    "ca": "catalan",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "eu": "basque",
    "fi": "finnish",
    "fr": "french",
    "ga": "irish",
    "hi": "hindi",
    "hu": "hungarian",
    "hy": "armenian",
    "id": "indonesian",
    "it": "italian",
    "lt": "lithuanian",
    "nb": "norwegian",
    "ne": "nepali",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sr": "serbian",
    "sv": "swedish",
    "ta": "tamil",
    "tr": "turkish",
    "yi": "yiddish",
}


def snowball_algorithm(lang: str) -> str:
    if lang not in SNOWBALL_ALGORITHMS:
        raise UserError(
            f"Cannot score language {lang!r}: METEOR has no stemmer for it. "
            f"Use one of these ISO 639-1 codes: {', '.join(SNOWBALL_ALGORITHMS)}."
        )
    return SNOWBALL_ALGORITHMS[lang]


@cache
def load_stemmer(algorithm: str) -> Callable[[str], str]:
    # `snowballstemmer.stemmer` would hand over to PyStemmer if that is installed, whose algorithms are not pinned.
    stemmer_class = getattr(import_module(f"snowballstemmer.{algorithm}_stemmer"), f"{algorithm.title()}Stemmer")

    @lru_cache(maxsize=2**17)
    def stem(word: str) -> str:
        # A stemmer holds the word it works on, so one shared instance would not be safe across threads.
        return str(stemmer_class().stemWord(word))

    return stem
