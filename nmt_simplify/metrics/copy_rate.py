"""The percentage of outputs that equal their source, apart from case and spacing."""

from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.tokens import tokenize


class CopyRate(Metric):
    """Counts: 1 if the output is a copy, and 1 for the segment itself."""

    def count(self, segment: Segment) -> Counts:
        return [int(tokenize(segment.output) == tokenize(segment.source)), 1]

    def score_counts(self, totals: Counts) -> float:
        copies, segments = totals
        return 100 * copies / segments

    def signature(self, reference_count: int) -> str:
        return "case:lc|tok:13a|as:easse-0.2.4"
