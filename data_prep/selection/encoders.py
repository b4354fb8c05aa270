"""Cosine similarity to the seeds, by sentence-transformers or TF-IDF."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data_prep.errors import UserError

# Sentences in; a (seeds, sentences) matrix out.
Similarity = Callable[[list[str]], NDArray[np.float32]]


@lru_cache(maxsize=1)
def _load(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(name)


release_embedding_model = _load.cache_clear


def load_embedding_model(name: str, remedy: str = "set select.model=FOLDER, or use select=tfidf") -> Any:
    try:
        return _load(name)
    except Exception as error:  # the hub's client, torch and transformers share no error type
        cause = str(error).partition("\n")[0]
        raise UserError(
            f"Cannot load the embedding model {name} ({cause}). Copy its files from huggingface.co to a folder "
            f"and {remedy}."
        ) from error


def embed(model: Any, sentences: list[str], batch_size: int = 32) -> NDArray[np.float32]:
    """A vector of length 1 for each sentence."""
    vectors = model.encode(sentences, batch_size=batch_size, normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, dtype=np.float32)


def sbert_similarity(seeds: list[str], model_name: str, batch_size: int) -> Similarity:
    model = load_embedding_model(model_name)
    seed_vectors = embed(model, seeds, batch_size)
    return lambda sentences: seed_vectors @ embed(model, sentences, batch_size).T


def tfidf_similarity(seeds: list[str], background: Iterable[str]) -> Similarity:
    """`background` is a sample of the corpus, which tells which words are common."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(token_pattern=r"\w+", dtype=np.float32).fit(chain(seeds, background))
    seed_vectors = vectorizer.transform(seeds)
    return lambda sentences: (seed_vectors @ vectorizer.transform(sentences).T).toarray()
