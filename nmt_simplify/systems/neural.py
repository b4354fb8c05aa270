"""All that makes a system of trained models. A run stores it as system.json."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from data_prep.files import read_json
from data_prep.text import TextSettings
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.guard import GuardSettings
from nmt_simplify.systems.plan import BUNDLED_MODELS, Hop, simplifying_hop
from nmt_simplify.systems.steps import LexicalStep, NeuralStep, Step


@dataclass(frozen=True)
class NeuralSystem:
    hops: list[Hop]
    text: TextSettings
    decode: DecodeSettings
    controls: dict[str, int] = field(default_factory=dict)  # for the hop that simplifies
    guard: GuardSettings = field(default_factory=lambda: GuardSettings(enabled=False))
    then: str = ""  # a bundled lexical model

    @property
    def language(self) -> str:
        return self.hops[0].direction.source_language

    def only(self, hop: Hop) -> "NeuralSystem":
        """One model, bare."""
        controls = self.controls if hop.direction.within_language else {}
        return NeuralSystem([hop], self.text, self.decode, controls, replace(self.guard, enabled=False))

    def steps(self, models: dict[str, Path], casing: Path, warn: bool = True) -> list[NeuralStep]:
        from nmt_simplify.engines.decoder import Decoder

        usual, steered = read_json(casing), simplifying_hop(self.hops)
        return [
            NeuralStep(
                hop.direction,
                Decoder(models[hop.model], self.decode, warn),
                self.text,
                usual[hop.direction.target_language],
                self.controls if hop == steered else {},
            )
            for hop in self.hops
        ]

    def chain(self, models: dict[str, Path], casing: Path) -> Chain:
        steps: list[Step] = [*self.steps(models, casing)]
        if self.then:
            from nmt_simplify.lexical.stored import load_bundled

            steps.append(LexicalStep(load_bundled(BUNDLED_MODELS[self.then])))
        return Chain(steps, self.language, self.guard)
