"""From the splits to a system's models: what each one learns from, and what it starts from."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.errors import UserError
from data_prep.mixing import simplification_pairs
from data_prep.pairs import read_pairs, write_pairs
from data_prep.workers import cores
from nmt_simplify.config import Config
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Bitext, Direction, Task
from nmt_simplify.pipeline.augment import Augmenter
from nmt_simplify.pipeline.cache import Cache, Counts, Result, funnel
from nmt_simplify.pipeline.clean import PAIRS
from nmt_simplify.pipeline.models import bitexts, controls_stage, subword_stage, tokenizer_stage, train_stage
from nmt_simplify.pipeline.split import split_file
from nmt_simplify.systems.plan import Plan
from nmt_simplify.systems.remedies import mixture

_BYTES_THAT_REPAY_WORKERS = 20_000_000


class Training:
    """A plain model is one without the remedies that change training. It is shared by all runs that add some."""

    def __init__(
        self, config: Config, plan: Plan, recipes: dict[str, Recipe], data: DataSettings, splits: Path, cache: Cache
    ) -> None:
        self._config, self._plan, self._recipes = config, plan, recipes
        self._data, self._splits, self._cache = data, splits, cache

    @cached_property
    def tasks(self) -> dict[str, Task]:
        texts = {name: self._training_text(name) for name in self._plan.models}
        vocabularies = self._vocabularies(
            {name: self._own(name, "train") if self._goes_on(name) else train for name, train in texts.items()}
        )
        return {name: self._task(name, train, vocabularies[name]) for name, train in texts.items()}

    def models(self) -> dict[str, Result]:
        jobs = []
        for name, task in self.tasks.items():
            recipe, start = self._recipes[name], None
            if self._goes_on(name):
                train = replace(recipe.train, steps=recipe.train.further_steps, patience=None)
                recipe, start = replace(recipe, train=train), self._plain_models[name].folder / "model.safetensors"
            jobs.append(partial(train_stage, task=task, recipe=recipe, seed=self._config.seed, start_from=start))
        return dict(zip(self.tasks, self._cache.spread(jobs, self._config.workers), strict=True))

    def _training_text(self, name: str) -> list[Bitext]:
        if self._recipes[name].as_it_is:
            return self._own(name, "train")
        train, config = list(self._mixed(name)), self._config
        if config.augment.active:
            text, augment = config.clean.text, config.augment
            train += Augmenter(self._cache, self._data, self._splits, text, augment, self._teacher).bitexts()
        return train

    def _task(self, name: str, train: list[Bitext], vocabulary: Path) -> Task:
        config, recipe = self._config, self._recipes[name]
        if recipe.as_it_is:
            return Task(name, train, self._own(name, "dev"), vocabulary, self._plan.tag_position)
        task = Task(name, train, self._own(name, "dev"), vocabulary, self._plan.tag_position, config.control.features)
        if recipe.engine.name == "pretrained":
            return task
        if task.controls:
            task = replace(task, vocabulary=controls_stage(self._cache, name, vocabulary, task.controls))
        dropout = config.subword.dropout
        return replace(task, subword_dropout=dropout, samples=config.subword.samples) if dropout else task

    def _mixed(self, name: str) -> Iterator[Bitext]:
        for corpus, direction, reverse, weight in mixture(self._plan.models[name], self._data, self._config.mix):
            bitext = Bitext(direction, split_file(self._splits, corpus, "train"), reverse, weight)
            yield self._filtered(corpus, bitext) if direction.within_language and self._config.filter.active else bitext

    def _filtered(self, corpus: str, bitext: Bitext) -> Bitext:
        """Only training pairs are filtered, so that dev and test scores stay comparable."""

        def build(folder: Path) -> Counts:
            dropped: Counter[str] = Counter()
            pairs = read_pairs(bitext.path)
            if not (kept := write_pairs(folder / PAIRS, simplification_pairs(pairs, self._config.filter, dropped))):
                raise UserError(f"The `filter` settings leave nothing of data.corpora.{corpus}. Loosen them.")
            return funnel(kept, dropped)

        kept = self._cache.stage("filter", corpus, self._config.filter, [bitext.path], build)
        return replace(bitext, path=kept.folder / PAIRS)

    def _teacher(self, direction: Direction) -> Path:
        """A pretrained model that `hops` names for the direction, or else the plain zero-shot model."""
        if (recipe := self._recipes.get(direction.name)) is None:
            return self._plain_models["zeroshot"].folder
        task = Task(direction.name, [], [], self._vocabulary(direction.name, []), None)
        return train_stage(self._cache, task, recipe, self._config.seed).folder

    @cached_property
    def _plain_models(self) -> dict[str, Result]:
        names = [name for name in self._plan.models if self._goes_on(name) or name == "zeroshot"]
        tasks = {name: replace(self._plain_task(name), name=f"{name}, plain") for name in names}
        seed = self._config.seed
        jobs = [partial(train_stage, task=task, recipe=self._recipes[name], seed=seed) for name, task in tasks.items()]
        return dict(zip(tasks, self._cache.spread(jobs, self._config.workers), strict=True))

    def _plain_task(self, name: str) -> Task:
        train = self._own(name, "train")
        return Task(name, train, self._own(name, "dev"), self._vocabulary(name, train), self._plan.tag_position)

    def _vocabulary(self, name: str, train: list[Bitext]) -> Path:
        return self._vocabulary_job(name, train)(self._cache)

    def _vocabularies(self, texts: dict[str, list[Bitext]]) -> dict[str, Path]:
        """Each model's vocabulary. Learning one uses a single core, so large ones are learned side by side."""
        size = sum(bitext.path.stat().st_size for train in texts.values() for bitext in train)
        jobs = [self._vocabulary_job(name, train) for name, train in texts.items()]
        # A process each, even with fewer cores: three on two cores end sooner together than two and then one.
        workers = len(jobs) if size >= _BYTES_THAT_REPAY_WORKERS and cores() > 1 else 1
        return dict(zip(texts, self._cache.spread(jobs, workers), strict=True))

    def _vocabulary_job(self, name: str, train: list[Bitext]) -> Callable[[Cache], Path]:
        if (engine := self._recipes[name].engine).name == "pretrained":
            # The zero-shot model reads each corpus both ways; any other is named after its two varieties.
            varieties = [one.source for _, one in self._plan.models[name]] if name == "zeroshot" else name.split("-")
            languages = sorted({self._data.varieties[one] for one in varieties})
            return partial(tokenizer_stage, model=name, engine=engine, languages=languages)
        tagged = self._plan.tag_position is not None
        return partial(subword_stage, model=name, train=train, tagged=tagged, settings=self._config.subword)

    def _own(self, name: str, split: str) -> list[Bitext]:
        return bitexts(self._plan.models[name], self._data, self._splits, split)

    def _goes_on(self, name: str) -> bool:
        return self._recipes[name].train.further_steps > 0 and not self._recipes[name].as_it_is
