"""Whole runs with OpenNMT-py, and `gpu-check`."""

import shutil

import pytest
import torch

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, read_lines, write_lines
from nmt_simplify import load
from nmt_simplify.cli import main
from nmt_simplify.experiment import gpu_check
from nmt_simplify.experiment.run import run

SMALL = ["model=tiny", "subword.size=300", "train.batch_tokens=256", "train.accumulate=2", "decode.max_length=3"]


@pytest.mark.parametrize("engine", ["engine=opennmt", "model=pointer"])
def test_a_zero_shot_run_lands_in_the_same_folder(opennmt, quick, settings, tmp_path, monkeypatch, engine):
    further = ["train.further_steps=2", "control.features=[length]", "control.values.length=0.8"]
    folder = run(settings(*quick, "system=zeroshot", engine, *further, "split.test=5", f"run_dir={tmp_path}/run"))
    moved = shutil.move(folder.path, tmp_path / "moved")
    assert len(read_json(moved / "scores.json")["splits"]) == 6
    sources, outputs = (list(read_lines(moved / f"outputs/demo/{name}.txt"))[:5] for name in ("source", "output"))
    assert load(moved, guard=False).simplify(sources) == outputs
    assert load(moved).simplify(["Neem 17,5 mg."]) == ["Neem 17,5 mg."]  # the guard refuses each of its n best
    monkeypatch.setenv("NMT_SIMPLIFY_OPENNMT", str(tmp_path))
    if engine == "engine=opennmt":
        assert load(moved, guard=False).simplify(sources) == outputs
    else:
        with pytest.raises(UserError, match="make opennmt"):
            load(moved, guard=False).simplify(sources)


@pytest.mark.parametrize("overrides", [["engine=opennmt"], ["model=lstm"], ["system=lexical", "crossval=neural"]])
def test_a_missing_environment_is_named_before_any_stage(settings, tmp_path, monkeypatch, overrides):
    monkeypatch.setenv("NMT_SIMPLIFY_OPENNMT", str(tmp_path))
    with pytest.raises(UserError, match="make opennmt"):
        run(settings(*overrides, f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"))
    assert not (tmp_path / "cache").exists()


def test_neural_baselines_join_the_cross_validation(opennmt, settings, tmp_path):
    write_lines(
        tmp_path / "test.tsv",
        ["subset\tsource\treference", *(f"a\t{n} tab po\t{n} tablets by mouth" for n in range(2, 14))],
    )
    small = ["seeds=2", "train.steps=2", "model.width=16", "decode.max_length=4"]
    overrides = ["system=lexical", "crossval=neural", "crossval.folds=2", *(f"crossval.neural.{one}" for one in small)]
    overrides += [
        "babelfish.grid.threshold=[30]",
        "babelfish.grid.k=[1]",
        "babelfish.grid.r=[1]",
        "score.resamples=100",
    ]
    overrides += [f"data.test_sets.instructions.files=[{tmp_path}/test.tsv]", f"cache_dir={tmp_path}/cache"]
    folder = run(settings(*overrides, f"run_dir={tmp_path}/run"))
    systems = read_json(folder.crossval("instructions") / "findings.json")["subsets"][""]["systems"]
    for name in "Seq2Seq with attention", "Pointer-generator":
        by_seed = systems[name]["pooled_sari_by_seed"]
        assert len(by_seed) == 2
        assert systems[name]["pooled_sari"] == pytest.approx(sum(by_seed) / 2)
    assert len(list(tmp_path.glob("cache/train/*/files/model.safetensors"))) == 2 * 2 * 2


def test_gpu_check_on_the_cpu(embedding_model, capsys):
    assert main(["gpu-check", "engine.device=cpu", *SMALL, f"select.model={embedding_model}"]) == 0
    findings = [line.split()[0].strip(":") for line in capsys.readouterr().out.splitlines()]
    assert findings == ["Device", "Precision", "Training", "Decoding", "Selection", "Estimate"]


def test_gpu_check_fails_without_a_gpu(monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert main(["gpu-check"]) == 2
    assert "finds no GPU" in capsys.readouterr().err


def test_gpu_check_fails_on_a_wrong_gradient(monkeypatch, capsys):
    update = gpu_check.NativeLearner.update

    def faulty(self, step):
        if "bfloat16" in self.hardware:
            self.model.generator.weight.data.normal_()
        return update(self, step)

    monkeypatch.setattr(gpu_check.NativeLearner, "update", faulty)
    assert main(["gpu-check", "engine.device=cpu", "engine.precision=bfloat16", *SMALL]) == 2
    assert "engine.precision=float32" in capsys.readouterr().err


def test_gpu_check_tries_the_attention_kernel_that_training_uses(monkeypatch):
    """torch picks the kernel by whether there is any dropout."""
    rates, learner = [], gpu_check.NativeLearner

    def noting(job):
        rates.append(job.model.attention_dropout)
        return learner(job)

    monkeypatch.setattr(gpu_check, "NativeLearner", noting)
    assert main(["gpu-check", "engine.device=cpu", *SMALL, "model.attention_dropout=0.1", "select=none"]) == 0
    tried, reference, timed = rates
    assert reference == 0 < tried < timed


def test_gpu_check_counts_six_dev_directions_for_the_zero_shot_model(settings):
    config = settings("profile=thesis")
    pivot_validations, zeroshot_validations = 34_500 / 500, 15_000 / 500
    seconds = gpu_check.validation_seconds(config, saving_seconds=0, sentences_per_second=config.split.dev)
    assert seconds == pytest.approx(pivot_validations + 6 * zeroshot_validations)


@pytest.mark.gpu
def test_gpu_check(capsys):
    assert main(["gpu-check", *SMALL, "select=none"]) == 0
    assert "(cuda, " in capsys.readouterr().out
