"""The command `gpu-check`."""

from argparse import Namespace

from nmt_simplify.commands.terminal import write_out
from nmt_simplify.config import load_configs
from nmt_simplify.experiment.gpu_check import check_machine


def main(arguments: Namespace) -> None:
    """Try this machine, and print each finding as it comes."""
    (config,) = load_configs(["profile=thesis", "engine.device=cuda", *arguments.overrides])
    for finding in check_machine(config):
        write_out(finding)
