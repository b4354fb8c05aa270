"""The decode and score stages, for the system's test sets and for each model's own test split."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from data_prep.files import read_json, read_lines, write_json, write_lines
from data_prep.text import TextSettings
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.metrics.scoring import score
from nmt_simplify.pipeline.cache import Cache, Counts
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.plan import Hop


@dataclass(frozen=True)
class Evaluator:
    cache: Cache
    models: dict[str, Path]
    casing: Path
    text: TextSettings
    settings: DecodeSettings

    def decode(self, name: str, hops: Sequence[Hop], sources: list[str], references: list[list[str]]) -> Path:
        """A folder of line-aligned files: the source, the references, each hop's output and the final one."""

        def build(folder: Path) -> Counts:
            outputs = Chain(hops, self.models, self.casing, self.text, self.settings).trace(sources)
            write_lines(folder / "source.txt", sources)
            for number, lines in enumerate(references, 1):
                write_lines(folder / f"reference-{number}.txt", lines)
            for number, (variety, lines) in enumerate(outputs.items(), 1):
                write_lines(folder / f"hop-{number}-{variety}.txt", lines)
            return {"in": len(sources), "out": write_lines(folder / "output.txt", outputs[hops[-1].direction.target])}

        needed = [self.models[hop.model] / part for hop in hops for part in ("ctranslate2", "subwords", "model.json")]
        identity = [hops, self.text, self.settings, sources, references]
        return self.cache.stage("decode", name, identity, [self.casing, *needed], build).folder

    def score(self, name: str, decoded: Path, language: str) -> dict[str, Any]:
        references = sorted(decoded.glob("reference-*.txt"), key=lambda path: (len(path.name), path.name))
        inputs = [decoded / "source.txt", decoded / "output.txt", *references]

        def build(folder: Path) -> Counts:
            sources, outputs, *reference_sets = (list(read_lines(path)) for path in inputs)
            write_json(folder / "scores.json", score(sources, outputs, reference_sets, language))
            return {"in": len(outputs), "out": len(outputs)}

        scores: dict[str, Any] = read_json(
            self.cache.stage("score", name, language, inputs, build).folder / "scores.json"
        )
        return scores
