"""The decode and score stages, for the system's test sets and for each model's own test split."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from data_prep.files import read_json, write_json
from data_prep.text import TextSettings
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.faithfulness.checks import RULES_VERSION
from nmt_simplify.metrics.scoring import OUTPUT, summary
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.pipeline.cache import Cache, Counts
from nmt_simplify.pipeline.outputs import Outputs, read_outputs, write_outputs
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.plan import Hop


@dataclass(frozen=True)
class Evaluator:
    cache: Cache
    models: dict[str, Path]
    casing: Path
    text: TextSettings
    settings: DecodeSettings
    scoring: ScoreSettings

    def decode(self, name: str, hops: Sequence[Hop], sources: list[str], references: list[list[str]]) -> Path:
        """A folder of line-aligned files: the source, the references, each hop's output and the final one."""

        def build(folder: Path) -> Counts:
            outputs = Chain(hops, self.models, self.casing, self.text, self.settings).trace(sources)
            write_outputs(folder, Outputs(sources, references, outputs, outputs[hops[-1].direction.target]))
            return {"in": len(sources), "out": len(sources)}

        needed = [self.models[hop.model] / part for hop in hops for part in ("ctranslate2", "subwords", "model.json")]
        identity = [hops, self.text, self.settings, sources, references]
        return self.cache.stage("decode", name, identity, [self.casing, *needed], build).folder

    def score(self, name: str, decoded: Path, source_lang: str, lang: str) -> dict[str, Any]:
        texts = read_outputs(decoded)

        def build(folder: Path) -> Counts:
            systems = {OUTPUT: texts.outputs}
            comparison = Comparison(texts.sources, systems, texts.references, lang, self.scoring, source_lang)
            write_json(folder / "scores.json", summary(comparison))
            return {"in": len(texts.outputs), "out": len(texts.outputs)}

        identity = [source_lang, lang, self.scoring, RULES_VERSION, texts.sources, texts.outputs, texts.references]
        scores: dict[str, Any] = read_json(self.cache.stage("score", name, identity, [], build).folder / "scores.json")
        return scores
