"""Where runs are made: in this process, side by side, under torchrun, or through a launcher."""

import os
from collections.abc import Sequence
from functools import partial

from data_prep.io.errors import UserError
from data_prep.io.workers import spread
from nmt_simplify.experiment.launcher import launch
from nmt_simplify.experiment.run import run
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.table import system_of


def run_all(configs: Sequence[Config], launcher: Sequence[str], jobs: int = 1) -> bool:
    """Make the runs, and return whether this process is the one to report on them. Under torchrun only one is."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        if launcher or jobs > 1 or not all(map(_suits_torchrun, configs)):
            raise UserError("torchrun serves a neural system with engine=native, workers=1, no launcher and no --jobs.")
        return _run_in_process_group(configs)
    if launcher:
        launch(run, configs, launcher)
    else:
        spread([partial(run, config) for config in configs], jobs)
    return True


def _suits_torchrun(config: Config) -> bool:
    system = system_of(config)
    if config.workers > 1 or not isinstance(system, NeuralSystem):
        return False
    return all(recipe.engine.kind.torchrun or recipe.frozen for recipe in system.recipes().values())


def _run_in_process_group(configs: Sequence[Config]) -> bool:
    from nmt_simplify.engines.native import process_group
    from nmt_simplify.engines.native.learner import follow

    with process_group.joined(configs[0].engine):
        if process_group.rank() > 0:
            follow()
            return False
        for config in configs:
            run(config)
    return True
