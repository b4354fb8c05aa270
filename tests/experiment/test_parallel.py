"""A run over several processes: workers, torchrun, and Hydra's launcher."""

import os
import subprocess
import sys

import pytest

from data_prep.io.files import read_json
from nmt_simplify.cli import main
from nmt_simplify.experiment import training
from nmt_simplify.experiment.run import run

TORCHRUN = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
TORCHRUN += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]

REPORT_CORES = """
from data_prep.io.workers import cores
from nmt_simplify.config import load_configs
from nmt_simplify.engines.native import process_group

with process_group.joined(load_configs(["engine.device=cpu"])[0].engine):
    if process_group.rank():
        list(process_group.orders())
    else:
        print(cores())
"""


@pytest.mark.slow
def test_workers_train_the_models_that_one_process_does(quick, settings, pivot_run, tmp_path):
    folder = run(settings(*quick, "workers=2", "until=train", f"cache_dir={tmp_path}/cache", f"run_dir={tmp_path}/run"))
    trained = [entry["subject"] for entry in read_json(folder.counts)["stages"] if entry["stage"] == "train"]
    assert len(trained) == 3
    for name in trained:
        one, other = (read_json(each.model(name) / "history.json")[-1] for each in (folder, pivot_run))
        assert one == pytest.approx(other, rel=1e-3)


def test_vocabularies_learned_side_by_side_are_the_same(quick, settings, pivot_run, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(training, "_BYTES_THAT_REPAY_WORKERS", 0)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with caplog.at_level("INFO", "nmt_simplify"):
        folder = run(settings(*quick, "until=subword", f"cache_dir={tmp_path}/cache", f"run_dir={tmp_path}/run"))
    learners = {record.process for record in caplog.records if getattr(record, "finished_stage", "") == "subword"}
    assert learners and os.getpid() not in learners
    assert len(codes := list(folder.path.glob("models/*/subwords/bpe.codes"))) == 3
    for path in codes:
        assert path.read_bytes() == (pivot_run.path / path.relative_to(folder.path)).read_bytes()


def test_jobs_run_a_sweep_side_by_side(quick, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["run", "-m", *quick, "until=split", "cache_dir=cache", "seed=1,2", "--jobs", "2"]) == 0
    assert len(list(tmp_path.glob("runs/demo-*/data/wiki.train.tsv"))) == 2
    assert main(["run", "--jobs", "0"]) == 2
    assert "--jobs is 0" in capsys.readouterr().err


@pytest.mark.slow
def test_sigterm_under_torchrun_leaves_a_checkpoint(quick, tmp_path):
    endless = ["train.steps=1000000", "train.validate_every=1000000", "train.report_every=1", "engine.device=cpu"]
    command = [*TORCHRUN, "-m", "nmt_simplify", "run", *quick, *endless, "cache_dir=cache"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        assert next(line for line in running.stderr if ": step 2/" in line)
        running.terminate()
        errors = running.stderr.read()
    assert "stopped, with a checkpoint at step" in errors
    assert len(list(tmp_path.glob("cache/train/*.partial/files/checkpoints/resume.safetensors"))) == 1


@pytest.mark.slow
def test_torchrun_leaves_every_core_for_decoding(tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    (tmp_path / "cores.py").write_text(REPORT_CORES)
    done = subprocess.run([*TORCHRUN, tmp_path / "cores.py"], check=True, capture_output=True, text=True)
    assert int(done.stdout.split()[-1]) == len(os.sched_getaffinity(0))


@pytest.mark.slow
def test_torchrun(quick, tmp_path):
    overrides = [*quick, "seed=7", "engine.device=cpu", "until=train", f"run_dir={tmp_path}/run"]
    subprocess.run([*TORCHRUN, "-m", "nmt_simplify", "run", *overrides], check=True)
    trained = [entry for entry in read_json(tmp_path / "run/counts.json")["stages"] if entry["stage"] == "train"]
    assert [entry["hardware"].endswith("2 processes") for entry in trained] == [True] * 3


@pytest.mark.slow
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
