"""The steps of a chain. Each takes and gives ordinary text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from data_prep.casing import restore_casing
from data_prep.text import TextSettings, normalise

if TYPE_CHECKING:
    from data_prep.controls import Controls
    from nmt_simplify.engines.decoder import Decoder
    from nmt_simplify.engines.task import Direction
    from nmt_simplify.lexical.babel_fish import BabelFish


class Step(Protocol):
    name: str
    language: str  # of its output
    neural: bool

    def candidates(
        self, texts: Sequence[str], sources: Sequence[str], best: int, lines: Sequence[int]
    ) -> list[list[str]]:
        """From 1 to `best` outputs for each text, the best first. `sources` are what the chain was given.

        `lines` are the numbers that a warning gives them.
        """


@dataclass
class NeuralStep:
    direction: "Direction"
    decoder: "Decoder"
    text: TextSettings
    usual_casing: dict[str, str]
    controls: "Controls"

    def __post_init__(self) -> None:
        self.name, self.language, self.neural = self.direction.target, self.direction.target_language, True

    def candidates(
        self, texts: Sequence[str], sources: Sequence[str], best: int, lines: Sequence[int]
    ) -> list[list[str]]:
        read = [normalise(text, self.direction.source_language, self.text) for text in texts]
        found = self.decoder.candidates(read, self.direction, [self.controls] * len(read), best, lines)
        # A line with nothing to translate, such as a lone quotation mark, comes back as it was.
        return [
            self._cased(outputs, source) if line else [text.strip()]
            for outputs, line, text, source in zip(found, read, texts, sources, strict=True)
        ]

    def _cased(self, outputs: list[str], source: str) -> list[str]:
        if not self.text.lowercase:
            return outputs
        source = normalise(source, self.language, TextSettings(False, self.text.strip_punctuation))
        return [restore_casing(output, source, self.language, self.usual_casing) for output in outputs]


class LexicalStep:
    def __init__(self, model: "BabelFish", name: str = "lexical") -> None:
        self.model, self.name, self.language, self.neural = model, name, model.resources.lang, False

    def candidates(
        self, texts: Sequence[str], sources: Sequence[str], best: int, lines: Sequence[int]
    ) -> list[list[str]]:
        return [self.model.rewritings(text, best) for text in texts]
