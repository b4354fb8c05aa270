"""A step that translates or simplifies with a trained sequence-to-sequence model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from data_prep.casing import restore_casing
from data_prep.io.files import read_json
from data_prep.text import TextSettings, normalise
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Direction
from nmt_simplify.steps.spec import StepSpec, Store
from nmt_simplify.steps.step import Candidate

if TYPE_CHECKING:
    from nmt_simplify.engines.decoder import Decoder


@dataclass(frozen=True)
class Hop:
    """One model, used in one direction."""

    model: str
    direction: Direction


@dataclass
class Seq2SeqSpec(StepSpec):
    """Describes a hop of the pivot, or the zero-shot model in one of its directions."""

    model: str
    direction: Direction
    text: TextSettings
    decode: DecodeSettings
    controls: dict[str, int]  # the value of each control token, in percent; a feature without one stays the same

    needs_training = True

    @classmethod
    def for_hop(cls, hop: Hop, text: TextSettings, decode: DecodeSettings) -> Self:
        """Describe the hop's step, which is named after the variety that it writes."""
        direction = hop.direction
        return cls(direction.target, direction.target_language, hop.model, direction, text, decode, {})

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        nested = {"direction": Direction, "text": TextSettings, "decode": DecodeSettings}
        return cls(**fields | {name: kind(**fields[name]) for name, kind in nested.items()})

    def files(self, store: Store) -> list[Path]:
        from nmt_simplify.engines.decoder import decoder_files

        return [store.casing, *decoder_files(store.model(self.model))]

    def load(self, store: Store) -> "Seq2SeqStep":
        from nmt_simplify.engines.decoder import Decoder

        return Seq2SeqStep(self, Decoder(store.model(self.model), self.decode), read_json(store.casing)[self.language])


class Seq2SeqStep:
    """Normalises text as in training, decodes it, and gives the outputs their casing back."""

    rewrites_freely = True

    def __init__(self, spec: Seq2SeqSpec, decoder: "Decoder", usual_casing: dict[str, str]) -> None:
        self.name, self.language, self.controls = spec.name, spec.language, spec.controls
        self._direction, self._text = spec.direction, spec.text
        self._decoder, self._usual_casing = decoder, usual_casing

    def candidates(self, texts: Sequence[str], sources: Sequence[str], n_best: int) -> list[list[Candidate]]:
        lines = [normalise(text, self._direction.source_language, self._text) for text in texts]
        results = self._decoder.n_best(lines, self._direction, [self.controls] * len(lines), n_best)
        offers = []
        for text, source, line, result in zip(texts, sources, lines, results, strict=True):
            # A line with nothing to translate, such as a lone quotation mark, comes back as it was.
            outputs = self._cased(result.outputs, source) if line else [text.strip()]
            offers.append([Candidate(output, warnings=result.warnings) for output in outputs])
        return offers

    def _cased(self, outputs: list[str], source: str) -> list[str]:
        if not self._text.lowercase:
            return outputs
        source = normalise(source, self.language, TextSettings(False, self._text.strip_punctuation))
        return [restore_casing(output, source, self.language, self._usual_casing) for output in outputs]


def simplifying_hop(hops: Sequence[Hop]) -> Hop:
    """Return the hop that control tokens steer: the first within a language, or else the last."""
    return next((hop for hop in hops if hop.direction.within_language), hops[-1])


def lone_step(steps: Sequence[StepSpec], hop: Hop) -> Seq2SeqSpec:
    """Describe one hop of a trained system by itself. It gets the system's control values only if it simplifies."""
    trained = [step for step in steps if isinstance(step, Seq2SeqSpec)]
    controls = {name: value for step in trained for name, value in step.controls.items()}
    step = Seq2SeqSpec.for_hop(hop, trained[0].text, trained[0].decode)
    return replace(step, controls=controls) if hop.direction.within_language else step
