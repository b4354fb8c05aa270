"""Plain `encode` and `semantic_search` against selection's exact search and its first pass."""

import time
from collections.abc import Callable
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from sentence_transformers.util import semantic_search

from data_prep.readers import read_rows
from data_prep.selection.encoders import embed_unpadded, load_embedding_model
from data_prep.selection.first_pass import FirstPass
from data_prep.selection.pool import pairs_at, sample_lines
from data_prep.selection.search import Shard, search, shortlist
from data_prep.selection.similarity import embedding_similarity
from data_prep.text import normalise
from experiments.bench.common import conclude, in_turn, real_data, settings
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.clean import PAIRS, clean_stage

GLOBAL_SHARE = 0.05  # the thesis keeps at most this much of its sample


def main() -> None:
    # One of 55,000 for each seed is near the thesis's 15 of a million.
    config = settings("profile=open", "select.sample=55000", "select.top_k=1", "select.first_pass=0.1")
    data, select = real_data(config), config.select
    cleaned = clean_stage(Cache(Path(config.cache_dir)), "everyday", data, config.clean)
    lines = np.sort(sample_lines(cleaned.counts["out"], select.sample, data.seed))
    sentences = [pair.source for pair in pairs_at(cleaned.folder / PAIRS, lines)]
    seeds = [seed for (row,) in read_rows(data.seeds) if (seed := normalise(row, "en", config.clean.text))]
    model = load_embedding_model(select.model)
    embed = partial(embed_unpadded, model, batch_size=select.batch_size)
    seed_vectors = embed(seeds)  # untimed on both sides: at full size it is a thousandth of the work
    similarity, stored = embedding_similarity(embed, seed_vectors, model.device), select.depth(len(seeds))
    found = {}

    def rate_of(work: Callable[[], object]) -> Callable[[], float]:
        def rate() -> float:
            start = time.perf_counter()
            found[work] = work()
            return len(lines) / (time.perf_counter() - start)

        return rate

    def plain() -> list[list[dict[str, float]]]:
        vectors = model.encode(sentences, batch_size=select.batch_size)
        return semantic_search(seed_vectors, vectors, top_k=select.top_k)

    def exact() -> Shard:
        return search(sentences, lines, similarity, len(seeds), stored)

    def quick() -> Shard:
        first_pass = FirstPass(embed, seeds, seed_vectors, sentences)
        promising = shortlist(sentences, first_pass, select.first_pass)
        return search(compress(sentences, promising), lines[promising], similarity, len(seeds), stored)

    print(f"{len(lines):,} sentences, {len(seeds):,} seeds, k={select.top_k}, {select.model}")
    works = {"encode + semantic_search": plain, "exact": exact, f"first pass {select.first_pass}": quick}
    peer, own, with_first_pass = in_turn({name: rate_of(work) for name, work in works.items()}, "sentences/s", rounds=1)

    # By score, since two spellings of a sentence can tie.
    brute_force = np.array([[hit["score"] for hit in hits] for hits in found[plain]])
    nearest, nearest_quickly = (-np.sort(-found[work].nearest_scores)[:, : select.top_k] for work in (exact, quick))
    print(f"exact: {np.isclose(nearest, brute_force, atol=1e-4).mean():.1%} of the seeds' nearest equal brute force's")
    selected, selected_quickly = (found[work].top_k(select.top_k)["line"] for work in (exact, quick))
    best = np.sort(found[exact].matches, order="score")["line"][-round(GLOBAL_SHARE * len(lines)) :]
    print(
        f"first pass: {with_first_pass / peer:.2f} times the peer; "
        f"recall {np.isin(selected, selected_quickly).mean():.1%} for per_seed, "
        f"{np.isin(best, found[quick].matches['line']).mean():.1%} for global; "
        f"mean cosine {nearest_quickly.mean():.3f} against {nearest.mean():.3f}"
    )
    conclude(own, peer)


if __name__ == "__main__":
    main()
