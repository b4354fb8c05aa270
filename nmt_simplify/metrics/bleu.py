"""Lower-cased corpus BLEU (Papineni et al., 2002), computed by sacreBLEU."""

from collections.abc import Sequence

import sacrebleu
from sacrebleu.metrics.bleu import BLEU

from data_prep.tokens import NGRAM_ORDERS, tokenize
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment

_SMOOTHING = "exp"


class Bleu(Metric):
    """Counts: output length, closest reference length, matched n-grams by order, output n-grams by order."""

    names = ("bleu",)

    def __init__(self) -> None:
        # The text arrives as the cached 13a tokens; `force` stops sacreBLEU from warning that it looks tokenised.
        self._sacrebleu = BLEU(tokenize="none", force=True)

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        return list(map(self._count, segments))

    def _count(self, segment: Segment) -> Counts:
        output = [" ".join(tokenize(segment.output))]
        reference_sets = [[" ".join(tokenize(reference))] for reference in segment.references]
        result = self._sacrebleu.corpus_score(output, reference_sets)
        return [result.sys_len, result.ref_len, *result.counts, *result.totals]

    def score_counts(self, totals: Counts) -> list[float]:
        output_length, reference_length, *ngrams = map(int, totals)
        matched, produced = ngrams[: len(NGRAM_ORDERS)], ngrams[len(NGRAM_ORDERS) :]
        result = BLEU.compute_bleu(matched, produced, output_length, reference_length, smooth_method=_SMOOTHING)
        return [min(result.score, 100.0)]  # Rounding error lifts a perfect score just above 100.

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|case:lc|eff:no|tok:13a|smooth:{_SMOOTHING}|version:{sacrebleu.__version__}"
