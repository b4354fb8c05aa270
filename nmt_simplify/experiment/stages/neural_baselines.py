"""The supervised baselines of Sakakini et al. (2020), trained anew in each fold and with each seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

from data_prep.casing import learn_casing
from data_prep.folds import Fold
from data_prep.io.files import write_json
from data_prep.pairs import Pair, write_pairs
from data_prep.text import TextSettings, normalise
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Bitext, Direction, Task
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.decode import decode_stage
from nmt_simplify.experiment.stages.subword import subword_stage
from nmt_simplify.experiment.stages.train import train_stage
from nmt_simplify.runs.outputs import read_outputs
from nmt_simplify.settings.schema import NeuralBaselines
from nmt_simplify.steps.seq2seq import Hop, Seq2SeqSpec
from nmt_simplify.steps.spec import LooseFiles
from nmt_simplify.systems.chain import unguarded

_NAMES = {"lstm": "Seq2Seq with attention", "pointer": "Pointer-generator", "transformer": "Transformer"}
_TEXT = TextSettings(lowercase=True, strip_punctuation=False)


@dataclass(frozen=True)
class Baselines:
    """Trains and runs the supervised baselines on the folds of one test set."""

    name: str
    direction: Direction
    sources: list[str]
    references: list[list[str]]
    folds: Sequence[Fold]
    settings: NeuralBaselines

    def outputs(self, cache: Cache, recipe: Recipe, first_seed: int, workers: int) -> dict[str, list[list[str]]]:
        """Return, for each kind of model and each seed, every sentence's output from the fold that held it out."""
        seeds = range(first_seed, first_seed + self.settings.seeds)
        runs = list(product(self.settings.kinds, seeds, range(len(self.folds))))
        jobs = [
            partial(self._run, recipe=replace(recipe, model=replace(recipe.model, kind=kind)), seed=seed, fold=fold)
            for kind, seed, fold in runs
        ]
        outputs = {kind: {seed: list(self.sources) for seed in seeds} for kind in self.settings.kinds}
        for (kind, seed, fold), texts in zip(runs, cache.spread(jobs, workers), strict=True):
            for place, text in zip(self.folds[fold].test, texts, strict=True):
                outputs[kind][seed][place] = text
        return {_NAMES[kind]: list(by_seed.values()) for kind, by_seed in outputs.items()}

    def _run(self, cache: Cache, recipe: Recipe, seed: int, fold: int) -> list[str]:
        subject = f"{self.name}, fold {fold + 1}"
        data = self._fold_stage(cache, subject, self.folds[fold])
        train, dev = ([Bitext(self.direction, data / name)] for name in ("train.tsv", "dev.tsv"))
        vocabulary = subword_stage(cache, subject, train, False, self.settings.subword)
        name = f"{subject}, {recipe.model.kind}, seed {seed}"
        model = train_stage(cache, Task(name, train, dev, vocabulary, None), recipe, seed)
        store = LooseFiles({"model": model.folder}, data / "casing.json")
        step = Seq2SeqSpec.for_hop(Hop("model", self.direction), _TEXT, self.settings.decode)
        tested = [self.sources[place] for place in self.folds[fold].test]
        decoded = decode_stage(cache, name, unguarded(step, self.direction.source_language), store, (tested, []))
        return read_outputs(decoded).outputs

    def _fold_stage(self, cache: Cache, subject: str, fold: Fold) -> Path:
        language = self.direction.source_language
        rows = {
            split: [(self.sources[place], references[place]) for place in places for references in self.references]
            for split, places in (("train", fold.train), ("dev", fold.tune))
        }

        def build(folder: Path) -> Counts:
            for split, pairs in rows.items():
                sides = ([normalise(side, language, _TEXT) for side in pair] for pair in pairs)
                write_pairs(folder / f"{split}.tsv", (Pair(source, target, "") for source, target in sides))
            usual = learn_casing(side for pair in rows["train"] for side in pair)
            write_json(folder / "casing.json", {language: usual})
            return {"out": len(rows["train"])}

        return cache.stage("fold", subject, [language, rows], [], build).folder
