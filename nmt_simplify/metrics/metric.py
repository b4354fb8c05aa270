"""What all metrics have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from nmt_simplify.metrics.segments import Segment

Counts = Sequence[float]


class Metric(ABC):
    """Scores that depend on a corpus only through the sum of its segments' counts.

    Any resample of the corpus can therefore be scored without reading the text again.
    """

    names: tuple[str, ...]
    # A feature describes the output on a scale of its own. Any other score runs from 0 to 100.
    is_feature = False

    @abstractmethod
    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        """Return a vector for each segment, all of one length."""

    @abstractmethod
    def score_counts(self, totals: Counts) -> Sequence[float]:
        """Return a score for each of `names`, from counts summed over segments."""

    @abstractmethod
    def signature(self, reference_count: int) -> str:
        """Return the settings that must agree for two scores to be comparable."""

    def corpus_scores(self, segments: Sequence[Segment]) -> dict[str, float]:
        totals = [sum(column) for column in zip(*self.count(segments), strict=True)]
        return dict(zip(self.names, self.score_counts(totals), strict=True))


class SentenceMean(Metric):
    """Counts: the segment's value for each name, and 1 for the segment itself."""

    @abstractmethod
    def values(self, segment: Segment) -> Sequence[float]: ...

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        return [[*self.values(segment), 1] for segment in segments]

    def score_counts(self, totals: Counts) -> Sequence[float]:
        return [total / totals[-1] for total in totals[:-1]]


def ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
