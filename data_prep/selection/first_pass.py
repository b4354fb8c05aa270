"""A cheap guess at which sentences are worth embedding: the mean of their words, each word embedded once."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from data_prep.selection.encoders import Embed

Vectors = NDArray[np.float32]

_OFFSET_SAMPLE = 20_000


class FirstPass:
    """Estimates how near each sentence is to the seeds, without embedding the sentence."""

    def __init__(self, embed: Embed, seeds: list[str], seed_vectors: Vectors, background: Sequence[str]) -> None:
        """`background` is a sample of the corpus. A word that it has once, and no seed has, is not worth a vector."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        words_of = TfidfVectorizer(token_pattern=r"\w+").build_analyzer()
        counts = Counter(word for sentence in background for word in words_of(sentence))
        in_seeds = {word for seed in seeds for word in words_of(seed)}
        words = sorted({"", *(word for word, count in counts.items() if count > 1 or word in in_seeds)})
        self._weights = TfidfVectorizer(token_pattern=r"\w+", vocabulary=words, dtype=np.float32).fit(background)
        self._words, self._seeds = embed(words), seed_vectors
        self._words -= self._words.mean(axis=0)
        # A seed with no near sentence still gets its top k, so each seed's usual best counts against its scores.
        sample = background[:: math.ceil(len(background) / _OFFSET_SAMPLE)]
        self._offsets = self._similarity(sample).max(axis=0) / 2

    def promise(self, chunks: Iterable[list[str]]) -> Vectors:
        """Return a figure for each sentence: the higher, the likelier it is to be selected."""
        return np.concatenate([(self._similarity(chunk) - self._offsets).max(axis=1) for chunk in chunks])

    def _similarity(self, sentences: Sequence[str]) -> Vectors:
        vectors = self._weights.transform(sentences) @ self._words
        scores: Vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9) @ self._seeds.T
        return scores
