import signal

import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from data_prep.io.errors import UserError
from data_prep.io.files import read_json
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.history import should_stop
from nmt_simplify.engines.learner import noam_rate
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.settings import DecodeSettings


def fail_at(monkeypatch, failing_step, error):
    update = NativeLearner.update

    def failing(self, step):
        if step == failing_step:
            raise error
        return update(self, step)

    monkeypatch.setattr(NativeLearner, "update", failing)


def dev_accuracies(monkeypatch, *accuracies):
    scores = iter([*accuracies, 0])
    monkeypatch.setattr(NativeLearner, "evaluate", lambda _: (0.0, next(scores), 100))


def test_a_tiny_model_learns(trained, task):
    sources, references = task.dev[0].sides()
    outputs = Decoder(trained, DecodeSettings(6)).translate(sources, task.dev[0].direction)
    assert sum(map(str.__eq__, outputs, references)) >= 45
    history = read_json(trained / "history.json")
    assert history[-1]["bleu"] > 90
    logged = EventAccumulator(str(trained / "tensorboard")).Reload().Scalars("dev/bleu")
    assert [event.value for event in logged] == pytest.approx([entry["bleu"] for entry in history])


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "float16"])
def test_resume_is_exact(trainer, tmp_path, monkeypatch, precision):
    def train(name):
        accumulate = 4 if precision == "float32" else 1
        trainer(
            tmp_path / name, f"engine.precision={precision}", steps=20, validate_every=5, accumulate=accumulate
        ).train()

    train("whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(patch, 13, KeyboardInterrupt)
        train("broken")
    fail_at(monkeypatch, 10, AssertionError("a step before the checkpoint was repeated"))
    train("broken")
    for name in "model.safetensors", "checkpoints/resume.safetensors", "history.json":
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()


def test_ctrl_c_saves_the_step_in_hand(trainer, tmp_path, monkeypatch):
    def train(name):
        trainer(tmp_path / name, steps=10, validate_every=5).train()

    def interrupted(self, step):
        steps.append(step)
        if step in (3, 5, 7):
            signal.raise_signal(signal.SIGINT)
        return update(self, step)

    train("whole")
    steps, update = [], NativeLearner.update
    monkeypatch.setattr(NativeLearner, "update", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            train("broken")
    train("broken")
    assert signal.signal(signal.SIGINT, before) == signal.default_int_handler
    assert steps == list(range(1, 11))
    for name in "model.safetensors", "history.json":
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()


@pytest.mark.parametrize("name", ["resume", "step-2"])
def test_a_damaged_checkpoint_is_named(trainer, tmp_path, name):
    trainer(tmp_path, steps=2).train()
    model, checkpoint = (tmp_path / "model.safetensors").read_bytes(), tmp_path / f"checkpoints/{name}.safetensors"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    with pytest.raises(UserError, match=f"{name}.safetensors is damaged.*Delete"):
        trainer(tmp_path, steps=2).train()
    assert (tmp_path / "model.safetensors").read_bytes() == model


def test_the_best_checkpoint_survives(trainer, tmp_path, monkeypatch):
    dev_accuracies(monkeypatch, 5, 9, 6, 4)
    summary = trainer(tmp_path, steps=4, validate_every=1, keep_checkpoints=1, average_checkpoints=1).train()
    (kept,) = tmp_path.glob("checkpoints/step-*")
    assert (kept.name, summary["best_steps"]) == ("step-2.safetensors", [2])
    torch.testing.assert_close(load_file(tmp_path / "model.safetensors"), load_file(kept), rtol=0, atol=0)


def test_early_stopping_and_averaging(trainer, tmp_path, monkeypatch):
    dev_accuracies(monkeypatch, 7, 9, 8, 6, 5, 4)
    summary = trainer(tmp_path, steps=99, validate_every=1, average_checkpoints=2).train()
    assert (summary["steps"], summary["best_steps"]) == (6, [2, 3])
    one, other = (load_file(tmp_path / f"checkpoints/step-{step}.safetensors") for step in (2, 3))
    mean = {name: (one[name] + other[name]) / 2 for name in one}
    torch.testing.assert_close(load_file(tmp_path / "model.safetensors"), mean, rtol=0, atol=0)


@pytest.mark.parametrize(
    ("accuracies", "stops"), [([9, 8, 7, 6], False), ([9, 8, 7, 6, 5], True), ([9, 8, 7, 7, 6, 5], False)]
)
def test_accuracy_must_fall_more_than_three_times_running(accuracies, stops):
    assert should_stop([{"accuracy": accuracy} for accuracy in accuracies], patience=3) is stops


def test_divergence_stops_with_advice(trainer, tmp_path):
    with pytest.raises(UserError, match="not a number.*train.learning_rate"):
        trainer(tmp_path, steps=9, validate_every=3, learning_rate=1e30).train()
    assert not list(tmp_path.glob("checkpoints/*"))


def test_out_of_memory_stops_with_advice_and_keeps_the_checkpoint(trainer, tmp_path, monkeypatch):
    fail_at(monkeypatch, 3, torch.OutOfMemoryError())
    with pytest.raises(UserError, match="engine.pass_tokens"):
        trainer(tmp_path, steps=9, validate_every=2).train()
    assert load_file(tmp_path / "checkpoints/step-2.safetensors")


@pytest.mark.parametrize("failing_step", [5, 10])
def test_a_failed_validation_loses_no_step_and_is_done_again(trainer, tmp_path, monkeypatch, failing_step):
    def train(name):
        trainer(tmp_path / name, steps=10, validate_every=5).train()

    def counted(self, step):
        steps.append(step)
        return update(self, step)

    def out_of_memory(self):
        if steps[-1] == failing_step:
            raise torch.OutOfMemoryError
        return evaluate(self)

    train("whole")
    steps, update, evaluate = [], NativeLearner.update, NativeLearner.evaluate
    monkeypatch.setattr(NativeLearner, "update", counted)
    with monkeypatch.context() as patch, pytest.raises(UserError, match="out of memory"):
        patch.setattr(NativeLearner, "evaluate", out_of_memory)
        train("broken")
    train("broken")
    assert steps == list(range(1, 11))
    for name in "model.safetensors", "history.json":
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()


def test_noam_peaks_after_the_warm_up(settings):
    train = settings("profile=thesis").train
    rates = [noam_rate(step, 256, train) for step in (2000, 4000, 16_000)]
    assert rates == pytest.approx([0.000988, 0.001976, 0.000988], abs=1e-6)
