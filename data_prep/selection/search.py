"""Compares a sample of the corpus with the seeds, shard by shard, in bounded memory."""

import logging
import math
from collections.abc import Iterator
from functools import partial
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data_prep.files import read_lines, replacing
from data_prep.progress import track
from data_prep.selection.encoders import (
    Similarity,
    embed_unpadded,
    load_embedding_model,
    sbert_similarity,
    tfidf_similarity,
)
from data_prep.selection.first_pass import FirstPass
from data_prep.selection.settings import SelectSettings
from data_prep.workers import spread

log = logging.getLogger(__name__)

Lines = NDArray[np.int64]
# One for each searched line (from 0): its nearest seed, and their similarity.
MATCH = np.dtype([("line", np.int64), ("seed", np.int32), ("score", np.float32)])
# An embedding changes by about 1e-7 with the batch that it is in, so scores this close are ties.
_TIE = 1e-5
_CHUNK = 8192
_STORED_NEAREST = 2**21


class Pool(NamedTuple):
    """One side of a file of pairs."""

    path: Path
    size: int
    side: int

    def sentences(self, lines: Lines) -> Iterator[str]:
        wanted = np.zeros(lines[-1] + 1, dtype=np.bool_)
        wanted[lines] = True
        return (line.split("\t")[self.side] for line in compress(read_lines(self.path), wanted.tobytes()))


class Shard(NamedTuple):
    matches: NDArray[np.void]
    # Each seed's nearest, in line order: (seeds, depth or fewer). Places count in `matches`.
    nearest_scores: NDArray[np.float32]
    nearest_places: NDArray[np.int32]

    def top_k(self, k: int) -> NDArray[np.void]:
        """The matches that are among any seed's k nearest."""
        return self.matches[np.unique(self.nearest_places[top_k_mask(self.nearest_scores, k)])]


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
    crowded = np.flatnonzero(tied.sum(axis=1) > places_left[:, 0])
    tied[crowded] &= tied[crowded].cumsum(axis=1, dtype=np.int32) <= places_left[crowded]
    mask: NDArray[np.bool_] = above | tied
    return mask


def depth(seeds: int, top_k: int) -> int:
    """How many of each seed's nearest a shard stores: enough that another k needs no new embedding."""
    return max(top_k, _STORED_NEAREST // seeds)


def search_shards(
    pool: Pool, seeds: list[str], settings: SelectSettings, seed: int, folder: Path, workers: int = 1
) -> None:
    """Write each shard's matches to `folder`, unless they are there."""
    sample = sample_lines(pool.size, settings.sample, seed)
    shards = [np.sort(lines) for lines in np.array_split(sample, settings.shards) if len(lines)]
    paths = (folder / f"shard-{number:04d}.npz" for number in range(1, len(shards) + 1))
    due = [(path, lines) for path, lines in zip(paths, shards, strict=True) if not path.exists()]
    shares = [due[worker::workers] for worker in range(min(workers, len(due)))]
    spread([partial(_search_each, pool, seeds, settings, shards[0], share) for share in shares], workers)


def _search_each(
    pool: Pool, seeds: list[str], settings: SelectSettings, background: Lines, shards: list[tuple[Path, Lines]]
) -> None:
    first_pass = None
    if settings.encoder == "tfidf":
        similarity = tfidf_similarity(seeds, pool.sentences(background))
    else:
        embed = partial(embed_unpadded, load_embedding_model(settings.model), batch_size=settings.batch_size)
        seed_vectors = embed(seeds)
        similarity = sbert_similarity(embed, seed_vectors)
        if settings.first_pass:
            first_pass = FirstPass(embed, seeds, seed_vectors, list(pool.sentences(background)))
    for path, lines in shards:
        name = f"shard {int(path.stem.removeprefix('shard-'))}"
        log.info("select: %s of %d, %d sentences", name, settings.shards, len(lines))
        if first_pass and settings.first_pass:
            lines = shortlist(pool, lines, first_pass, settings.first_pass)
        found = search(pool, lines, similarity, len(seeds), depth(len(seeds), settings.top_k), name)
        with replacing(path) as temporary:
            np.savez(temporary, **found._asdict())


def shortlist(pool: Pool, lines: Lines, first_pass: FirstPass, share: float) -> Lines:
    promise = first_pass.promise(_chunks(pool.sentences(lines)))
    return np.sort(lines[np.argsort(-promise, kind="stable")[: math.ceil(share * len(lines))]])


def search(pool: Pool, lines: Lines, similarity: Similarity, seeds: int, depth: int, name: str) -> Shard:
    matches = np.zeros(len(lines), dtype=MATCH)
    matches["line"] = lines
    best_scores, best_places = np.empty((seeds, 0), np.float32), np.empty((seeds, 0), np.int32)
    start = 0
    for chunk in _chunks(track(pool.sentences(lines), name, len(lines))):
        places = np.arange(start, start := start + len(chunk), dtype=np.int32)
        scores = similarity(chunk)
        matches["seed"][places], matches["score"][places] = scores.argmax(axis=0), scores.max(axis=0)
        best_places = np.hstack([best_places, np.broadcast_to(places, scores.shape)])
        best_scores = np.hstack([best_scores, scores])
        keep = top_k_mask(best_scores, depth)
        best_scores, best_places = best_scores[keep].reshape(seeds, -1), best_places[keep].reshape(seeds, -1)
    return Shard(matches, best_scores, best_places)


def _chunks(sentences: Iterator[str]) -> Iterator[list[str]]:
    while chunk := list(islice(sentences, _CHUNK)):
        yield chunk
