"""Cosine similarity to the seeds, by sentence embeddings or TF-IDF."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from data_prep.selection.encoders import Embed
from data_prep.selection.nearest import Scores

if TYPE_CHECKING:
    import torch

# Sentences in; their scores out, a block of sentences at a time.
Similarity = Callable[[list[str]], Iterator[Scores]]

_CPU_BLOCK = 128  # the scores of more sentences would fall out of the processor's cache
_GPU_BLOCK = 2048


def embedding_similarity(embed: Embed, seed_vectors: NDArray[np.float32], device: "torch.device") -> Similarity:
    """Return the product of vectors of length 1, made on the embedding model's `device`."""
    if device.type != "cpu":
        return _on_device(embed, seed_vectors, device)
    seed_columns = np.ascontiguousarray(seed_vectors.T)

    def scores(sentences: list[str]) -> Iterator[Scores]:
        vectors = embed(sentences)
        return (vectors[start : start + _CPU_BLOCK] @ seed_columns for start in range(0, len(sentences), _CPU_BLOCK))

    return scores


def _on_device(embed: Embed, seed_vectors: NDArray[np.float32], device: "torch.device") -> Similarity:
    import torch

    seed_columns = torch.from_numpy(seed_vectors).to(device).T

    def scores(sentences: list[str]) -> Iterator[Scores]:
        vectors = torch.from_numpy(embed(sentences)).to(device)
        return (block @ seed_columns for block in vectors.split(_GPU_BLOCK))

    return scores


def tfidf_similarity(seeds: list[str], background: Iterable[str]) -> Similarity:
    """Return a similarity by shared words.

    `background` is a sample of the corpus, which tells which words are common.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(token_pattern=r"\w+", dtype=np.float32).fit(chain(seeds, background))
    seed_columns = vectorizer.transform(seeds).T.tocsr()

    def scores(sentences: list[str]) -> Iterator[Scores]:
        vectors = vectorizer.transform(sentences)
        for start in range(0, len(sentences), _CPU_BLOCK):
            yield (vectors[start : start + _CPU_BLOCK] @ seed_columns).toarray()

    return scores
