"""Flesch's reading ease for English, and Douma's version of it for Dutch, with Pyphen's syllables."""

from collections.abc import Sequence
from functools import lru_cache

import pyphen

from data_prep.tokens import count_sentences, tokenize
from nmt_simplify.metrics.metric import Counts, Metric, ratio
from nmt_simplify.metrics.segments import Segment

_BASE = 206.835
# The formula's name, the hyphenation patterns, and the weights of words a sentence and syllables a word.
FORMULAS = {"en": ("flesch", "en_US", 1.015, 84.6), "nl": ("flesch-douma", "nl_NL", 0.93, 77.0)}


class Readability(Metric):
    """Counts: sentences, words and syllables."""

    names = ("reading_ease",)
    is_feature = True

    def __init__(self, lang: str) -> None:
        self._formula, self._patterns, self._sentence_weight, self._word_weight = FORMULAS[lang]

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        return [self._count(segment.output) for segment in segments]

    def _count(self, text: str) -> Counts:
        words = [token for token in tokenize(text) if any(map(str.isalnum, token))]
        return [count_sentences(text), len(words), sum(_syllables(word, self._patterns) for word in words)]

    def score_counts(self, totals: Counts) -> list[float]:
        sentences, words, syllables = totals
        if not words:
            return [0.0]
        return [_BASE - self._sentence_weight * ratio(words, sentences) - self._word_weight * syllables / words]

    def signature(self, reference_count: int) -> str:
        return f"formula:{self._formula}|tok:13a|syllables:{self._patterns}|pyphen:{pyphen.__version__}"


@lru_cache(maxsize=2**16)
def _syllables(word: str, patterns: str) -> int:
    return len(pyphen.Pyphen(lang=patterns).positions(word)) + 1
