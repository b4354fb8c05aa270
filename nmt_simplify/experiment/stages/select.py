"""The selection stages. Similarities have their own, so that another method, k or threshold embeds nothing again."""

from collections import Counter
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.pairs import read_pairs, write_pairs
from data_prep.readers import read_rows
from data_prep.selection.choice import choose, write_similarities
from data_prep.selection.pool import Pool, pairs_at, sample_lines
from data_prep.selection.search import search_shards
from data_prep.selection.settings import SelectSettings
from data_prep.text import TextSettings, normalise
from nmt_simplify.experiment.cache import Cache, Counts, Result, funnel
from nmt_simplify.experiment.stages.clean import PAIRS

SIMILARITIES = "similarities.jsonl"


def select_stage(
    cache: Cache,
    name: str,
    data: DataSettings,
    cleaned: Result,
    settings: SelectSettings,
    text: TextSettings,
    workers: int,
) -> Result:
    """Keep the pairs that lie nearest to the seed sentences. A corpus without `select_on` stays whole."""
    corpus = data.corpora[name]
    if corpus.select_on is None or data.seeds is None or settings.method == "none":
        return cleaned
    pool, size = cleaned.folder / PAIRS, cleaned.counts["out"]
    sampled = min(size, settings.sample)

    def counts(kept: int) -> Counts:
        return funnel(kept, Counter({"not sampled": size - sampled, "not selected": sampled - kept}))

    def build_random(folder: Path) -> Counts:
        lines = sample_lines(size, min(sampled, settings.pairs), data.seed)
        return counts(write_pairs(folder / PAIRS, pairs_at(pool, lines)))

    if settings.method == "random":
        return cache.stage("select", name, ["random", sampled, settings.pairs, data.seed], [pool], build_random)

    language, side = data.varieties[corpus.select_on], int(corpus.select_on != corpus.source)
    seeds = [seed for (row,) in read_rows(data.seeds) if (seed := normalise(row, language, text))]

    def search(folder: Path) -> Counts:
        search_shards(Pool(pool, size, side), seeds, settings, data.seed, folder, workers)
        return {"in": size, "out": sampled}

    model = settings.model if settings.encoder == "sbert" else None
    stored = settings.depth(len(seeds))
    identity = [seeds, side, model, sampled, settings.shards, stored, settings.first_pass, data.seed]
    inputs = [pool, Path(model)] if model and Path(model).is_dir() else [pool]
    shards = sorted(cache.stage("similarity", name, identity, inputs, search).folder.glob("shard-*.npz"))

    def build(folder: Path) -> Counts:
        matches = choose(shards, settings)
        kept = write_pairs(folder / PAIRS, pairs_at(pool, matches["line"]))
        write_similarities(folder / SIMILARITIES, matches, read_pairs(folder / PAIRS), seeds)
        return counts(kept)

    rule = [settings.method, settings.top_k, settings.pairs, settings.threshold, seeds]
    return cache.stage("select", name, rule, [pool, *shards], build)
