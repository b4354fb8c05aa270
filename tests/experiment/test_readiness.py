"""What a run says at its start about a card or a compiler that it cannot use. The cards are made up."""

import pytest
import torch

from data_prep import gpu
from data_prep.io.errors import UserError
from nmt_simplify.engines.hardware import training_device
from nmt_simplify.engines.native import compiling
from nmt_simplify.experiment import readiness
from nmt_simplify.experiment.readiness import check_hardware
from nmt_simplify.experiment.run import run
from nmt_simplify.systems.table import system_of

CACHED = gpu.installed_cards, gpu.gpu_fault, compiling.compile_fault, compiling._works_or_warns
# The card and driver, torch's CUDA, the error of a first kernel, and the cause that the message must name.
FAULTS = {
    "old driver": ("NVIDIA A100-SXM4-40GB, 535.183.01", "13.0", None, "needs driver 580.* has driver 535.183.01"),
    "old card": ("Tesla V100, 580.65.06", "13.0", "CUDA error: no kernel image is available", "capability 7.0"),
    "CPU build": ("Tesla T4, 580.65.06", None, None, "built without CUDA.*Tesla T4"),
}


@pytest.fixture(autouse=True)
def nothing_remembered():
    for function in CACHED:
        function.cache_clear()
    yield
    for function in CACHED:
        function.cache_clear()


@pytest.fixture(params=FAULTS)
def cause(request, tmp_path, monkeypatch):
    """Installs a card that torch cannot use, and gives the cause."""
    listing, cuda, kernel_error, cause = FAULTS[request.param]
    (program := tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{listing}'\n")
    program.chmod(0o755)
    ones = torch.ones

    def failing_on_the_card(*shape, **options):
        if options.get("device") == "cuda":
            raise RuntimeError(kernel_error)
        return ones(*shape, **options)

    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.version, "cuda", cuda)
    monkeypatch.setattr(torch, "ones", failing_on_the_card)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: kernel_error is not None)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda *_: (7, 0))
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda *_: listing.partition(",")[0])
    monkeypatch.setattr(readiness, "_seconds_per_step", lambda _: 10.0)
    return cause


def test_the_thesis_profile_stops_before_any_stage(cause, settings, tmp_path):
    with pytest.raises(UserError, match=f"{cause}.*make install TORCH_INDEX=.*engine.device=cpu"):
        run(settings("profile=thesis", f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"))
    assert not (tmp_path / "cache").exists()


def test_the_thesis_profile_takes_the_cpu_when_told_to(cause, settings, caplog):
    check_hardware(system_of(settings("profile=thesis", "engine.device=cpu")))
    assert "On this CPU" in caplog.text


def test_a_small_profile_warns_and_takes_the_cpu(cause, settings, caplog):
    check_hardware(system_of(config := settings("profile=demo")))
    assert "Training runs on the CPU" in caplog.text
    assert training_device(config.engine).type == "cpu"


def test_asking_for_the_card_names_its_fault(cause, settings):
    with pytest.raises(UserError, match=f"engine.device is cuda.*{cause}"):
        check_hardware(system_of(settings("profile=demo", "engine.device=cuda")))


def test_a_card_that_the_user_hid_is_no_fault(cause, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert gpu.gpu_fault() is None


@pytest.fixture
def no_compiler(monkeypatch):
    def failing(*_):
        raise RuntimeError("fatal error: Python.h: No such file or directory\ncompilation terminated.")

    monkeypatch.setattr(torch, "compile", lambda _: failing)


def test_automatic_compiling_gives_way_with_one_warning(no_compiler, settings, monkeypatch, caplog):
    config, ones = settings("profile=thesis"), torch.ones
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (9, 0))
    monkeypatch.setattr(torch, "ones", lambda size, device: ones(size))
    assert [compiling.compiles(config.engine, config.train, torch.device("cuda")) for _ in range(2)] == [False, False]
    assert caplog.text.count("Python.h: No such file") == 1


def test_compiling_that_was_asked_for_fails_before_any_stage(no_compiler, settings, tmp_path):
    with pytest.raises(UserError, match="Python.h: No such file.*engine.compile=false"):
        run(settings("engine.compile=true", f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"))
    assert not (tmp_path / "cache").exists()
