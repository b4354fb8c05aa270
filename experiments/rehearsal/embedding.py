"""A stand-in for the embedding model, which would take most of a day on two cores."""

from zlib import crc32

import numpy as np
import torch
from numpy.typing import NDArray

WIDTH = 16
_ROWS = 2**16


class HashedEmbedding:
    """Gives each sentence a vector that follows from its checksum.

    Longer sentences lie a little closer together, so that the seeds draw the longer subtitles, and share some of them.
    """

    device = torch.device("cpu")

    def __init__(self, *_: object, **__: object) -> None:
        self._tables = np.random.default_rng(0).standard_normal((2, _ROWS, WIDTH), np.float32)

    def encode(self, sentences: list[str], **_: object) -> NDArray[np.float32]:
        checksums = np.array([crc32(sentence.encode()) for sentence in sentences])
        vectors = self._tables[0, checksums % _ROWS] + self._tables[1, checksums // _ROWS]
        vectors[:, 0] += np.minimum([len(sentence) for sentence in sentences], 100) / 15
        unit_vectors: NDArray[np.float32] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit_vectors
