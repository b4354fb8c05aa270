"""One run with a fault, for a process of its own."""

import io
import resource
import signal
import sys
import time
from contextlib import redirect_stderr

from nmt_simplify.cli import main
from nmt_simplify.experiment import run
from nmt_simplify.settings.schema import STAGES


def run_here(answer, overrides, kill_in=None, after=0, largest_file=None):
    """Sends the exit status, the standard error, and each stage's seconds."""
    seconds = {}

    def timed(stages):
        def stages_or_death(*arguments):
            remaining = stages(*arguments)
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

    run._stages = timed(run._stages)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.stdout = io.TextIOWrapper(io.BytesIO())
    with redirect_stderr(errors := io.StringIO()):
        status = main(["run", *overrides])
    answer.send((status, errors.getvalue(), seconds))
