"""Meaning similarity: the cosine between sentence embeddings of source and output."""

from collections.abc import Sequence

from data_prep.selection.encoders import embed, load_embedding_model
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment

_REMEDY = "name that folder or another model with --meaning (in a run: score.meaning_model=)"


class Meaning(Metric):
    """Counts: the segment's similarity, and 1 for the segment itself."""

    names = ("meaning",)

    def __init__(self, model: str) -> None:
        self._name, self._model = model, load_embedding_model(model, _REMEDY)

    def similarities(self, sources: Sequence[str], outputs: Sequence[str]) -> list[float]:
        """Return each pair's similarity, from 0 to 100. A negative cosine counts as 0."""
        texts = sorted({*sources, *outputs})
        vectors = dict(zip(texts, embed(self._model, texts), strict=True))
        return [
            100 * min(max(float(vectors[source] @ vectors[output]), 0), 1)
            for source, output in zip(sources, outputs, strict=True)
        ]

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        sources, outputs, _ = zip(*segments, strict=True)
        return [[similarity, 1] for similarity in self.similarities(sources, outputs)]

    def score_counts(self, totals: Counts) -> list[float]:
        return [totals[0] / totals[1]]

    def signature(self, reference_count: int) -> str:
        return f"model:{self._name}|against:source"
