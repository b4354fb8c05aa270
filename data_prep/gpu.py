"""Whether torch can use this machine's NVIDIA card, and if not, what to do about it."""

import gc
import os
import subprocess
import sys
import warnings
from functools import cache
from typing import NamedTuple

_REINSTALL = "make install TORCH_INDEX=https://download.pytorch.org/whl/cu126"
_LEAST_DRIVER = {"12": 525, "13": 580}  # by the major version of CUDA


class Card(NamedTuple):
    """A GPU as its driver describes it."""

    name: str
    driver: str


@cache
def installed_cards() -> list[Card]:
    """Return the cards that the driver knows, whether or not torch can use them.

    There are none if the user hid them.
    """
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return []
    query = ["nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"]
    try:
        listing = subprocess.run(query, capture_output=True, text=True, check=True, timeout=60).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    return [Card(*line.rsplit(", ", 1)) for line in listing.splitlines() if ", " in line]


@cache
def gpu_fault() -> str | None:
    """Return why torch cannot use a card that is there, with the remedy. None if it can, or if there is no card."""
    import torch

    with warnings.catch_warnings(action="ignore"):  # torch's own warnings name no remedy for this project
        if torch.cuda.is_available():
            return _kernel_fault()
    if not (cards := installed_cards()):
        return None
    (name, driver), cuda = cards[0], torch.version.cuda
    if cuda is None:
        return f"torch {torch.__version__} is built without CUDA, so it cannot use the {name}. Run `{_REINSTALL}`."
    least = _LEAST_DRIVER.get(cuda.partition(".")[0], 0)
    if int(driver.partition(".")[0]) < least:
        return (
            f"torch is built for CUDA {cuda}, which needs driver {least}, but the {name} has driver {driver}. "
            f"Update the driver, or take a torch for an older CUDA with `{_REINSTALL}`."
        )
    return f"torch cannot reach the {name} (driver {driver}). Check CUDA_VISIBLE_DEVICES, and that this job has a GPU."


def gpu_works() -> bool:
    """Return whether torch has a card on which a kernel has run."""
    import torch

    return gpu_fault() is None and torch.cuda.is_available()


def release_gpu_memory() -> None:
    """Give the memory that torch holds in reserve back to the card, for another library or process to use."""
    torch = sys.modules.get("torch")
    if torch is not None and torch.cuda.is_initialized():
        gc.collect()
        torch.cuda.empty_cache()


def _kernel_fault() -> str | None:
    """torch calls a card available even if it was built without kernels for it."""
    import torch

    try:
        ones = torch.ones(8, 8, device="cuda")
        (ones @ ones).sum().item()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        if "no kernel image" not in cause:
            return f"torch cannot run on the GPU ({cause}). See with nvidia-smi whether another process holds it."
        major, minor = torch.cuda.get_device_capability()
        return (
            f"torch {torch.__version__} has no kernels for the {torch.cuda.get_device_name()} (compute capability "
            f"{major}.{minor}). Take a build that has: for a card before 7.5, `{_REINSTALL}`."
        )
    return None
