"""What all metrics have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from nmt_simplify.metrics.segments import Segment

Counts = Sequence[float]


class Metric(ABC):
    """A score that depends on a corpus only through the sum of its segments' counts.

    Any resample of the corpus can therefore be scored without reading the text again.
    """

    @abstractmethod
    def count(self, segment: Segment) -> Counts:
        """One segment's counts: a vector of the same length for every segment."""

    @abstractmethod
    def score_counts(self, totals: Counts) -> float:
        """The score, from 0 to 100, of counts summed over segments."""

    @abstractmethod
    def signature(self, reference_count: int) -> str:
        """The settings that must agree for two scores to be comparable."""

    def total_counts(self, segments: Iterable[Segment]) -> Counts:
        return [sum(column) for column in zip(*map(self.count, segments), strict=True)]

    def corpus_score(self, segments: Iterable[Segment]) -> float:
        return self.score_counts(self.total_counts(segments))
