"""Compares a sample of the corpus with the seeds, shard by shard, in bounded memory."""

import logging
from collections.abc import Iterator
from itertools import compress, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from data_prep.files import read_lines, replacing
from data_prep.progress import track
from data_prep.selection.encoders import Similarity, sbert_similarity, tfidf_similarity
from data_prep.selection.settings import SelectSettings

log = logging.getLogger(__name__)

# One for each sampled line (from 0): its nearest seed, their similarity, and whether it is in any seed's top k.
MATCH = np.dtype([("line", np.int64), ("seed", np.int32), ("score", np.float32), ("in_top_k", np.bool_)])
# An embedding changes by about 1e-7 with the batch that it is in, so scores this close are ties.
_TIE = 1e-5
_CHUNK = 8192


def sample_lines(corpus_size: int, sample: int, seed: int) -> NDArray[np.int64]:
    return np.random.default_rng(seed).permutation(corpus_size)[:sample]


def top_k_mask(scores: NDArray[np.float32], k: int) -> NDArray[np.bool_]:
    """Marks the k highest scores of each row. Of tied scores, the first ones win."""
    if scores.shape[1] <= k:
        return np.ones(scores.shape, dtype=np.bool_)
    kth = np.partition(scores, -k, axis=1)[:, [-k]]
    above = scores > kth + _TIE
    tied = ~above & (scores >= kth - _TIE)
    places_left = k - above.sum(axis=1, keepdims=True)
    mask: NDArray[np.bool_] = above | (tied & (tied.cumsum(axis=1, dtype=np.int32) <= places_left))
    return mask


def search_shards(
    corpus: Path, size: int, side: int, seeds: list[str], settings: SelectSettings, seed: int, folder: Path
) -> int:
    """Write each shard's matches to `folder`, unless they are there. Returns the size of the sample."""
    sample = sample_lines(size, settings.sample, seed)
    shards = [np.sort(lines) for lines in np.array_split(sample, settings.shards) if len(lines)]
    if settings.encoder == "sbert":
        similarity = sbert_similarity(seeds, settings.model, settings.batch_size)
    else:
        similarity = tfidf_similarity(seeds, _sentences(corpus, side, shards[0]))
    for number, lines in enumerate(shards, 1):
        path = folder / f"shard-{number:04d}.npy"
        if not path.exists():
            log.info("select: shard %d of %d, %d sentences", number, len(shards), len(lines))
            sentences = track(_sentences(corpus, side, lines), f"shard {number}", len(lines))
            matches = _search(sentences, lines, similarity, len(seeds), settings.top_k)
            with replacing(path) as temporary:
                np.save(temporary, matches)
    return len(sample)


def _sentences(corpus: Path, side: int, lines: NDArray[np.int64]) -> Iterator[str]:
    wanted = np.zeros(lines[-1] + 1, dtype=np.bool_)
    wanted[lines] = True
    return (line.split("\t")[side] for line in compress(read_lines(corpus), wanted.tobytes()))


def _search(
    sentences: Iterator[str], lines: NDArray[np.int64], similarity: Similarity, seeds: int, k: int
) -> NDArray[np.void]:
    matches = np.zeros(len(lines), dtype=MATCH)
    matches["line"] = lines
    # Each seed's best so far, in line order: (seeds, k or fewer).
    best_scores, best_places = np.empty((seeds, 0), np.float32), np.empty((seeds, 0), np.int32)
    start = 0
    while chunk := list(islice(sentences, _CHUNK)):
        places = np.arange(start, start := start + len(chunk), dtype=np.int32)
        scores = similarity(chunk)
        matches["seed"][places], matches["score"][places] = scores.argmax(axis=0), scores.max(axis=0)
        best_places = np.hstack([best_places, np.broadcast_to(places, scores.shape)])
        best_scores = np.hstack([best_scores, scores])
        keep = top_k_mask(best_scores, k)
        best_scores, best_places = best_scores[keep].reshape(seeds, -1), best_places[keep].reshape(seeds, -1)
    matches["in_top_k"][best_places] = True
    return matches
