"""What a step is, and what it proposes for a text."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from nmt_simplify.checks.findings import Finding
from nmt_simplify.steps.edits import Edit


@dataclass(frozen=True)
class Alternative:
    """A wording that was considered for a hard term, with its log10 odds against the best one."""

    text: str
    score: float


@dataclass(frozen=True)
class TermDecision:
    """What a step did with one hard term, which stands from `start` to `end` in the step's input."""

    term: str
    start: int
    end: int
    replacement: str | None  # None if the term was kept
    reason: str = ""  # why it was kept, unless it was simply the best wording
    alternatives: list[Alternative] = field(default_factory=list)

    def refused(self) -> "TermDecision":
        """Return this decision as it stands once the guard has undone its replacement."""
        if self.replacement is None:
            return self
        return replace(self, replacement=None, reason=f"the guard refused “{self.replacement}”")


@dataclass(frozen=True)
class Candidate:
    """One output that a step proposes."""

    text: str
    edits: list[Edit] | None = None  # if the step does not know them, the chain finds them by comparing the texts
    decisions: list[TermDecision] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)  # such as that the input or the output was cut


class Step(Protocol):
    """One link of a chain. It takes ordinary text and gives ordinary text."""

    name: str
    language: str  # of its output
    # True if it may write anything. The guard then ranks its candidates by simplicity, and refuses unrelated ones.
    rewrites_freely: bool

    def candidates(self, texts: Sequence[str], sources: Sequence[str], n_best: int) -> list[list[Candidate]]:
        """Return from 1 to `n_best` candidates for each text, the best first. `sources` are the chain's input."""
