"""The stages of a pivot or a zero-shot system."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.selection.encoders import load_embedding_model, release_embedding_model
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.experiment.cache import Cache, Result
from nmt_simplify.experiment.every_run import check_metrics, decode_sets, describe_run, store_system
from nmt_simplify.experiment.readiness import (
    check_hardware,
    check_pretrained,
    check_word_frequencies,
    locate_word_vectors,
)
from nmt_simplify.experiment.stages.casing import casing_stage
from nmt_simplify.experiment.stages.clean import PAIRS, clean_stage
from nmt_simplify.experiment.stages.control_search import search_stage
from nmt_simplify.experiment.stages.decode import decode_stage
from nmt_simplify.experiment.stages.score import store_scores
from nmt_simplify.experiment.stages.select import SIMILARITIES, select_stage
from nmt_simplify.experiment.stages.sources import Sources, read_test_set
from nmt_simplify.experiment.stages.split import bitexts, split_stage
from nmt_simplify.experiment.stages.subtitles import subtitles_stage
from nmt_simplify.experiment.training import Training
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.settings.schema import Config
from nmt_simplify.steps.seq2seq import Hop, Seq2SeqSpec, lone_step, simplifying_hop
from nmt_simplify.steps.spec import StepSpec
from nmt_simplify.systems.chain import ChainSpec, unguarded
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.plan import Plan


def neural_stages(system: NeuralSystem, folder: RunFolder, cache: Cache) -> Iterator[str]:
    """Prepare the corpora, train the models and score them. Yields each stage's name once that stage is done."""
    config, plan = system.config, system.plan()
    data, recipes = _check_inputs(system, folder, cache)
    yield "sources"

    cleaned = {name: clean_stage(cache, name, data, config.clean) for name in data.corpora}
    casing = casing_stage(cache, data)
    yield "clean"

    selected = {name: _select(name, corpus, data, config, folder, cache) for name, corpus in cleaned.items()}
    release_embedding_model()
    yield "select"

    splits = split_stage(cache, data, selected, config.split).folder
    folder.store(splits, folder.path / "data")
    yield "split"

    training = Training(config, plan, recipes, data, splits, cache)
    tasks = training.prepare_tasks()
    for name, task in tasks.items():
        folder.store(task.vocabulary, folder.model(name) / "subwords")
    yield "subword"

    for name, model in training.train_models(tasks).items():
        folder.store(model, folder.model(name))
    folder.store(casing, folder.casing)
    chain = store_system(system, _trained_steps(system, data, folder, cache), folder, cache)
    yield "train"

    decode_sets(chain, data, folder, cache)
    own_splits = _decode_own_splits(chain, plan, data, splits, folder, cache)
    yield "decode"

    store_scores(cache, folder, system, data, own_splits)
    yield "score"


def _check_inputs(system: NeuralSystem, folder: RunFolder, cache: Cache) -> tuple[DataSettings, dict[str, Recipe]]:
    """Try all that the run will need. Returns the data settings and the recipes, with a real path for every file."""
    config = system.config
    check_hardware(system)
    check_word_frequencies(config)
    check_metrics(system)
    needs_seeds = config.select.uses_similarity and any(corpus.select_on for corpus in config.data.corpora.values())
    if needs_seeds and config.select.encoder == "sbert":
        load_embedding_model(config.select.model)
    sources = Sources(config.data, cache)
    data = sources.for_augmenting(sources.check(needs_seeds), config.augment)
    recipes = {
        name: check_pretrained(locate_word_vectors(recipe, sources), config.decode)
        for name, recipe in system.recipes().items()
    }
    describe_run(system, sources, folder)
    return data, recipes


def _select(name: str, cleaned: Result, data: DataSettings, config: Config, folder: RunFolder, cache: Cache) -> Path:
    """The corpus's pairs after selection and the cleaning of subtitles."""
    selected = select_stage(cache, name, data, cleaned, config.select, config.clean.text, config.workers)
    if (similarities := selected.folder / SIMILARITIES).exists():
        folder.store(similarities, folder.similarities(name))
    return subtitles_stage(cache, name, data.corpora[name], selected, config.clean).folder / PAIRS


def _trained_steps(system: NeuralSystem, data: DataSettings, folder: RunFolder, cache: Cache) -> Sequence[StepSpec]:
    """A step for each hop. The one that simplifies gets the control values that suit the first dev set."""
    config, hops = system.config, system.plan().hops
    steps = [Seq2SeqSpec.for_hop(hop, config.clean.text, config.decode) for hop in hops]
    if config.control.features:
        steered = hops.index(simplifying_hop(hops))
        dev = read_test_set(next(iter(data.dev_sets.values()))) if data.dev_sets else ([], [])
        chain = ChainSpec(system.input_language, list(steps), config.guard)
        steps[steered] = replace(
            steps[steered], controls=search_stage(cache, chain, steered, folder, config.control, dev)
        )
    return steps


def _decode_own_splits(
    chain: ChainSpec, plan: Plan, data: DataSettings, splits: Path, folder: RunFolder, cache: Cache
) -> dict[str, Hop]:
    """Run each model alone on the test split of each of its corpora. Returns the hop behind each of those outputs."""
    hops = {}
    for model, corpora in plan.models.items():
        for (corpus, direction), bitext in zip(corpora, bitexts(corpora, data, splits, "test"), strict=True):
            name, hop = f"{corpus}.{direction.name}", Hop(model, direction)
            alone = unguarded(lone_step(chain.steps, hop), direction.source_language)
            sources, references = bitext.sides()
            folder.store(decode_stage(cache, name, alone, folder, (sources, [references])), folder.outputs(name))
            hops[name] = hop
    return hops
