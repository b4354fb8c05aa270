"""Scores a system's outputs. References are given set by set: `references[k][i]` is reference k of sentence i."""

from collections.abc import Sequence
from typing import Any

from data_prep.io.errors import check_sentences
from nmt_simplify.metrics.baselines import BASELINES
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.simplifier import Simplifier, outputs_of

FORMAT_VERSION = 1
OUTPUT = "output"


def score(
    sources: Sequence[str],
    outputs: Sequence[str] | Simplifier,
    references: Sequence[Sequence[str]],
    lang: str = "nl",
    *,
    meaning_model: str | None = None,
    nlgeval: bool = False,
    resamples: int = 1000,
    seed: int = 1,
) -> dict[str, Any]:
    """Return every metric for the outputs and the baselines, with intervals, tests and signatures, as plain data.

    In place of the outputs you may give a `Simplifier`, which is then run on the sources.
    """
    settings = ScoreSettings(meaning_model, nlgeval, resamples, seed)
    if isinstance(outputs, Simplifier):
        check_sentences(sources)
        outputs = outputs_of(outputs, sources)
    return summary(Comparison(sources, {OUTPUT: outputs}, references, lang, settings))


def summary(comparison: Comparison) -> dict[str, Any]:
    """Return the stored form of a comparison, from the view of its first system."""
    system, *rivals = comparison.systems
    scores = {
        name: {metric: value for metric, value in values.items() if metric not in comparison.features}
        for name, values in comparison.scores.items()
    }
    return {
        "format_version": FORMAT_VERSION,
        "lang": comparison.lang,
        "sentences": len(comparison.sources),
        "references": comparison.references,
        "scores": scores[system],
        "baselines": {name: scores[name] for name in BASELINES},
        "unrelated_sari": comparison.unrelated_sari,
        "rivals": {name: scores[name] for name in rivals},
        "features": {
            name: {feature: values[feature] for feature in comparison.features}
            for name, values in comparison.scores.items()
        },
        "intervals": {
            name: {metric: list(bounds) for metric, bounds in intervals.items()}
            for name, intervals in comparison.intervals.items()
        },
        "p_values": {name: comparison.p_values(system, name) for name in (*rivals, *BASELINES)},
        "resampling": {"resamples": comparison.settings.resamples, "seed": comparison.settings.seed},
        "warnings": comparison.warnings,
        "signatures": comparison.signatures,
    }
