"""What the validations so far imply: when to stop, and which checkpoints are best."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

# The step, the training perplexity, and each dev metric.
Validation = dict[str, float]


class Progress(NamedTuple):
    """How far training has come: the step, the validations, and the loss since the last one."""

    step: int
    history: list[Validation]
    # Of the training tokens since the last validation.
    surprisal: float = 0.0
    tokens: int = 0


def should_stop(history: Sequence[Validation], patience: int | None) -> bool:
    """Return whether dev accuracy has fallen more than `patience` times running."""
    if patience is None or len(history) < patience + 2:
        return False
    return all(later["accuracy"] < earlier["accuracy"] for earlier, later in pairwise(history[-patience - 2 :]))


def best_first(history: Sequence[Validation], metric: str) -> list[Validation]:
    sign = 1 if metric == "perplexity" else -1
    return sorted(history, key=lambda validation: (sign * validation[metric], -validation["step"]))
