"""Cosine similarity to the seeds, by sentence embeddings or TF-IDF."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from data_prep.selection.encoders import Embed

# On a CPU, the scores of more sentences at once fall out of the cache. A GPU takes all that it is given.
_CPU_SENTENCES = 512


class Similarity(Protocol):
    """A way to compare sentences with a fixed number of seeds."""

    seeds: int
    device: torch.device

    def scores(self, sentences: list[str]) -> Iterator[Tensor]:
        """The (sentences, seeds) similarities on `device`, some sentences at a time."""


class EmbeddingSimilarity:
    """The product of vectors of length 1, made on the device of the embedding model."""

    def __init__(self, embed: Embed, seed_vectors: NDArray[np.float32], device: torch.device) -> None:
        self.seeds, self.device = len(seed_vectors), device
        self._embed, self._seed_vectors = embed, torch.from_numpy(seed_vectors).to(device)

    def scores(self, sentences: list[str]) -> Iterator[Tensor]:
        vectors = torch.from_numpy(self._embed(sentences)).to(self.device)
        for part in vectors.split(_CPU_SENTENCES if self.device.type == "cpu" else len(vectors)):
            yield part @ self._seed_vectors.T


class TfidfSimilarity:
    """`background` is a sample of the corpus, which tells which words are common."""

    def __init__(self, seeds: list[str], background: Iterable[str]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.seeds, self.device = len(seeds), torch.device("cpu")
        self._vectorizer = TfidfVectorizer(token_pattern=r"\w+", dtype=np.float32).fit(chain(seeds, background))
        self._seed_columns = self._vectorizer.transform(seeds).T.tocsr()

    def scores(self, sentences: list[str]) -> Iterator[Tensor]:
        vectors = self._vectorizer.transform(sentences)
        for start in range(0, len(sentences), _CPU_SENTENCES):
            yield torch.from_numpy((vectors[start : start + _CPU_SENTENCES] @ self._seed_columns).toarray())
