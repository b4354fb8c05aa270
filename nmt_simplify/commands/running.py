"""The commands `run` and `study`: in this process, under torchrun, or through a launcher."""

import logging
import os
import shlex
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import write_lines
from data_prep.workers import spread
from nmt_simplify.commands.scoring import write_page
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.config import Config, load_configs
from nmt_simplify.launcher import launch, split_overrides
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.pipeline.finished import open_runs
from nmt_simplify.pipeline.run import beside_earlier_runs
from nmt_simplify.pipeline.run import run as run_one
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.study_table import study_table
from nmt_simplify.report.table import write_tables
from nmt_simplify.report.thesis_tables import thesis_text
from nmt_simplify.study import read_study

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    overrides, launcher = split_overrides(arguments.overrides)
    configs = load_configs(overrides, arguments.multirun)
    if arguments.jobs < 1:
        raise UserError(f"--jobs is {arguments.jobs}; it must be 1 or more.")
    if not any(override.lstrip("+").startswith("run_dir=") for override in overrides):
        configs = list(map(beside_earlier_runs, configs))
    if not _run_all(configs, launcher, arguments.jobs):
        return
    if scored := [config.run_dir for config in configs if config.until == "score"]:
        findings = Findings(scored, configs[0].score)
        write_out(thesis_text(findings))
        if arguments.report:
            write_page(findings, arguments.report)


def study(arguments: Namespace) -> None:
    overrides, launcher = split_overrides(arguments.overrides)
    planned = read_study(arguments.file, arguments.seeds, arguments.only)
    rows = planned.runs(overrides)
    configs = {config.run_dir: config for by_seed in rows.values() for config in by_seed}
    if not _run_all(list(configs.values()), launcher):
        return
    finished = dict(zip(configs, open_runs(list(configs)), strict=True))
    runs = {row: [finished[config.run_dir] for config in by_seed] for row, by_seed in rows.items()}
    score = next(iter(configs.values())).score
    table = study_table(planned.title, runs, Resampler(score.resamples, score.seed))
    commands = [
        f"# {' '.join(row.split())}\nnmt-simplify run -m {shlex.join(planned.overrides(row, overrides))}"
        for row in rows
    ]
    write_tables([table], folder := arguments.out or Path("runs/studies") / arguments.file.stem)
    write_lines(folder / "commands.sh", commands)
    write_out(table.markdown())
    log.info("The table, and the command that rebuilds each row, are in %s", folder)


def _run_all(configs: Sequence[Config], launcher: Sequence[str], jobs: int = 1) -> bool:
    """Returns whether this is the process that reports."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        return _run_as_team(configs, bool(launcher) or jobs > 1)
    if launcher:
        launch(run_one, configs, launcher)
    else:
        spread([partial(run_one, config) for config in configs], jobs)
    return True


def _all_native(config: Config) -> bool:
    return all(recipe.engine.name == "native" or recipe.as_it_is for recipe in config.recipes().values())


def _run_as_team(configs: Sequence[Config], launched: bool) -> bool:
    """Returns whether this is the process that ran the pipeline."""
    from nmt_simplify.engines.native import team
    from nmt_simplify.engines.native.learner import follow

    if launched or any(one.workers > 1 or one.system.name == "lexical" or not _all_native(one) for one in configs):
        raise UserError("torchrun serves a neural system with engine=native, workers=1, no launcher and no --jobs.")
    with team.joined(configs[0].engine):
        if team.rank() > 0:
            follow()
            return False
        for config in configs:
            run_one(config)
    return True
