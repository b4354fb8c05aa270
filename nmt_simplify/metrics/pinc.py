"""PINC (Chen and Dolan, 2011): the share of the output's n-grams that are not in the source."""

from statistics import fmean

from data_prep.tokens import NGRAM_ORDERS, count_ngrams
from nmt_simplify.metrics.metric import SentenceMean
from nmt_simplify.metrics.segments import Segment


class Pinc(SentenceMean):
    """Measures how far each output departs from its source's wording."""

    names = ("pinc",)

    def values(self, segment: Segment) -> list[float]:
        novel_shares = []
        for order in NGRAM_ORDERS:
            # Orders longer than the output are left out, so that a short copy scores 0 like any other.
            if output := count_ngrams((segment.output,), order).keys():
                novel_shares.append(len(output - count_ngrams((segment.source,), order).keys()) / len(output))
        return [100 * fmean(novel_shares) if novel_shares else 0.0]

    def signature(self, reference_count: int) -> str:
        return "case:lc|tok:13a|ngrams:sets|eff:yes"
