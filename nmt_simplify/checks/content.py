"""Rough checks that an output still has the content of its source."""

from collections.abc import Sequence
from dataclasses import dataclass

from data_prep.mixing import overlap
from nmt_simplify.checks.findings import Finding, TextPair

# On the Dutch medical dev set, this parts references from unrelated sentences with about 5% of each misplaced.
LEAST_SIMILARITY = 45


@dataclass(frozen=True)
class OverlapCheck:
    """Finds an output that keeps less than `min_kept` of its source's letters.

    The rules pass any output if the source has no number or negation, and a weak model may write any sentence at all.
    """

    min_kept: float

    def __call__(self, pairs: Sequence[TextPair]) -> list[list[Finding]]:
        finding = Finding("unrelated", "next to none of the source's words are left")
        return [[finding] if self._is_unrelated(pair) else [] for pair in pairs]

    def _is_unrelated(self, pair: TextPair) -> bool:
        return any(map(str.isalnum, pair.source)) and overlap(pair.output, pair.source) < self.min_kept


def check_length(pairs: Sequence[TextPair]) -> list[list[Finding]]:
    """Find the outputs that have under half as many words as their source."""
    finding = Finding("length", "under half of the words left")
    return [[finding] if 2 * len(pair.output.split()) < len(pair.source.split()) else [] for pair in pairs]


def similarity_findings(similarity: float | None) -> list[Finding]:
    """Return a finding if a meaning similarity, from 0 to 100, was measured and is too low."""
    if similarity is None or similarity >= LEAST_SIMILARITY:
        return []
    return [Finding("meaning", f"meaning similarity under {LEAST_SIMILARITY}")]
