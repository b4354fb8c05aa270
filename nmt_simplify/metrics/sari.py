"""Corpus SARI (Xu et al., 2016) in the variant that EASSE computes by default."""

from collections.abc import Sequence
from typing import NamedTuple

from data_prep.tokens import NGRAM_ORDERS, count_ngrams
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment


class _Tally(NamedTuple):
    """How many n-grams of one order underwent one operation."""

    by_system: float
    by_references: float
    by_both: float


class Sari(Metric):
    """Counts: for each order, the tallies of add, keep and delete, laid end to end."""

    names = ("sari", "sari_add", "sari_keep", "sari_delete")

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        return [
            [number for order in NGRAM_ORDERS for tally in _tally_operations(segment, order) for number in tally]
            for segment in segments
        ]

    def score_counts(self, totals: Counts) -> list[float]:
        tallies = zip(totals[::3], totals[1::3], totals[2::3], strict=True)
        f1_scores = [2 * both / (system + references) if both else 0.0 for system, references, both in tallies]
        parts = [100 * sum(f1_scores[operation::3]) / len(NGRAM_ORDERS) for operation in range(3)]
        return [sum(parts) / 3, *parts]

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|case:lc|tok:13a|level:corpus|delete:f1|as:easse-0.2.4"


def _tally_operations(segment: Segment, order: int) -> tuple[_Tally, _Tally, _Tally]:
    source = count_ngrams((segment.source,), order)
    output = count_ngrams((segment.output,), order)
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
