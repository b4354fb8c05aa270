"""Every metric's counts, for each sentence of each system."""

from collections.abc import Mapping, Sequence

import numpy as np

from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.chrf import Chrf
from nmt_simplify.metrics.copy_rate import CopyRate
from nmt_simplify.metrics.faithfulness import Faithfulness
from nmt_simplify.metrics.meaning import Meaning
from nmt_simplify.metrics.meteor import Meteor
from nmt_simplify.metrics.meteor_nlgeval import NlgEvalMeteor
from nmt_simplify.metrics.metric import Metric
from nmt_simplify.metrics.pinc import Pinc
from nmt_simplify.metrics.quality import Quality
from nmt_simplify.metrics.readability import FORMULAS, Readability
from nmt_simplify.metrics.resampling import Array
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.sari_xu import SentenceSari
from nmt_simplify.metrics.segments import Segment
from nmt_simplify.metrics.settings import ScoreSettings


def build_metrics(source_lang: str, lang: str, settings: ScoreSettings) -> list[Metric]:
    """Return the metrics to compute. Refuse a language that cannot be scored, and a missing model, extra or Java."""
    return [
        Sari(),
        SentenceSari(),
        Bleu(),
        Chrf(),
        Meteor(lang),
        *([NlgEvalMeteor()] if settings.nlgeval else []),
        Pinc(),
        CopyRate(),
        Faithfulness(source_lang, lang),
        *([Meaning(settings.meaning_model)] if settings.meaning_model else []),
        Quality(),
        *([Readability(lang)] if lang in FORMULAS else []),
    ]


class Measures:
    """Holds every metric's counts for each system, and turns sums of them into scores."""

    def __init__(self, metrics: Sequence[Metric], systems: Mapping[str, Sequence[Segment]]) -> None:
        self._metrics = metrics
        self.names = [name for metric in metrics for name in metric.names]
        # One call a metric, sentence by sentence: a program starts once, and a sentence's references are read once.
        rows = list(zip(*systems.values(), strict=True))
        distinct = {segment: place for place, segment in enumerate(dict.fromkeys(one for row in rows for one in row))}
        blocks = [np.array(metric.count(list(distinct)), dtype=float) for metric in metrics]
        ends = np.cumsum([block.shape[1] for block in blocks]).tolist()
        self._columns = list(map(slice, [0, *ends], ends))
        counts = np.hstack(blocks)
        self.counts: dict[str, Array] = {
            system: counts[[distinct[segment] for segment in segments]] for system, segments in systems.items()
        }

    def score_counts(self, totals: Sequence[float]) -> list[float]:
        """Return a score for each of `names`."""
        parts = zip(self._metrics, self._columns, strict=True)
        return [score for metric, columns in parts for score in metric.score_counts(totals[columns])]

    def scores(self, counts: Array) -> dict[str, float]:
        """Return the scores of a whole set. `counts` has a row for each sentence."""
        return dict(zip(self.names, self.score_counts(counts.sum(axis=0).tolist()), strict=True))

    def corpus_scores(self, system: str) -> dict[str, float]:
        return self.scores(self.counts[system])

    def sentence_scores(self, system: str) -> list[dict[str, float]]:
        """Return each sentence scored as a corpus of its own."""
        return [dict(zip(self.names, self.score_counts(row), strict=True)) for row in self.counts[system].tolist()]
