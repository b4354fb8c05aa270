"""Whether training goes through torch.compile, which needs a C compiler and Python's headers."""

import logging
from functools import cache

import torch

from data_prep.io.errors import UserError
from nmt_simplify.engines.settings import EngineSettings, TrainSettings

log = logging.getLogger(__name__)

_BATCHES_THAT_REPAY_COMPILING = 20_000
_REMEDY = "It needs a C compiler and Python.h (on Debian and Ubuntu: apt install g++ python3-dev)."


def compiles(engine: EngineSettings, train: TrainSettings, device: torch.device) -> bool:
    """Return whether to compile. If compiling fails here, that is an error only where the user asked for it."""
    if engine.compile is None:
        long_enough = train.steps * train.accumulate >= _BATCHES_THAT_REPAY_COMPILING
        suits = long_enough and device.type == "cuda" and torch.cuda.get_device_capability(device) >= (8, 0)
        return suits and _works_or_warns(device)
    if engine.compile and (fault := compile_fault(device)):
        raise UserError(f"torch.compile fails here ({fault}). {_REMEDY} Or set engine.compile=false.")
    return engine.compile


@cache
def compile_fault(device: torch.device) -> str | None:
    """Return why a small function cannot be compiled and run on the device, or None if it can."""

    def trial(numbers: torch.Tensor) -> torch.Tensor:
        return numbers.sin() + 1

    try:
        with torch._dynamo.config.patch(suppress_errors=False):
            torch.compile(trial)(torch.ones(8, device=device))
    except (RuntimeError, OSError) as error:
        return str(error).strip().partition("\n")[0]
    return None


@cache
def _works_or_warns(device: torch.device) -> bool:
    if fault := compile_fault(device):
        log.warning("torch.compile fails here (%s), so training does without it, and is slower. %s", fault, _REMEDY)
    return fault is None
