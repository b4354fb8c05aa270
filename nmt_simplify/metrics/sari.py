"""Corpus SARI (Xu et al., 2016) in the variant that EASSE computes by default."""

from statistics import fmean
from typing import NamedTuple

from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.tokens import NGRAM_ORDERS, count_ngrams


class SariParts(NamedTuple):
    add: float
    keep: float
    delete: float


class _Tally(NamedTuple):
    """How many n-grams of one order underwent one operation."""

    by_system: float
    by_references: float
    by_both: float

    @property
    def f1(self) -> float:
        return 2 * self.by_both / (self.by_system + self.by_references) if self.by_both else 0.0


class Sari(Metric):
    """Counts: for each order, the tallies of add, keep and delete, laid end to end."""

    def count(self, segment: Segment) -> Counts:
        return [number for order in NGRAM_ORDERS for tally in _tally_operations(segment, order) for number in tally]

    def parts(self, totals: Counts) -> SariParts:
        width, operations = len(_Tally._fields), len(SariParts._fields)
        f1_scores = [_Tally(*totals[start : start + width]).f1 for start in range(0, len(totals), width)]
        return SariParts(*(100 * fmean(f1_scores[operation::operations]) for operation in range(operations)))

    def score_counts(self, totals: Counts) -> float:
        return fmean(self.parts(totals))

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|case:lc|tok:13a|level:corpus|delete:f1|as:easse-0.2.4"


def _tally_operations(segment: Segment, order: int) -> tuple[_Tally, _Tally, _Tally]:
    source = count_ngrams([segment.source], order)
    output = count_ngrams([segment.output], order)
    references = count_ngrams(segment.references, order)

    added, should_add = output.keys() - source.keys(), references.keys() - source.keys()

    # Reference counts are summed over all references, so source and output are scaled to match.
    scale = len(segment.references)
    kept = [scale * min(count, output[ngram]) for ngram, count in source.items()]
    should_keep = [min(scale * count, references[ngram]) for ngram, count in source.items()]
    deleted = [scale * max(count - output[ngram], 0) for ngram, count in source.items()]
    should_delete = [max(scale * count - references[ngram], 0) for ngram, count in source.items()]

    return (
        _Tally(len(added), len(should_add), len(added & should_add)),
        _Tally(sum(kept), sum(should_keep), sum(map(min, kept, should_keep))),
        _Tally(sum(deleted), sum(should_delete), sum(map(min, deleted, should_delete))),
    )
