"""The command `gpu-check`."""

from argparse import Namespace

from nmt_simplify.commands.terminal import write_out
from nmt_simplify.config import load_configs
from nmt_simplify.pipeline.gpu_check import check_machine


def gpu_check(arguments: Namespace) -> None:
    (config,) = load_configs(["profile=thesis", "engine.device=cuda", *arguments.overrides])
    for finding in check_machine(config):
        write_out(finding)
