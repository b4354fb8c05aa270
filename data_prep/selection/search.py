"""Compares a sample of the corpus with the seeds, shard by shard, in bounded memory."""

import logging
import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data_prep.io.files import read_lines, replacing
from data_prep.io.progress import track
from data_prep.io.workers import spread
from data_prep.selection.encoders import embed_unpadded, load_embedding_model
from data_prep.selection.first_pass import FirstPass
from data_prep.selection.nearest import NearestSentences, sift, top_k_mask
from data_prep.selection.pool import Lines, Pool, sample_lines
from data_prep.selection.settings import SelectSettings
from data_prep.selection.similarity import Similarity, embedding_similarity, tfidf_similarity

log = logging.getLogger(__name__)

# One for each searched line (from 0): its nearest seed, and their similarity.
MATCH = np.dtype([("line", np.int64), ("seed", np.int32), ("score", np.float32)])
_CHUNK = 8192


class Shard(NamedTuple):
    """What the search keeps of one shard: the matches, and each seed's nearest sentences."""

    matches: NDArray[np.void]
    # Each seed's nearest, in line order: (seeds, depth or fewer). Places count in `matches`.
    nearest_scores: NDArray[np.float32]
    nearest_places: NDArray[np.int32]

    def top_k(self, k: int) -> NDArray[np.void]:
        """Return the matches that are among any seed's k nearest."""
        return self.matches[np.unique(self.nearest_places[top_k_mask(self.nearest_scores, k)])]


def search_shards(
    pool: Pool, seeds: list[str], settings: SelectSettings, seed: int, folder: Path, workers: int = 1
) -> None:
    """Write each shard's matches to `folder`, unless they are there."""
    sample = sample_lines(pool.size, settings.sample, seed)
    parts = [np.sort(lines) for lines in np.array_split(sample, settings.shards) if len(lines)]
    del sample
    shards = {folder / f"shard-{number:04d}.txt": lines for number, lines in enumerate(parts, 1)}
    background = next(iter(shards))  # the first shard also shows which words are common
    due = [(texts, lines) for texts, lines in shards.items() if not texts.with_suffix(".npz").exists()]
    pool.deal({background: shards[background]} | dict(due))
    shares = [due[worker::workers] for worker in range(min(workers, len(due)))]
    spread([partial(_search_each, seeds, settings, background, share) for share in shares], workers)
    for texts in shards:
        texts.unlink(missing_ok=True)


def _search_each(
    seeds: list[str], settings: SelectSettings, background: Path, shards: list[tuple[Path, Lines]]
) -> None:
    first_pass = None
    if settings.encoder == "tfidf":
        similarity = tfidf_similarity(seeds, read_lines(background))
    else:
        model = load_embedding_model(settings.model)
        embed = partial(embed_unpadded, model, batch_size=settings.batch_size)
        seed_vectors = embed(seeds)
        similarity = embedding_similarity(embed, seed_vectors, model.device)
        if settings.first_pass:
            first_pass = FirstPass(embed, seeds, seed_vectors, list(read_lines(background)))
    for texts, lines in shards:
        name = f"shard {int(texts.stem.removeprefix('shard-'))}"
        log.info("select: %s of %d, %d sentences", name, settings.shards, len(lines))
        sentences = read_lines(texts)
        if first_pass and settings.first_pass:
            promising = shortlist(read_lines(texts), first_pass, settings.first_pass)
            sentences, lines = compress(sentences, promising.tobytes()), lines[promising]
        found = search(track(sentences, name, len(lines)), lines, similarity, len(seeds), settings.depth(len(seeds)))
        with replacing(texts.with_suffix(".npz")) as temporary:
            np.savez(temporary, **found._asdict())


def shortlist(sentences: Iterable[str], first_pass: FirstPass, share: float) -> NDArray[np.bool_]:
    """Marks the most promising share of the sentences."""
    promise = first_pass.promise(_chunks(sentences))
    promising = np.zeros(len(promise), dtype=np.bool_)
    promising[np.argsort(-promise, kind="stable")[: math.ceil(share * len(promise))]] = True
    return promising


def search(sentences: Iterable[str], lines: Lines, similarity: Similarity, seeds: int, depth: int) -> Shard:
    """Compare the sentences, which stand on these lines of the corpus, with every seed."""
    nearest = NearestSentences(seeds, depth)
    matches = np.zeros(len(lines), dtype=MATCH)
    matches["line"] = lines
    done = 0
    for chunk in _chunks(sentences):
        for scores in similarity(chunk):
            sifted = sift(scores, nearest.floors)
            nearest.add(sifted)
            own = matches[done : done + len(scores)]
            own["seed"], own["score"] = sifted.nearest_seeds, sifted.best_scores
            done += len(scores)
    return Shard(matches, *nearest.result())


def _chunks(sentences: Iterable[str]) -> Iterator[list[str]]:
    remaining = iter(sentences)
    while chunk := list(islice(remaining, _CHUNK)):
        yield chunk
