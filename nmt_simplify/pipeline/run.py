"""One experiment: the stages in order, up to `until`."""

import logging
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain, count
from pathlib import Path

from data_prep.files import needing_room
from data_prep.selection.encoders import load_embedding_model, release_embedding_model
from nmt_simplify.config import Config
from nmt_simplify.metrics.measures import build_metrics
from nmt_simplify.pipeline.cache import Cache
from nmt_simplify.pipeline.clean import PAIRS, casing_stage, clean_stage, subtitles_stage
from nmt_simplify.pipeline.control_search import search_stage
from nmt_simplify.pipeline.evaluate import Evaluator, store_scores
from nmt_simplify.pipeline.lexical_run import LexicalExperiment
from nmt_simplify.pipeline.models import bitexts
from nmt_simplify.pipeline.readiness import (
    check_hardware,
    check_pretrained,
    check_word_frequencies,
    locate_word_vectors,
)
from nmt_simplify.pipeline.run_folder import RunFolder
from nmt_simplify.pipeline.select import SIMILARITIES, select_stage
from nmt_simplify.pipeline.sources import Sources, read_test_set
from nmt_simplify.pipeline.split import split_stage
from nmt_simplify.pipeline.training import Training
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.plan import Hop

log = logging.getLogger(__name__)


def run(config: Config) -> RunFolder:
    folder = RunFolder(Path(config.run_dir).expanduser())
    cache = Cache(Path(config.cache_dir).expanduser(), folder.path)
    with needing_room(folder.path), folder.writing():
        log.info("run %s", folder.path)
        experiment = LexicalExperiment if config.system.name == "lexical" else _NeuralExperiment
        for stage in experiment(config, folder, cache).stages():
            if not folder.scores.exists() or stage == "score":  # a finished run keeps its full counts
                folder.write(folder.counts, {"stages": cache.used})
            if stage == config.until:
                break
        log.info("run %s: done up to %s", folder.path, config.until)
    return folder


def beside_earlier_runs(config: Config) -> Config:
    """Number the run's folder if it holds a system that was trained with other settings.

    That happens when a profile has changed since. The earlier run then neither blocks this one nor is overwritten.
    """
    names = chain([config.run_dir], (f"{config.run_dir}-{number}" for number in count(2)))
    free = next(name for name in names if not RunFolder(Path(name)).changed_settings(config.in_effect()))
    if free != config.run_dir:
        log.info("%s holds a system that was trained with other settings, so this run is %s", config.run_dir, free)
    return replace(config, run_dir=free)


class _NeuralExperiment:
    """Each method yields a stage's name once that stage is done."""

    def __init__(self, config: Config, folder: RunFolder, cache: Cache) -> None:
        self._config, self._folder, self._cache = config, folder, cache
        self._plan = config.plan()

    def stages(self) -> Iterator[str]:
        yield from self._check_sources()
        yield from self._prepare_data()
        yield from self._train()
        yield from self._evaluate()

    def _check_sources(self) -> Iterator[str]:
        config = self._config
        check_hardware(config, len(self._plan.models))
        check_word_frequencies(config)
        language = config.data.varieties[config.data.route[-1]]
        build_metrics(language, language, config.score)  # finds a missing model or Java now
        compares = config.select.uses_similarity and any(corpus.select_on for corpus in config.data.corpora.values())
        if compares and config.select.encoder == "sbert":
            load_embedding_model(config.select.model)
        sources = Sources(config.data, self._cache)
        self._data = sources.check(needs_seeds=compares)
        self._data = sources.for_augmenting(self._data, config.augment)
        self._recipes = {
            name: check_pretrained(locate_word_vectors(recipe, sources), config.decode)
            for name, recipe in config.recipes().items()
        }
        self._folder.describe(config.in_effect(), sources.checksums)
        yield "sources"

    def _prepare_data(self) -> Iterator[str]:
        config, cache, data, folder = self._config, self._cache, self._data, self._folder
        corpora = {name: clean_stage(cache, name, data, config.clean) for name in data.corpora}
        self._casing = casing_stage(cache, data)
        yield "clean"
        for name, corpus in data.corpora.items():
            selected = select_stage(cache, name, data, corpora[name], config.select, config.clean.text, config.workers)
            if (similarities := selected.folder / SIMILARITIES).exists():
                folder.store(similarities, folder.similarities(name))
            corpora[name] = subtitles_stage(cache, name, corpus, selected, config.clean)
        release_embedding_model()
        yield "select"
        paths = {name: pairs.folder / PAIRS for name, pairs in corpora.items()}
        self._splits = split_stage(cache, data, paths, config.split)
        folder.store(self._splits.folder, folder.path / "data")
        yield "split"

    def _train(self) -> Iterator[str]:
        config, data, folder = self._config, self._data, self._folder
        training = Training(config, self._plan, self._recipes, data, self._splits.folder, self._cache)
        for name, task in training.tasks.items():
            folder.store(task.vocabulary, folder.model(name) / "subwords")
        yield "subword"
        models = {name: model.folder for name, model in training.models().items()}
        for name, model in models.items():
            folder.store(model, folder.model(name))
        folder.store(self._casing, folder.casing)
        self._evaluator = Evaluator(self._cache, models, self._casing)
        system = NeuralSystem(self._plan.hops, config.clean.text, config.decode, {}, config.guard, config.system.then)
        if config.control.features:
            dev = read_test_set(next(iter(data.dev_sets.values()))) if data.dev_sets else ([], [])
            system = replace(system, controls=search_stage(self._evaluator, system, config.control, dev))
        folder.write(folder.system, asdict(system))
        self._system = system
        yield "train"

    def _evaluate(self) -> Iterator[str]:
        config, data, folder = self._config, self._data, self._folder
        decoded = {
            name: self._evaluator.decode(name, self._system, *read_test_set(source))
            for name, source in (data.test_sets | data.dev_sets).items()
        }
        own_splits = {}
        for model, corpora in self._plan.models.items():
            for (corpus, direction), bitext in zip(
                corpora, bitexts(corpora, data, self._splits.folder, "test"), strict=True
            ):
                name, (sources, references) = f"{corpus}.{direction.name}", bitext.sides()
                own_splits[name] = hop = Hop(model, direction)
                decoded[name] = self._evaluator.decode(name, self._system.only(hop), sources, [references])
        for name, outputs in decoded.items():
            folder.store(outputs, folder.outputs(name))
        yield "decode"

        store_scores(self._cache, folder, config, data, own_splits)
        yield "score"
