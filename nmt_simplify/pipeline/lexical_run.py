"""A run of `system=lexical`."""

import logging
import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from data_prep.corpora import Source
from data_prep.errors import UserError
from data_prep.files import write_lines
from data_prep.folds import make_folds
from nmt_simplify.config import Config
from nmt_simplify.engines.task import Direction
from nmt_simplify.lexical.babel_fish import BabelFish
from nmt_simplify.lexical.concept_baseline import ConceptBaseline, read_metamap
from nmt_simplify.lexical.crossval import CrossValidation
from nmt_simplify.lexical.stored import describe
from nmt_simplify.metrics.faithfulness.checks import RULES_VERSION
from nmt_simplify.metrics.measures import build_metrics
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.pipeline.cache import Cache, Counts
from nmt_simplify.pipeline.evaluate import store_scores
from nmt_simplify.pipeline.lexical_model import LexicalModel, locate_resources
from nmt_simplify.pipeline.neural_baselines import Baselines
from nmt_simplify.pipeline.outputs import write_traces
from nmt_simplify.pipeline.readiness import locate_word_vectors, uses_gpu
from nmt_simplify.pipeline.run_folder import CROSSVAL_FINDINGS, LEXICAL, RunFolder
from nmt_simplify.pipeline.sources import Sources, read_subsets, read_test_set
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.steps import LexicalStep

log = logging.getLogger(__name__)


class LexicalExperiment:
    def __init__(self, config: Config, folder: RunFolder, cache: Cache) -> None:
        self._config, self._folder, self._cache = config, folder, cache

    def stages(self) -> Iterator[str]:
        """Yields a stage's name once that stage is done."""
        config, folder, cache = self._config, self._folder, self._cache
        build_metrics(config.lexical.lang, config.lexical.lang, config.score)  # finds a missing model or Java now
        if neural := config.crossval.neural:
            uses_gpu(neural.engine)
        sources = Sources(config.data, cache)
        data, resources = sources.check(needs_seeds=False), locate_resources(config.lexical, sources)
        metamap = {name: sources.file(f"crossval.metamap.{name}", one) for name, one in config.crossval.metamap.items()}
        for name, path in metamap.items():
            read_metamap(path, read_test_set(data.test_sets[name])[0])
        if neural:
            self._recipe = locate_word_vectors(neural, sources)
        folder.describe(config.in_effect(), sources.checksums)
        yield from ("sources", "clean", "select", "split", "subword")  # the last four are for parallel corpora

        sets = data.test_sets | data.dev_sets
        self._model = LexicalModel(cache, resources, config.babelfish, list(sets.values()))
        system = self._model.tuned(data.dev_sets)
        log.info("threshold %d, k %d, r %g", system.tuned.threshold, system.tuned.k, system.tuned.r)
        for name, part in self._model.folders.items():
            folder.store(part, folder.model(LEXICAL) / name)
        folder.write(folder.system, {LEXICAL: describe(system), "guard": asdict(config.guard)})
        yield "train"

        for name, source in sets.items():
            folder.store(self._rewrite(name, source, system), folder.outputs(name))
        yield "decode"

        for name, source in data.test_sets.items() if config.crossval.folds else ():
            if findings := self._cross_validate(name, source, metamap.get(name)):
                folder.store(findings, folder.crossval(name))
        store_scores(cache, folder, config, data, splits={})
        yield "score"

    def _rewrite(self, name: str, source: Source, system: BabelFish) -> Path:
        sources, references = read_test_set(source)
        variety, guard = self._config.data.route[-1], self._config.guard
        chain = Chain([LexicalStep(system, variety)], system.resources.lang, guard)
        build = partial(write_traces, chain=chain, sources=sources, references=references)

        identity = [self._model.identity, system.tuned, variety, guard, RULES_VERSION, sources, references]
        return self._cache.stage("rewrite", name, identity, list(self._model.folders.values()), build).folder

    def _cross_validate(self, name: str, source: Source, metamap: Path | None) -> Path | None:
        config, resources = self._config, self._model.resources
        sources, references = read_test_set(source)
        subsets = read_subsets(source) if source.subset else []
        try:
            folds = make_folds(sources, config.crossval.folds, config.crossval.tuning_share, config.seed)
        except UserError as error:
            log.warning("The test set %s is not cross-validated: %s", name, error)
            return None
        resampler = Resampler(config.score.resamples, config.score.seed)
        supervised = {}
        if config.crossval.neural:
            direction = Direction(config.data.route[0], config.data.route[-1], config.lexical.lang, config.lexical.lang)
            baselines = Baselines(name, direction, sources, references, folds, config.crossval.neural)
            supervised = baselines.outputs(self._cache, self._recipe, config.seed, config.workers)

        def build(folder: Path) -> Counts:
            concepts = ConceptBaseline(resources, sources, metamap)
            study = CrossValidation(resources, concepts, supervised, sources, references, folds)
            self._folder.write(folder / CROSSVAL_FINDINGS, study.findings(subsets, resampler) | {"folds": folds})
            for system, runs in study.outputs.items():
                for seed, outputs in enumerate(runs, config.seed):
                    label = f"{system} seed {seed}" if system in supervised else system
                    write_lines(folder / (re.sub(r"\W+", "-", label.lower()) + ".txt"), outputs)
            return {"in": len(sources)}

        identity = [self._model.identity, sources, references, subsets, folds, resampler, supervised]
        inputs = [*self._model.folders.values(), *filter(None, [metamap])]
        return self._cache.stage("crossval", name, identity, inputs, build).folder
