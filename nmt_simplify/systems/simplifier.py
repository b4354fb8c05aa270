from collections.abc import Sequence
from typing import Protocol


class Simplifier(Protocol):
    def simplify(self, sentences: Sequence[str]) -> list[str]:
        """One output for each sentence, in order. Blank sentences stay blank."""
