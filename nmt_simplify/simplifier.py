"""What a user's own system must offer to be guarded, chained and scored."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from data_prep.io.errors import UserError


@runtime_checkable
class Simplifier(Protocol):
    """Any object that simplifies a list of sentences. `load` and `score` both accept one."""

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        """Return one output for each sentence, in order. Blank sentences stay blank."""


def outputs_of(simplifier: Simplifier, sentences: Sequence[str]) -> list[str]:
    """Call a user's simplifier, and refuse an answer that would put outputs beside the wrong sentences."""
    outputs: object = simplifier.simplify(list(sentences))
    method = f"{type(simplifier).__name__}.simplify"
    if not isinstance(outputs, list | tuple) or not all(isinstance(output, str) for output in outputs):
        raise UserError(f"{method} must return a list of strings, one for each sentence.")
    if len(outputs) != len(sentences):
        raise UserError(f"{method} returned {len(outputs)} output(s) for {len(sentences)} sentence(s).")
    return list(outputs)
