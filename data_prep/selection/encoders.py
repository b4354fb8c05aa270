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
def load_embedding_model(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name)
    except Exception as error:  # the hub's client, torch and transformers share no error type
        cause = str(error).partition("\n")[0]
        raise UserError(
            f"Cannot load the embedding model {name} ({cause}). Copy its files from huggingface.co to a folder "
            "and set select.model=FOLDER, name another model there, or use select=tfidf."
        ) from error


def sbert_similarity(seeds: list[str], model_name: str, batch_size: int) -> Similarity:
    model = load_embedding_model(model_name)

    def embed(sentences: list[str]) -> NDArray[np.float32]:
        vectors = model.encode(sentences, batch_size=batch_size, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)

    seed_vectors = embed(seeds)
    return lambda sentences: seed_vectors @ embed(sentences).T


def tfidf_similarity(seeds: list[str], background: Iterable[str]) -> Similarity:
    """`background` is a sample of the corpus, which tells which words are common."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(token_pattern=r"\w+", dtype=np.float32).fit(chain(seeds, background))
    seed_vectors = vectorizer.transform(seeds)
    return lambda sentences: (seed_vectors @ vectorizer.transform(sentences).T).toarray()
