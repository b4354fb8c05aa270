"""One run with a fault, for a process of its own."""

import io
import resource
import signal
import sys
import time
from contextlib import redirect_stderr

from nmt_simplify.cli import main
from nmt_simplify.config import STAGES
from nmt_simplify.pipeline.lexical_run import LexicalExperiment
from nmt_simplify.pipeline.run import _NeuralExperiment


def run_here(answer, overrides, kill_in=None, after=0, largest_file=None):
    """Sends the exit status, the standard error, and each stage's seconds."""
    seconds = {}

    def timed(stages):
        def stages_or_death(experiment):
            remaining = stages(experiment)
            for stage in STAGES:
                if stage == kill_in:
                    signal.setitimer(signal.ITIMER_REAL, after)  # unhandled, it ends a process as SIGKILL does
                start = time.monotonic()
                done = next(remaining)
                if stage == kill_in:
                    signal.raise_signal(signal.SIGALRM)
                seconds[stage] = time.monotonic() - start
                yield done

        return stages_or_death

    for experiment in _NeuralExperiment, LexicalExperiment:
        experiment.stages = timed(experiment.stages)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.stdout = io.TextIOWrapper(io.BytesIO())
    with redirect_stderr(errors := io.StringIO()):
        status = main(["run", *overrides])
    answer.send((status, errors.getvalue(), seconds))
