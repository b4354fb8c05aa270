"""A run over several processes: workers, torchrun, and Hydra's launcher."""

import subprocess
import sys

import pytest

from data_prep.files import read_json
from nmt_simplify.cli import main
from nmt_simplify.pipeline.run import run


def test_workers_train_the_models_that_one_process_does(quick, settings, pivot_run, tmp_path):
    folder = run(settings(*quick, "workers=2", "until=train", f"cache_dir={tmp_path}/cache", f"run_dir={tmp_path}/run"))
    trained = [entry["subject"] for entry in read_json(folder.counts)["stages"] if entry["stage"] == "train"]
    assert len(trained) == 3
    for name in trained:
        one, other = (read_json(each.model(name) / "history.json")[-1] for each in (folder, pivot_run))
        assert one == pytest.approx(other, rel=1e-3)


def test_torchrun(quick, tmp_path):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    loopback = ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    overrides = [*quick, "seed=7", "engine.device=cpu", "until=train", f"run_dir={tmp_path}/run"]
    subprocess.run([*torchrun, *loopback, "-m", "nmt_simplify", "run", *overrides], check=True)
    trained = [entry for entry in read_json(tmp_path / "run/counts.json")["stages"] if entry["stage"] == "train"]
    assert [entry["hardware"].endswith("2 processes") for entry in trained] == [True] * 3


def test_a_launched_sweep_shares_the_cache_and_outlives_a_failure(quick, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    sweep = ["until=split", "cache_dir=cache", "hydra/launcher=submitit_local"]
    assert main(["run", "-m", *quick, *sweep, "seed=1,2"]) == 0
    runs = [read_json(path)["stages"] for path in tmp_path.glob("runs/demo-*/counts.json")]
    assert len(runs) == 2
    for one, other in zip(*runs, strict=True):
        assert one.get("out") == other.get("out")
        assert [one.get("cached"), other.get("cached")].count(False) <= 1
    assert not list(tmp_path.glob("cache/*/*.partial"))

    assert main(["run", "-m", *quick, *sweep, "data.seeds.encoding=nonsense,utf-8"]) == 2
    assert "1 of 2 runs failed" in (error := capsys.readouterr().err) and "unknown encoding" in error


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["hydra.launcher.timeout_min=5"], "needs a launcher"),
        (["hydra/launcher=submitit_local", "hydra.launcher.timeout_mn=5"], "timeout_mn"),
        (["hydra/launcher=slurm"], "submitit_slurm"),
    ],
)
def test_a_launchers_mistake_is_named(overrides, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["run", *overrides]) == 2
    assert message in capsys.readouterr().err
