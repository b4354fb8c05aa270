"""The command `run`."""

from argparse import Namespace

from data_prep.io.errors import UserError
from nmt_simplify.commands.scored_output import write_page
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.config import load_configs
from nmt_simplify.experiment.dispatch import run_all
from nmt_simplify.experiment.launcher import split_overrides
from nmt_simplify.experiment.run import beside_earlier_runs
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.thesis_tables import thesis_text


def main(arguments: Namespace) -> None:
    """Make one run or a sweep, and print the tables."""
    overrides, launcher = split_overrides(arguments.overrides)
    configs = load_configs(overrides, arguments.multirun)
    if arguments.jobs < 1:
        raise UserError(f"--jobs is {arguments.jobs}; it must be 1 or more.")
    if not any(override.lstrip("+").startswith("run_dir=") for override in overrides):
        configs = list(map(beside_earlier_runs, configs))
    if not run_all(configs, launcher, arguments.jobs):
        return
    if scored := [config.run_dir for config in configs if config.until == "score"]:
        findings = Findings(scored, configs[0].score)
        write_out(thesis_text(findings))
        if arguments.report:
            write_page(findings, arguments.report)
