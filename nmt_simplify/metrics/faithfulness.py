"""The share of sentences that pass each of the faithfulness rules."""

from collections.abc import Sequence
from importlib.metadata import version

from nmt_simplify.checks.findings import TextPair
from nmt_simplify.checks.rules.check import RULES_VERSION, apply_rules, checks_negation
from nmt_simplify.metrics.metric import Counts, Metric
from nmt_simplify.metrics.segments import Segment

_SCORE_NAMES = {
    "number": "numbers_kept",
    "quantity": "units_kept",
    "negation": "negation_kept",
    "language": "right_language",
    "loop": "no_loops",
}


class Faithfulness(Metric):
    """Gives two counts for each score: 1 if the segment fails, and 1 if there was anything to check.

    Sentences without a number are thus left out of `numbers_kept`, where they would hide the losses.
    """

    def __init__(self, source_lang: str, lang: str) -> None:
        self._source_lang, self._lang = source_lang, lang
        kinds = [kind for kind in _SCORE_NAMES if kind != "negation" or checks_negation(source_lang, lang)]
        self.names = ("faithful", *(_SCORE_NAMES[kind] for kind in kinds))

    def count(self, segments: Sequence[Segment]) -> list[Counts]:
        counts: list[Counts] = []
        for source, output, _ in segments:
            results = apply_rules(TextPair(source, self._source_lang, output, self._lang))
            failed = {_SCORE_NAMES[kind]: bool(problem) for kind, problem in results.items()}
            failed["faithful"] = any(failed.values())
            counts.append([int(flag) for name in self.names for flag in (failed.get(name, False), name in failed)])
        return counts

    def score_counts(self, totals: Counts) -> list[float]:
        pairs = zip(totals[::2], totals[1::2], strict=True)
        return [100 * (1 - failed / checked) if checked else 100.0 for failed, checked in pairs]

    def signature(self, reference_count: int) -> str:
        libraries = f"lingua:{version('lingua-language-detector')}|text2num:{version('text2num')}"
        return f"source:{self._source_lang}|output:{self._lang}|rules:{RULES_VERSION}|{libraries}"
