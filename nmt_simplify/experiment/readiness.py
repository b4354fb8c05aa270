"""Says at the start what would otherwise show only after hours."""

import logging
import math
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.io.errors import UserError
from data_prep.io.progress import duration
from data_prep.rarity import has_frequencies
from nmt_simplify.engines.decoding_device import decoding_device
from nmt_simplify.engines.engine import build_learner, engine_named
from nmt_simplify.engines.hub import load_config
from nmt_simplify.engines.opennmt.word_vectors import vector_width
from nmt_simplify.engines.settings import DecodeSettings, Recipe
from nmt_simplify.engines.task import Job
from nmt_simplify.experiment.stages.sources import Sources
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.neural import NeuralSystem

log = logging.getLogger(__name__)

_TRIAL_TOKENS = 512
_FRAME = 32  # room for a prompt and controls


def check_hardware(system: NeuralSystem) -> None:
    """Try each device that the run will use, and say what the lack of one will cost."""
    config, recipes, models = system.config, system.recipes().values(), len(system.plan().models)
    idle_card_faults = {engine_named(recipe.engine.name).check_device(recipe) for recipe in recipes}
    for fault in filter(None, idle_card_faults):
        if config.needs_gpu and config.until not in ("sources", "clean"):
            raise UserError(f"{fault} This profile takes days without a GPU. To run it anyway, set engine.device=cpu.")
        log.warning("%s Training runs on the CPU.", fault)
    decoding_device(config.decode.device)
    if not config.needs_gpu or engine_named(config.engine.name).uses_gpu(config.engine):
        return
    if any(recipe.engine.kind.pretrained for recipe in recipes):
        log.warning("No GPU is in use, and this profile's fine-tuning is sized for one.")
    else:
        log.warning(
            "No GPU is in use. On this CPU, training %d model(s) for up to %s steps would take about %s, after "
            "the downloads and selection. The profiles `open` (under an hour) and `demo` (minutes) are sized for "
            "a CPU: press Ctrl-C and try `make %s PROFILE=open`, or `make demo`.",
            models,
            f"{config.train.steps:,}",
            duration(models * config.train.steps * _seconds_per_step(config)),
            config.system.name,
        )


def check_word_frequencies(config: Config) -> None:
    """Refuse the rarity token for a language without word frequencies."""
    for language in config.data.varieties.values() if "rarity" in config.control.features else ():
        if not has_frequencies(language):
            raise UserError(f"wordfreq has no list for {language!r}. Set control.features=[length,edit].")


def check_pretrained(recipe: Recipe, decode: DecodeSettings) -> Recipe:
    """Refuse a pretrained model that cannot serve, and return the recipe with a local model's absolute path."""
    if not recipe.engine.kind.pretrained:
        return recipe
    folder = Path(recipe.engine.model).expanduser()
    name = str(folder.absolute()) if folder.is_dir() else recipe.engine.model
    positions = getattr(load_config(name), "max_position_embeddings", math.inf)
    if max(recipe.train.max_length + _FRAME, decode.max_length) > positions:
        raise UserError(f"{name} has only {positions} positions. Lower train.max_length and decode.max_length.")
    return replace(recipe, engine=replace(recipe.engine, model=name))


def locate_word_vectors(recipe: Recipe, sources: Sources) -> Recipe:
    """Check the recipe's word vectors, and return it with their real paths."""
    files = [str(sources.file("model.word_vectors", name)) for name in recipe.model.word_vectors]
    model = replace(recipe.model, word_vectors=files)
    vector_width(model)
    return replace(recipe, model=model)


def _seconds_per_step(config: Config) -> float:
    """Timed on one small batch, and scaled up."""
    from nmt_simplify.engines.speed import made_up_task, time_steps

    train, model = config.train, replace(config.model, word_vectors=[])
    small = replace(train, batch_tokens=_TRIAL_TOKENS, accumulate=1)
    with TemporaryDirectory() as name:
        task = made_up_task(config.subword.size, train.max_length, folder := Path(name))
        learner = build_learner(Job(task, folder, model, small, config.engine, config.seed), folder)
        learner.update(1)  # this also allocates
        return time_steps(learner, range(2, 3))[0] * train.batch_tokens * train.accumulate / _TRIAL_TOKENS
