"""A user's own Python object as a step. It is in no table of kinds, because a run folder never holds code."""

from collections.abc import Sequence
from dataclasses import dataclass

from nmt_simplify.simplifier import Simplifier, outputs_of
from nmt_simplify.steps.spec import StepSpec, Store
from nmt_simplify.steps.step import Candidate


@dataclass
class OwnStep(StepSpec):
    """Proposes the one output that a `Simplifier` gives. Being loaded already, it is its own description."""

    simplifier: Simplifier

    rewrites_freely = True

    def load(self, store: Store) -> "OwnStep":
        return self

    def candidates(self, texts: Sequence[str], sources: Sequence[str], n_best: int) -> list[list[Candidate]]:
        return [[Candidate(output)] for output in outputs_of(self.simplifier, texts)]
