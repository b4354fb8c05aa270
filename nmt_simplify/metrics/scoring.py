"""Scores a system's outputs. References are given set by set: `references[k][i]` is reference k of sentence i."""

from collections.abc import Mapping, Sequence
from typing import Any

from data_prep.errors import UserError
from nmt_simplify.metrics.baselines import BASELINES
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.copy_rate import CopyRate
from nmt_simplify.metrics.meteor import Meteor
from nmt_simplify.metrics.metric import Metric
from nmt_simplify.metrics.pinc import Pinc
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import Segment, build_segments
from nmt_simplify.metrics.stemming import snowball_algorithm

FORMAT_VERSION = 1


def score(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]], lang: str = "nl"
) -> dict[str, Any]:
    """Every metric, from 0 to 100, for the outputs and for each baseline, with signatures. Ready for `json.dump`."""
    metrics = _build_metrics(lang)
    segments = build_segments(sources, outputs, references)
    reference_count = len(segments[0].references)
    source_sentences = [segment.source for segment in segments]
    return {
        "format_version": FORMAT_VERSION,
        "lang": lang,
        "sentences": len(segments),
        "references": reference_count,
        "scores": _apply(metrics, segments),
        "baselines": {
            name: _apply(metrics, _with_outputs(segments, baseline(source_sentences)))
            for name, baseline in BASELINES.items()
        },
        "signatures": {name: metric.signature(reference_count) for name, metric in metrics.items()},
    }


def corpus_scores(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    lang: str,
    metrics: Sequence[str] | None = None,
) -> dict[str, float]:
    """The named metrics, or all of them, without baselines."""
    available = _build_metrics(lang)
    if isinstance(metrics, str):
        raise UserError(f"metrics must be a list of names, not a string. Pass [{metrics!r}].")
    names = list(available if metrics is None else metrics)
    for name in names:
        if name not in available:
            raise UserError(f"There is no metric {name!r}. Choose from: {', '.join(available)}.")
    return _apply({name: available[name] for name in names}, build_segments(sources, outputs, references))


def check_language(lang: str) -> None:
    """Raise `UserError` unless text in the language with this ISO 639-1 code can be scored."""
    snowball_algorithm(lang)


def _build_metrics(lang: str) -> dict[str, Metric]:
    return {"sari": Sari(), "bleu": Bleu(), "meteor": Meteor(lang), "pinc": Pinc(), "copy_rate": CopyRate()}


def _apply(metrics: Mapping[str, Metric], segments: Sequence[Segment]) -> dict[str, float]:
    return {name: metric.corpus_score(segments) for name, metric in metrics.items()}


def _with_outputs(segments: Sequence[Segment], outputs: Sequence[str]) -> list[Segment]:
    return [segment._replace(output=output) for segment, output in zip(segments, outputs, strict=True)]
