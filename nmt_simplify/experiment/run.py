"""Runs one experiment: the system's stages in order, up to `until`."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from data_prep.io.files import needing_room
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.custom_run import custom_stages
from nmt_simplify.experiment.lexical_run import lexical_stages
from nmt_simplify.experiment.neural_run import neural_stages
from nmt_simplify.runs.folder import RunFolder
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.lexical import Lexical
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.system import System
from nmt_simplify.systems.table import system_of

log = logging.getLogger(__name__)


def run(config: Config) -> RunFolder:
    """Make the run that the settings describe, or go on with it, and return its folder."""
    folder = RunFolder(Path(config.run_dir).expanduser())
    cache = Cache(Path(config.cache_dir).expanduser(), folder.path)
    with needing_room(folder.path), folder.writing():
        log.info("run %s", folder.path)
        for stage in _stages(system_of(config), folder, cache):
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
    settings = system_of(config).settings_in_effect()
    names = chain([config.run_dir], (f"{config.run_dir}-{number}" for number in count(2)))
    free = next(name for name in names if not RunFolder(Path(name)).changed_settings(settings))
    if free != config.run_dir:
        log.info("%s holds a system that was trained with other settings, so this run is %s", config.run_dir, free)
    return replace(config, run_dir=free)


def _stages(system: System, folder: RunFolder, cache: Cache) -> Iterator[str]:
    """Yields each stage's name once that stage is done, so that the caller can stop after any of them."""
    if isinstance(system, NeuralSystem):
        return neural_stages(system, folder, cache)
    if isinstance(system, Lexical):
        return lexical_stages(system, folder, cache)
    return custom_stages(system, folder, cache)
