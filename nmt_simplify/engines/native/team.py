"""Data-parallel training under torchrun. Process 0 runs the pipeline; the others only share in its updates."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import torch
from torch import Tensor, distributed

from nmt_simplify.engines.settings import EngineSettings

# The others wait through downloads, selection and validation.
_PATIENCE = timedelta(days=30)


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def size() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


@contextmanager
def joined(engine: EngineSettings) -> Iterator[None]:
    """Orders go through gloo, so that waiting for one holds no GPU. After an error, torchrun ends the others."""
    on_gpus = engine.device != "cpu" and torch.cuda.is_available()
    if on_gpus:
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    distributed.init_process_group("cpu:gloo,cuda:nccl" if on_gpus else "gloo", timeout=_PATIENCE)
    if rank() > 0:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # process 0 needs the others to finish its step
    try:
        yield
    except KeyboardInterrupt:
        order()
        raise
    order()
    distributed.destroy_process_group()


def order(*message: Any) -> None:
    """From process 0: have the others do the same. An empty order dismisses them."""
    if size() > 1 and rank() == 0:
        distributed.broadcast_object_list([message], src=0, device=torch.device("cpu"))


def orders() -> Iterator[tuple[Any, ...]]:
    while True:
        received: list[Any] = [None]
        distributed.broadcast_object_list(received, src=0, device=torch.device("cpu"))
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
