"""The percentage of outputs that equal their source, apart from case and spacing."""

from data_prep.tokens import tokenize
from nmt_simplify.metrics.metric import SentenceMean
from nmt_simplify.metrics.segments import Segment


def is_copy(source: str, output: str) -> bool:
    return tokenize(output) == tokenize(source)


class CopyRate(SentenceMean):
    """Counts the outputs that are copies of their source."""

    names = ("copy_rate",)

    def values(self, segment: Segment) -> list[float]:
        return [100 * is_copy(segment.source, segment.output)]

    def signature(self, reference_count: int) -> str:
        return "case:lc|tok:13a|as:easse-0.2.4"
