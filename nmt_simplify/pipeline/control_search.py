"""The stage that chooses the control tokens' values on a dev set."""

import logging
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from data_prep.controls import SAME, ControlSettings, as_controls
from data_prep.selection.pool import sample_lines
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments
from nmt_simplify.pipeline.cache import Counts
from nmt_simplify.pipeline.evaluate import Evaluator
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.plan import simplifying_hop

log = logging.getLogger(__name__)

_ROUNDS = 3
Values = dict[str, int]


def search_stage(
    evaluator: Evaluator, system: NeuralSystem, settings: ControlSettings, dev: tuple[list[str], list[list[str]]]
) -> Values:
    """The best SARI among the values that keep enough of the copy's BLEU, which stops SARI's taste for deleting."""
    ratios = asdict(settings.grid) | {name: [value] for name, value in settings.values.items()}
    grid = {name: [as_controls({name: one}, [name])[name] for one in ratios[name]] for name in settings.features}
    if all(len(values) == 1 for values in grid.values()):
        return {name: values[0] for name, values in grid.items()}
    lines = sample_lines(len(dev[0]), min(len(dev[0]), settings.search_sentences), seed=0).tolist()
    sources, *references = ([texts[line] for line in lines] for texts in (dev[0], *dev[1]))
    system = replace(system, then="")

    def build(folder: Path) -> Counts:
        steps = system.steps(evaluator.models, evaluator.casing, warn=False)
        steered = steps[system.hops.index(simplifying_hop(system.hops))]
        least_bleu = settings.min_bleu_share * _scores(sources, sources, references)["bleu"]
        tried = []

        def merit(values: Values) -> tuple[float, float]:
            steered.controls = values
            scores = _scores(sources, Chain(steps, system.language, system.guard).simplify(sources), references)
            tried.append(values | scores)
            log.info("control search: %s gives dev SARI %.2f, BLEU %.2f", values, scores["sari"], scores["bleu"])
            return min(0, scores["bleu"] - least_bleu), scores["sari"]

        return {"in": len(sources), "values": climb(grid, merit), "tried": tried}

    identity = [system, grid, settings.min_bleu_share, sources, references]
    return dict(evaluator.cache.stage("control", "search", identity, evaluator.files(system), build).counts["values"])


def climb(grid: dict[str, list[int]], merit: Callable[[Values], tuple[float, float]]) -> Values:
    """From the values nearest to a copy, one feature at a time, as the whole grid would take hundreds of decodings."""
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
