"""From the splits to a system's models: what each one learns from, and what it starts from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.io.workers import cores
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Bitext, Direction, Task
from nmt_simplify.experiment.cache import Cache, Result
from nmt_simplify.experiment.stages.augment import Augmenter, taught_directions
from nmt_simplify.experiment.stages.filter import filter_stage
from nmt_simplify.experiment.stages.split import bitexts, split_file
from nmt_simplify.experiment.stages.subword import controls_stage, subword_stage, tokenizer_stage
from nmt_simplify.experiment.stages.train import train_stage
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.mixture import mixture
from nmt_simplify.systems.plan import Plan

_BYTES_THAT_REPAY_WORKERS = 20_000_000


@dataclass(frozen=True)
class Training:
    """Makes the models of one plan. It keeps no state of its own: every result comes from the cache.

    A plain model is one without the remedies that change training. All runs that add remedies to it share it.
    """

    config: Config
    plan: Plan
    recipes: dict[str, Recipe]
    data: DataSettings
    splits: Path
    cache: Cache

    def prepare_tasks(self) -> dict[str, Task]:
        """Return each model's text and vocabulary. If synthetic pairs need teachers, this trains those first."""
        texts = {name: self._training_text(name) for name in self.plan.models}
        # A model that continues from the plain one must keep the plain one's vocabulary.
        vocabularies = self._learn_vocabularies(
            {name: self._own(name, "train") if self._continues(name) else train for name, train in texts.items()}
        )
        return {name: self._task(name, train, vocabularies[name]) for name, train in texts.items()}

    def train_models(self, tasks: dict[str, Task]) -> dict[str, Path]:
        """Train a model on each task, and return their folders."""
        plain = self._train_plain_models([name for name in tasks if self._continues(name)])
        jobs: dict[str, Callable[[Cache], Result]] = {}
        for name, task in tasks.items():
            recipe, start = self.recipes[name], None
            if name in plain:
                train = replace(recipe.train, steps=recipe.train.further_steps, patience=None)
                recipe, start = replace(recipe, train=train), plain[name] / "model.safetensors"
            jobs[name] = partial(train_stage, task=task, recipe=recipe, seed=self.config.seed, start_from=start)
        return self._run_side_by_side(jobs)

    def _training_text(self, name: str) -> list[Bitext]:
        if self.recipes[name].frozen:
            return self._own(name, "train")
        train, config = list(self._mixed(name)), self.config
        if config.augment.active:
            teachers = self._train_teachers(name, taught_directions(self.data, config.augment))
            train += Augmenter(
                self.cache, self.data, self.splits, config.clean.text, config.augment, teachers
            ).bitexts()
        return train

    def _task(self, name: str, train: list[Bitext], vocabulary: Path) -> Task:
        config, recipe = self.config, self.recipes[name]
        task = Task(name, train, self._own(name, "dev"), vocabulary, self.plan.tag_position)
        if recipe.frozen:
            return task
        task = replace(task, controls=config.control.features)
        if recipe.engine.kind.pretrained:
            return task
        if task.controls:
            task = replace(task, vocabulary=controls_stage(self.cache, name, vocabulary, task.controls))
        dropout = config.subword.dropout
        return replace(task, subword_dropout=dropout, samples=config.subword.samples) if dropout else task

    def _mixed(self, name: str) -> Iterator[Bitext]:
        for corpus, direction, reverse, weight in mixture(self.plan.models[name], self.data, self.config.mix):
            pairs = split_file(self.splits, corpus, "train")
            # Only training pairs are filtered, so that dev and test scores stay comparable.
            if direction.within_language and self.config.filter.active:
                pairs = filter_stage(self.cache, corpus, pairs, self.config.filter)
            yield Bitext(direction, pairs, reverse, weight)

    def _train_teachers(self, student: str, directions: Sequence[Direction]) -> dict[Direction, Path]:
        """For each direction, the pretrained model that `hops` names, or else the student's own plain model."""
        teachers = {}
        for direction in (direction for direction in directions if direction.name in self.recipes):
            vocabulary = self._vocabulary_job(direction.name, [], [direction])(self.cache)
            task, recipe = Task(direction.name, [], [], vocabulary, None), self.recipes[direction.name]
            teachers[direction] = train_stage(self.cache, task, recipe, self.config.seed).folder
        if without_teacher := [direction for direction in directions if direction not in teachers]:
            teachers |= dict.fromkeys(without_teacher, self._train_plain_models([student])[student])
        return teachers

    def _train_plain_models(self, names: Sequence[str]) -> dict[str, Path]:
        jobs: dict[str, Callable[[Cache], Result]] = {}
        for name in names:
            train = self._own(name, "train")
            vocabulary = self._vocabulary_job(name, train, self.plan.directions(name))(self.cache)
            task = Task(f"{name}, plain", train, self._own(name, "dev"), vocabulary, self.plan.tag_position)
            jobs[name] = partial(train_stage, task=task, recipe=self.recipes[name], seed=self.config.seed)
        return self._run_side_by_side(jobs)

    def _run_side_by_side(self, jobs: dict[str, Callable[[Cache], Result]]) -> dict[str, Path]:
        results = self.cache.spread(list(jobs.values()), self.config.workers)
        return {name: result.folder for name, result in zip(jobs, results, strict=True)}

    def _learn_vocabularies(self, texts: dict[str, list[Bitext]]) -> dict[str, Path]:
        """Learning a vocabulary uses a single core, so large ones are learned side by side."""
        size = sum(bitext.path.stat().st_size for train in texts.values() for bitext in train)
        jobs = [self._vocabulary_job(name, train, self.plan.directions(name)) for name, train in texts.items()]
        # A process each, even with fewer cores: three on two cores end sooner together than two and then one.
        workers = len(jobs) if size >= _BYTES_THAT_REPAY_WORKERS and cores() > 1 else 1
        return dict(zip(texts, self.cache.spread(jobs, workers), strict=True))

    def _vocabulary_job(
        self, name: str, train: list[Bitext], directions: Sequence[Direction]
    ) -> Callable[[Cache], Path]:
        if (engine := self.recipes[name].engine).kind.pretrained:
            languages = sorted({code for one in directions for code in (one.source_language, one.target_language)})
            return partial(tokenizer_stage, model=name, engine=engine, languages=languages)
        tagged = self.plan.tag_position is not None
        return partial(subword_stage, model=name, train=train, tagged=tagged, settings=self.config.subword)

    def _own(self, name: str, split: str) -> list[Bitext]:
        return bitexts(self.plan.models[name], self.data, self.splits, split)

    def _continues(self, name: str) -> bool:
        """Whether the model starts from the plain one, and trains for `further_steps` with the remedies."""
        return self.recipes[name].train.further_steps > 0 and not self.recipes[name].frozen
