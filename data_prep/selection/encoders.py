"""Sentence embeddings, by sentence-transformers."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data_prep.downloads import fetch_weights_once
from data_prep.gpu import gpu_fault
from data_prep.io.errors import UserError

Embed = Callable[[list[str]], NDArray[np.float32]]

_ROUGH_TOKEN = re.compile(r"\w{1,10}|\S")
_LONG = 40


@lru_cache(maxsize=1)
def _load(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    fetch_weights_once()
    return SentenceTransformer(name, device="cpu" if gpu_fault() else None)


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
    """Return a vector of length 1 for each sentence."""
    vectors = model.encode(sentences, batch_size=batch_size, normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, dtype=np.float32)


def embed_unpadded(model: Any, sentences: list[str], batch_size: int) -> NDArray[np.float32]:
    """Embed each distinct sentence once, in a batch with others of about as many tokens."""
    from torch.backends import mkldnn

    by_length: defaultdict[int, list[str]] = defaultdict(list)
    for sentence in dict.fromkeys(sentences):
        by_length[min(len(_ROUGH_TOKEN.findall(sentence)), _LONG)].append(sentence)
    # oneDNN keeps a kernel for each batch shape, so memory would grow with the corpus. It is no faster here.
    with mkldnn.flags(enabled=False, allow_tf32=None):
        vectors = np.vstack([embed(model, alike, batch_size) for alike in by_length.values()])
    rows = {sentence: row for row, sentence in enumerate(chain(*by_length.values()))}
    return vectors[[rows[sentence] for sentence in sentences]]
