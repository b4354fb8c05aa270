"""PINC (Chen and Dolan, 2011): the share of the output's n-grams that are not in the source."""

from statistics import fmean

from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.tokens import NGRAM_ORDERS, count_ngrams


class Pinc(Metric):
    """Counts: the segment's PINC from 0 to 1, and 1 for the segment itself."""

    def count(self, segment: Segment) -> Counts:
        novel_shares = []
        for order in NGRAM_ORDERS:
            # Orders longer than the output are left out, so that a short copy scores 0 like any other.
            if output := count_ngrams([segment.output], order).keys():
                novel_shares.append(len(output - count_ngrams([segment.source], order).keys()) / len(output))
        return [fmean(novel_shares) if novel_shares else 0.0, 1]

    def score_counts(self, totals: Counts) -> float:
        novelty, segments = totals
        return 100 * novelty / segments

    def signature(self, reference_count: int) -> str:
        return "case:lc|tok:13a|ngrams:sets|eff:yes"
