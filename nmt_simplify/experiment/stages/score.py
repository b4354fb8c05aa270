"""The stage that scores outputs, for the system's test sets and for each model's own test split."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from data_prep.corpora import DataSettings
from data_prep.io.files import read_json, write_json
from nmt_simplify.checks.rules.check import RULES_VERSION
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.metrics.comparison import Comparison
from nmt_simplify.metrics.scoring import OUTPUT, summary
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.runs.outputs import read_outputs
from nmt_simplify.steps.seq2seq import Hop
from nmt_simplify.systems.system import System


def score_stage(
    cache: Cache, name: str, decoded: Path, languages: tuple[str, str], settings: ScoreSettings
) -> dict[str, Any]:
    """Return the scores of a folder of outputs, beside those of the baselines."""
    texts, (source_lang, lang) = read_outputs(decoded), languages

    def build(folder: Path) -> Counts:
        comparison = Comparison(texts.sources, {OUTPUT: texts.outputs}, texts.references, lang, settings, source_lang)
        write_json(folder / "scores.json", summary(comparison))
        return {"in": len(texts.outputs), "out": len(texts.outputs)}

    identity = [source_lang, lang, settings, RULES_VERSION, texts.sources, texts.outputs, texts.references]
    scores: dict[str, Any] = read_json(cache.stage("score", name, identity, [], build).folder / "scores.json")
    return scores


def store_scores(cache: Cache, folder: RunFolder, system: System, data: DataSettings, splits: dict[str, Hop]) -> None:
    """Score the run's outputs: on its test and dev sets, and each model's on its own test split."""
    config = system.config

    def score(name: str, source: str, target: str) -> dict[str, Any]:
        languages = data.varieties[source], data.varieties[target]
        refused = read_outputs(folder.outputs(name)).refused
        guard = {"refused": 100 * sum(refused) / len(refused)} if refused else {}
        return score_stage(cache, name, folder.outputs(name), languages, config.score) | guard

    scores: dict[str, Any] = {"system": config.system.name, "note": config.note, "zero_shot": system.zero_shot}
    for group, sets in ("test_sets", data.test_sets), ("dev_sets", data.dev_sets):
        scores[group] = {
            name: {"label": source.label} | score(name, data.route[0], data.route[-1]) for name, source in sets.items()
        }
    scores["splits"] = {
        name: asdict(hop) | score(name, hop.direction.source, hop.direction.target) for name, hop in splits.items()
    }
    # The first test set's scores also stand at the top, in the form that `score --json` gives.
    folder.write(folder.scores, next(iter(scores["test_sets"].values()), {}) | scores)
