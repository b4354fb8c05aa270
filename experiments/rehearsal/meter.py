"""Measures the time, memory and disk of each stage of the runs in this process and its workers."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SAMPLING_SECONDS = 0.25


@dataclass
class Cost:
    """What one kind of stage took, over all its subjects."""

    seconds: float = 0.0
    peak_memory: int = 0
    disk: int = 0  # what it leaves in the cache


class Meter(logging.Handler):
    """Charges a stage with all that happened since the stage before it ended, so that no time goes uncounted."""

    def __init__(self) -> None:
        super().__init__()
        self.costs: dict[str, Cost] = {}
        self._since, self._peak = time.monotonic(), 0

    def emit(self, record: logging.LogRecord) -> None:
        if stage := getattr(record, "finished_stage", None):
            self.sample()
            cost, now = self.costs.setdefault(stage, Cost()), time.monotonic()
            cost.seconds += now - self._since
            cost.peak_memory = max(cost.peak_memory, self._peak)
            self._since, self._peak = now, 0

    def sample(self) -> None:
        resident = 0
        for process in psutil.Process(), *psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                resident += process.memory_info().rss
        self._peak = max(self._peak, resident)


@contextmanager
def measuring() -> Iterator[Meter]:
    """Yields a meter that follows the stages which end inside the block."""
    meter, done = Meter(), threading.Event()

    def keep_sampling() -> None:
        while not done.wait(_SAMPLING_SECONDS):
            meter.sample()

    threading.Thread(target=keep_sampling, daemon=True).start()
    logging.getLogger().addHandler(meter)
    try:
        yield meter
    finally:
        logging.getLogger().removeHandler(meter)
        done.set()


def disk_use(folder: Path) -> int:
    """The bytes of all files under the folder."""
    return sum(Path(parent, name).stat().st_size for parent, _, names in os.walk(folder) for name in names)
