"""What a check takes and what it returns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class TextPair(NamedTuple):
    """A text and its rewriting, each with its language."""

    source: str
    source_language: str
    output: str
    language: str


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with an output. Programs read `kind`, and people read `message`."""

    kind: str
    message: str


# A check takes a batch, so that one with a model behind it can be fast. It returns the findings of each pair.
Check = Callable[[Sequence[TextPair]], list[list[Finding]]]


def run_checks(checks: Iterable[Check], pairs: Sequence[TextPair]) -> list[list[Finding]]:
    """Return the findings of all the checks together, for each pair."""
    return [
        [finding for found in by_check for finding in found]
        for by_check in zip(*(check(pairs) for check in checks), strict=True)
    ]


def in_words(findings: Iterable[Finding]) -> str:
    """Join the findings' messages into one line."""
    return "; ".join(finding.message for finding in findings)
