"""Data-parallel training under torchrun. Process 0 runs the pipeline; the others only share in its updates."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import torch
from torch import Tensor, distributed

from data_prep.gpu import gpu_works
from data_prep.io.errors import UserError
from nmt_simplify.engines.settings import EngineSettings

# The others wait through downloads, selection and validation.
_PATIENCE = timedelta(days=30)


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def size() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


@contextmanager
def joined(engine: EngineSettings) -> Iterator[None]:
    """Join torchrun's process group.

    Orders go through gloo, so that waiting for one holds no GPU. The others end when process 0 does.
    """
    on_gpus = _takes_a_gpu(engine)
    distributed.init_process_group("cpu:gloo,cuda:nccl" if on_gpus else "gloo", timeout=_PATIENCE)
    if rank() > 0:
        # torchrun hands a signal to every process, and process 0 needs the others to finish its step.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    elif os.environ.get("OMP_NUM_THREADS") == "1" and int(os.environ["LOCAL_WORLD_SIZE"]) > 1:
        # torchrun's default. torch has read it by now; decoding and the data stages run while the others wait.
        del os.environ["OMP_NUM_THREADS"]
    try:
        yield
    except KeyboardInterrupt:
        order()
        raise
    order()
    distributed.destroy_process_group()


def _takes_a_gpu(engine: EngineSettings) -> bool:
    if engine.device == "cpu" or not torch.cuda.is_available():
        return False
    if (processes := int(os.environ["LOCAL_WORLD_SIZE"])) > (cards := torch.cuda.device_count()):
        raise UserError(f"torchrun started {processes} processes for {cards} GPU(s). Set --nproc-per-node={cards}.")
    with suppress(RuntimeError):  # the run's first check names the fault of a card that cannot be used
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    return gpu_works()


def order(*message: Any) -> None:
    """From process 0, have the other processes make the same call. An empty order dismisses them."""
    if size() > 1 and rank() == 0:
        distributed.broadcast_object_list([message], src=0, device=torch.device("cpu"))


def orders() -> Iterator[tuple[Any, ...]]:
    while True:
        received: list[Any] = [None]
        try:
            distributed.broadcast_object_list(received, src=0, device=torch.device("cpu"))
        except RuntimeError as error:  # process 0 has ended, and has said why
            raise SystemExit(1) from error
        if not received[0]:
            return
        yield received[0]


def add_up(parameters: Iterable[Tensor], surprisal: Tensor) -> Tensor:
    """Sum the processes' gradients and surprisals, in one exchange."""
    if size() == 1:
        return surprisal
    parameters = list(parameters)
    gradients = [torch.zeros_like(one) if one.grad is None else one.grad for one in parameters]
    flat = torch.cat([*(gradient.flatten() for gradient in gradients), surprisal.view(1)])
    distributed.all_reduce(flat)
    for parameter, summed in zip(parameters, flat[:-1].split([one.numel() for one in parameters]), strict=True):
        parameter.grad = summed.view_as(parameter)
    return flat[-1]
