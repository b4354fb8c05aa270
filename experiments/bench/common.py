"""What the benchmarks share: the real text, the peers' programs, and how a result is printed."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from data_prep.corpora import DataSettings
from data_prep.io.errors import UserError
from data_prep.io.workers import cores
from nmt_simplify.config import load_configs
from nmt_simplify.engines.task import Direction
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.sources import Sources
from nmt_simplify.settings.schema import Config

TATOEBA = Direction("EN", "NL", "en", "nl")


def settings(*overrides: str) -> Config:
    """The command line's overrides come last, so `make bench-train ARGS=engine.device=cpu` works."""
    return load_configs([*overrides, *sys.argv[1:]])[0]


def real_data(config: Config) -> DataSettings:
    return Sources(config.data, Cache(Path(config.cache_dir))).check(needs_seeds=True)


def output_of(*command: object) -> str:
    """Run a program with OpenMP's own way of waiting, as its users would."""
    environment = {name: value for name, value in os.environ.items() if name != "GOMP_SPINCOUNT"}
    words = list(map(str, command))
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment)
    if done.returncode:
        raise UserError(f"The peer failed:\n{done.stdout[-2000:]}")
    return done.stdout


def in_turn(contenders: dict[str, Callable[[], float]], unit: str, rounds: int) -> list[float]:
    """Each contender's median rate. They alternate, so that a slow spell of the machine hits all."""
    rates: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(int(os.environ.get("ROUNDS", rounds))):
        for name, measure in contenders.items():
            rates[name].append(measure())
    for name, measured in rates.items():
        print(f"{name}: {median(measured):,.0f} {unit} ({_listed(measured)})", flush=True)
    return [median(measured) for measured in rates.values()]


def afresh(work: Callable[..., Any], *arguments: object) -> tuple[float, Any, float]:
    """The work's seconds, its result and its peak memory in GB, in a process of its own."""
    # Forked from a new process, since a spawned one would inherit this one's peak memory.
    with ProcessPoolExecutor(1, get_context("forkserver")) as process:
        return process.submit(_measured, work, *arguments).result()


def conclude(own: float, peer: float) -> None:
    print(f"hardware: {hardware()}\nratio={own / peer:.2f}")


def hardware() -> str:
    import torch

    about = Path("/proc/cpuinfo").read_text().splitlines() if Path("/proc/cpuinfo").exists() else []
    processor = next((line.partition(": ")[2] for line in about if line.startswith("model name")), platform.machine())
    card = torch.cuda.get_device_name() if torch.cuda.is_available() else "no GPU"
    return f"{cores()} cores of {processor}, {card}"


def _measured(work: Callable[..., Any], *arguments: object) -> tuple[float, Any, float]:
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def _listed(rates: Sequence[float]) -> str:
    return " / ".join(f"{rate:,.0f}" for rate in rates)
