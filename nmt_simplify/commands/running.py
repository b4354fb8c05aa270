"""The command `run`: in this process, under torchrun, or through a launcher."""

import os
from argparse import Namespace
from collections.abc import Sequence

from data_prep.errors import UserError
from nmt_simplify.commands.scoring import write_page
from nmt_simplify.commands.terminal import write_out
from nmt_simplify.config import Config, load_configs
from nmt_simplify.launcher import launch, split_overrides
from nmt_simplify.pipeline.run import run as run_one
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.thesis_tables import thesis_text


def run(arguments: Namespace) -> None:
    overrides, launcher = split_overrides(arguments.overrides)
    configs = load_configs(overrides, arguments.multirun)
    if "TORCHELASTIC_RUN_ID" in os.environ:
        if not _run_as_team(configs, bool(launcher)):
            return
    elif launcher:
        launch(run_one, configs, launcher)
    else:
        for config in configs:
            run_one(config)
    if scored := [config.run_dir for config in configs if config.until == "score"]:
        findings = Findings(scored, configs[0].score)
        write_out(thesis_text(findings))
        if arguments.report:
            write_page(findings, arguments.report)


def _run_as_team(configs: Sequence[Config], launched: bool) -> bool:
    """Returns whether this is the process that ran the pipeline."""
    from nmt_simplify.engines.native import team
    from nmt_simplify.engines.native.learner import follow

    if launched or any(
        one.engine.name != "native" or one.workers > 1 or one.system.name == "lexical" for one in configs
    ):
        raise UserError("torchrun serves a neural system with engine=native, workers=1 and no launcher. Leave it out.")
    with team.joined(configs[0].engine):
        if team.rank() > 0:
            follow()
            return False
        for config in configs:
            run_one(config)
    return True
