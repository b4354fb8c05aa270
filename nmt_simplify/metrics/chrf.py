"""Lower-cased chrF (Popović, 2015), computed by sacreBLEU."""

from collections.abc import Sequence

import sacrebleu
from sacrebleu.metrics.chrf import CHRF

from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment


class Chrf(Metric):
    """Counts, for each order and against the best reference: the output's n-grams, the reference's, and matches."""

    names = ("chrf",)

    def __init__(self) -> None:
        self._sacrebleu = CHRF(lowercase=True)

    # sacreBLEU gives chrF's counts only through the private methods that its own significance tests use.
    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        chrf, counts = self._sacrebleu, {}
        outputs: dict[tuple[str, ...], list[str]] = {}
        for segment in segments:
            outputs.setdefault(segment.references, []).append(segment.output)
        # Reading the references is most of the work, and every system has the same ones.
        for references, texts in outputs.items():
            prepared = chrf._extract_reference_info(list(map(chrf._preprocess_segment, references)))
            for text in texts:
                counts[references, text] = chrf._compute_segment_statistics(chrf._preprocess_segment(text), prepared)
        return [counts[segment.references, segment.output] for segment in segments]

    def score_counts(self, totals: Counts) -> list[float]:
        return [self._sacrebleu._compute_f_score(list(map(int, totals)))]

    def signature(self, reference_count: int) -> str:
        return f"nrefs:{reference_count}|case:lc|eff:yes|nc:6|nw:0|space:no|version:{sacrebleu.__version__}"
