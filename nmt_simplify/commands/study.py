"""The command `study`."""

import logging
import shlex
from argparse import Namespace
from pathlib import Path

from data_prep.io.files import write_lines
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.experiment.dispatch import run_all
from nmt_simplify.experiment.launcher import split_overrides
from nmt_simplify.experiment.study import read_study
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.report.study_table import study_table
from nmt_simplify.report.table import write_tables
from nmt_simplify.runs.finished import open_runs

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    """Make every run of a study, and write its table."""
    overrides, launcher = split_overrides(arguments.overrides)
    planned = read_study(arguments.file, arguments.seeds, arguments.only)
    rows = planned.runs(overrides)
    configs = {config.run_dir: config for by_seed in rows.values() for config in by_seed}
    if not run_all(list(configs.values()), launcher):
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
