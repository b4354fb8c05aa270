"""The stage that chooses the control tokens' values on a dev set."""

import logging
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import cast

from data_prep.controls import SAME, ControlSettings, as_controls
from data_prep.selection.pool import sample_lines
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.sources import TestSet
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments
from nmt_simplify.steps.seq2seq import Seq2SeqStep
from nmt_simplify.steps.spec import Store
from nmt_simplify.systems.chain import ChainSpec

log = logging.getLogger(__name__)

_ROUNDS = 3
Values = dict[str, int]


def search_stage(
    cache: Cache, chain: ChainSpec, steered: int, store: Store, settings: ControlSettings, dev: TestSet
) -> Values:
    """Return the control values for the chain's step at the place `steered`.

    They have the best SARI among those that keep enough of the copy's BLEU. That floor stops SARI's taste for deleting.
    """
    ratios = asdict(settings.grid) | {name: [value] for name, value in settings.values.items()}
    grid = {name: [as_controls({name: one}, [name])[name] for one in ratios[name]] for name in settings.features}
    if all(len(values) == 1 for values in grid.values()):
        return {name: values[0] for name, values in grid.items()}
    lines = sample_lines(len(dev[0]), min(len(dev[0]), settings.search_sentences), seed=0).tolist()
    sources, *references = ([texts[line] for line in lines] for texts in (dev[0], *dev[1]))

    def build(folder: Path) -> Counts:
        system = chain.assemble(store, quiet=True)
        step = cast(Seq2SeqStep, system.steps[steered])
        least_bleu = settings.min_bleu_share * _scores(sources, sources, references)["bleu"]
        tried = []

        def merit(values: Values) -> tuple[float, float]:
            step.controls = values
            scores = _scores(sources, system.simplify(sources), references)
            tried.append(values | scores)
            log.info("control search: %s gives dev SARI %.2f, BLEU %.2f", values, scores["sari"], scores["bleu"])
            return min(0, scores["bleu"] - least_bleu), scores["sari"]

        return {"in": len(sources), "values": climb(grid, merit), "tried": tried}

    identity = [chain.cache_identity(), grid, settings.min_bleu_share, sources, references]
    return dict(cache.stage("control", "search", identity, chain.files(store), build).counts["values"])


def climb(grid: dict[str, list[int]], merit: Callable[[Values], tuple[float, float]]) -> Values:
    """Improve one feature at a time, starting nearest to a copy. The whole grid would take hundreds of decodings."""
    best = {name: min(values, key=lambda value: abs(value - SAME)) for name, values in grid.items()}
    known: dict[tuple[int, ...], tuple[float, float]] = {}

    def remembered(values: Values) -> tuple[float, float]:
        if (key := tuple(values.values())) not in known:
            known[key] = merit(values)
        return known[key]

    for _ in range(_ROUNDS):
        for name, values in grid.items():
            best = max([best, *(best | {name: value} for value in values)], key=remembered)
    return best


def _scores(sources: list[str], outputs: list[str], references: list[list[str]]) -> dict[str, float]:
    segments = build_segments(sources, outputs, references)
    return {"sari": Sari().corpus_scores(segments)["sari"], "bleu": Bleu().corpus_scores(segments)["bleu"]}
