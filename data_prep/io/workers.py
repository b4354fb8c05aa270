"""Spreads independent jobs over processes, each with a GPU and a share of the cores."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from logging.handlers import QueueHandler, QueueListener
from multiprocessing import get_context
from typing import Any, TypeVar

from data_prep.gpu import installed_cards
from data_prep.io.errors import UserError

T = TypeVar("T")

_SPINS_BEFORE_SLEEPING = 1000


def cores() -> int:
    """Return how many threads this process may keep busy."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("OMP_NUM_THREADS") or available)


def wait_without_spinning() -> None:
    """Have torch's idle threads go to sleep soon. This must be called before torch is imported.

    By default they spin for milliseconds. On a shared machine that takes the core from the thread they wait for.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", str(_SPINS_BEFORE_SLEEPING))


def spread(jobs: Sequence[Callable[[], T]], workers: int) -> list[T]:
    """Return the jobs' results, in order. The first error stops them all. With one worker, they run in this process."""
    if (workers := min(workers, len(jobs))) <= 1:
        return [job() for job in jobs]
    context = get_context("spawn")  # CUDA does not survive a fork
    environments, records, (lifeline, held_end) = context.SimpleQueue(), context.Queue(), context.Pipe(duplex=False)
    for environment in worker_environments(workers, _visible_gpus()):
        environments.put(environment)
    listener = QueueListener(records, logging.getLogger())  # type: ignore[arg-type]
    listener.start()
    level = logging.getLogger(__name__).getEffectiveLevel()
    with ProcessPoolExecutor(workers, context, _start, (environments, records, level, lifeline)) as pool:
        try:
            futures = [pool.submit(job) for job in jobs]
            for future in as_completed(futures):
                future.result()
            pool.shutdown()
        except BrokenProcessPool as error:
            raise UserError("A worker was killed, perhaps for want of memory. Lower `workers` or --jobs.") from error
        finally:
            listener.stop()
            held_end.close()
    return [future.result() for future in futures]


def worker_environments(workers: int, gpus: Sequence[str]) -> list[dict[str, str]]:
    threads = {"OMP_NUM_THREADS": str(max(1, cores() // workers))}
    return [threads | ({"CUDA_VISIBLE_DEVICES": gpus[one % len(gpus)]} if gpus else {}) for one in range(workers)]


def _visible_gpus() -> list[str]:
    if not installed_cards():
        return []  # without the seconds that importing torch takes
    import torch

    count, listed = torch.cuda.device_count(), os.environ.get("CUDA_VISIBLE_DEVICES")
    return listed.split(",")[:count] if listed else list(map(str, range(count)))


def _start(environments: Any, records: Any, level: int, lifeline: Any) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os.kill(os.getpid(), signal.SIGTERM)  # training first saves a checkpoint

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C goes through the parent
    os.environ.update(environments.get())
    logging.getLogger().addHandler(QueueHandler(records))
    for package in "data_prep", "nmt_simplify":
        logging.getLogger(package).setLevel(level)
    threading.Thread(target=end_with_parent, daemon=True).start()
