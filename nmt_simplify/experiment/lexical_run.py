"""The stages of Dr. Babel Fish."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from data_prep.corpora import DataSettings
from nmt_simplify.engines.engine import engine_named
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.every_run import CORPUS_STAGES, check_metrics, decode_sets, describe_run, store_system
from nmt_simplify.experiment.readiness import locate_word_vectors
from nmt_simplify.experiment.stages.crossval import crossval_stage
from nmt_simplify.experiment.stages.language_model import language_stage
from nmt_simplify.experiment.stages.lexicon import lexicon_stage
from nmt_simplify.experiment.stages.score import store_scores
from nmt_simplify.experiment.stages.sources import Sources, read_test_set
from nmt_simplify.experiment.stages.tune import BuiltResources, tune_stage
from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.concept_baseline import read_metamap
from nmt_simplify.lexical.lexicons.lexicon import Layer, Stack
from nmt_simplify.lexical.lexicons.uts import api_key
from nmt_simplify.lexical.patient_language import load_language
from nmt_simplify.lexical.settings import LexicalSettings, Method
from nmt_simplify.lexical.stored import LANGUAGE_MODEL, contested_words, describe, lexicon_folder, open_layer
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.settings.schema import Config
from nmt_simplify.steps.lexical import LEXICAL, TrainedLexicalSpec
from nmt_simplify.systems.lexical import Lexical

log = logging.getLogger(__name__)


def lexical_stages(system: Lexical, folder: RunFolder, cache: Cache) -> Iterator[str]:
    """Build, tune and cross-validate a lexical model. Yields each stage's name once that stage is done."""
    config = system.config
    check_metrics(system)
    sources = Sources(config.data, cache)
    baseline_recipe = _check_neural_baselines(config, sources)
    data = sources.check(needs_seeds=False)
    settings, metamap = _locate_resources(config.lexical, sources), _locate_metamap(config, data, sources)
    describe_run(system, sources, folder)
    yield from ("sources", *CORPUS_STAGES)

    built = _build_resources(cache, settings, config.babelfish, data)
    tuned = tune_stage(cache, built, data.dev_sets, settings.tune_on)
    log.info("threshold %d, k %d, r %g", tuned.threshold, tuned.k, tuned.r)
    for name, part in built.folders.items():
        folder.store(part, folder.model(LEXICAL) / name)
    step = TrainedLexicalSpec(LEXICAL, settings.lang, describe(BabelFish(built.resources, tuned)))
    chain = store_system(system, [step], folder, cache)
    yield "train"

    # A run names its outputs after the variety, as those of a neural hop are.
    named_after_variety = replace(chain, steps=[replace(step, name=data.route[-1]), *chain.steps[1:]])
    decode_sets(named_after_variety, data, folder, cache, stage="rewrite")
    yield "decode"

    for name, source in data.test_sets.items() if config.crossval.folds else ():
        if findings := crossval_stage(cache, name, source, built, config, baseline_recipe, metamap.get(name)):
            folder.store(findings, folder.crossval(name))
    store_scores(cache, folder, system, data, splits={})
    yield "score"


def _check_neural_baselines(config: Config, sources: Sources) -> Recipe | None:
    if not (recipe := config.crossval.neural):
        return None
    engine_named(recipe.engine.name).uses_gpu(recipe.engine)  # refuses an engine that is not installed
    return locate_word_vectors(recipe, sources)


def _locate_resources(settings: LexicalSettings, sources: Sources) -> LexicalSettings:
    """The settings with a real path for every file, and only the stack's lexicons."""
    lexicons = {name: settings.lexicons[name] for name in settings.stack}
    for name, lexicon in lexicons.items():
        if lexicon.kind == "uts":
            api_key()
        else:
            path = sources.file(f"lexical.lexicons.{name}", lexicon.file, or_folder=lexicon.kind == "table")
            lexicons[name] = replace(lexicon, file=str(path))
    return replace(
        settings,
        lexicons=lexicons,
        corpus=sources.group("lexical.corpus", settings.corpus, width=1),
        drugs=str(sources.file("lexical.drugs", settings.drugs)),
        arpa=settings.arpa and str(sources.file("lexical.arpa", settings.arpa)),
    )


def _locate_metamap(config: Config, data: DataSettings, sources: Sources) -> dict[str, Path]:
    """MetaMap's output for each test set that has one. It is read now, to find a file that does not match its set."""
    paths = {name: sources.file(f"crossval.metamap.{name}", file) for name, file in config.crossval.metamap.items()}
    for name, path in paths.items():
        read_metamap(path, read_test_set(data.test_sets[name])[0])
    return paths


def _build_resources(cache: Cache, settings: LexicalSettings, method: Method, data: DataSettings) -> BuiltResources:
    folders: dict[str, Path] = {}
    layers: list[Layer] = []
    for place, (name, source) in enumerate(settings.lexicons.items()):
        stored = Path()  # the UTS service has no files
        if source.kind != "uts":
            stored = folders[lexicon_folder(place)] = lexicon_stage(cache, name, source, settings.lang)
        layers.append(open_layer(stored, source, settings.lang, method, [layer.kind for layer in layers]))
    held_out = list((data.test_sets | data.dev_sets).values())
    folders[LANGUAGE_MODEL] = language_stage(cache, settings, method, sorted(contested_words(layers)), held_out)
    language = load_language(folders[LANGUAGE_MODEL])
    return BuiltResources(Resources(settings.lang, language, Stack(layers), method), folders)
