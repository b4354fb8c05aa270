"""The GPU's training step without a GPU: on torch's meta device, with any mixing of devices refused."""

from types import SimpleNamespace

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from nmt_simplify.engines import hardware
from nmt_simplify.engines.native import batches
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.speed import made_up_task
from nmt_simplify.engines.task import Job

META = torch.device("meta")
COPIES = (torch.ops.aten.copy_.default, torch.ops.aten._to_copy.default)


class MixedDevices(Exception):
    pass


class OneDevice(TorchDispatchMode):
    """Refuses what CUDA does: an operation on tensors of two devices, unless it is a copy or the CPU's is a scalar."""

    def __init__(self):
        super().__init__()
        self.checked = 0

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, torch.Tensor)]
        devices = {tensor.device for tensor in tensors if tensor.dim() or not tensor.is_cpu}
        if len(devices) > 1 and operation not in COPIES:
            raise MixedDevices(operation)
        self.checked += META in devices
        return operation(*args, **(kwargs or {}))


@pytest.fixture
def learner(settings, tmp_path, monkeypatch):
    """The thesis's model, vocabulary and update, laid out as for a 16 GB card."""
    config = settings("profile=thesis", "engine.precision=float32", "engine.compile=false")
    monkeypatch.setattr(hardware, "training_device", lambda _: META)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(total_memory=15 * 2**30))
    # The meta device has no autocast, no fused Adam and no pinned memory.
    autocast, adam = torch.autocast, torch.optim.Adam
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: autocast("cpu", enabled=False))
    monkeypatch.setattr(torch, "is_autocast_enabled", lambda *_: False)
    monkeypatch.setattr(torch.optim, "Adam", lambda *given, fused, **options: adam(*given, **options))
    monkeypatch.setattr(torch.Tensor, "pin_memory", lambda tensor: tensor)
    task = made_up_task(config.subword.size, config.train.max_length, tmp_path)
    return NativeLearner(Job(task, tmp_path, config.model, config.train, config.engine, config.seed))


def test_an_update_of_the_thesiss_size_stays_on_one_device(learner):
    with OneDevice() as mode:
        surprisal, tokens = learner.update(1)
    assert surprisal.device == META
    assert tokens > 30_000
    assert learner.parameters > 55_000_000
    assert mode.checked > 10_000


def test_a_buffer_left_on_the_cpu_is_found(learner):
    learner.model.decoder.positions = torch.zeros_like(learner.model.decoder.positions, device="cpu")
    with OneDevice(), pytest.raises(MixedDevices, match="aten.index"):
        learner.update(1)


def test_labels_left_on_the_cpu_are_found(learner, monkeypatch):
    made = batches.Pass
    monkeypatch.setattr(
        batches, "Pass", lambda source, target, labels: made(source, target, torch.ones_like(labels, device="cpu"))
    )
    with OneDevice(), pytest.raises(MixedDevices, match="aten.gather"):
        learner.update(1)
