from itertools import islice

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from data_prep.errors import UserError
from data_prep.files import read_json
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.native.batches import Examples
from nmt_simplify.engines.native.dropout import Dropout
from nmt_simplify.engines.native.history import should_stop
from nmt_simplify.engines.native.learner import Learner, noam_rate
from nmt_simplify.engines.native.loss import smoothed_cross_entropy
from nmt_simplify.engines.settings import DecodeSettings


@pytest.fixture(scope="module")
def examples(task):
    return Examples(task.train, Vocabulary(task.vocabulary), None, 150)


def fail_at(monkeypatch, failing_step, error):
    update = Learner.update

    def failing(self, step, batches):
        if step == failing_step:
            raise error
        return update(self, step, batches)

    monkeypatch.setattr(Learner, "update", failing)


def dev_accuracies(monkeypatch, *accuracies):
    scores = iter([*accuracies, 0])
    monkeypatch.setattr(Learner, "evaluate", lambda *_: {"accuracy": next(scores), "perplexity": 1})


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
    settings = {
        "precision": precision,
        "steps": 20,
        "validate_every": 5,
        "accumulate": 4 if precision == "float32" else 1,
    }
    trainer(tmp_path / "whole", **settings).train()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(patch, 13, KeyboardInterrupt)
        trainer(tmp_path / "broken", **settings).train()
    fail_at(monkeypatch, 10, AssertionError("a step before the checkpoint was repeated"))
    trainer(tmp_path / "broken", **settings).train()
    for name in "model.safetensors", "checkpoints/resume.safetensors", "history.json":
        assert (tmp_path / "whole" / name).read_bytes() == (tmp_path / "broken" / name).read_bytes()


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
    with pytest.raises(UserError, match="train.batch_tokens"):
        trainer(tmp_path, steps=9, validate_every=2).train()
    assert load_file(tmp_path / "checkpoints/step-2.safetensors")


def test_batches_cover_an_epoch_within_the_token_limit(examples):
    groups = examples.groups(100, np.random.default_rng(0))
    assert sorted(np.concatenate(groups)) == list(range(len(examples)))
    assert all(max(batch.source.numel(), batch.target.numel()) <= 100 for batch in map(examples.batch, groups))


def test_the_length_limit_is_counted(task, examples):
    limited = Examples(task.train, Vocabulary(task.vocabulary), None, max_length=4)
    assert len(limited) == sum(len(source.split()) <= 3 for source, _ in task.train[0])
    assert limited.too_long == len(examples) - len(limited)


def test_accumulation_equals_one_large_batch(examples, settings):
    config = settings("model.dropout=0", "engine.precision=float32", "engine.device=cpu")
    moments = []
    for groups in [np.arange(30)], [np.arange(5), np.arange(5, 30)]:
        torch.manual_seed(0)
        learner = Learner(config.model, 500, config.train, config.engine)
        learner.update(1, [examples.batch(group) for group in groups])
        moments.append({name: value for name, value in learner.state().items() if name.endswith("exp_avg")})
    torch.testing.assert_close(*moments, atol=1e-7, rtol=1e-3)


def test_epochs_differ_and_skipping_finds_its_place(examples):
    epoch = len(examples.groups(400, np.random.default_rng(0)))
    whole = [batch.labels.tolist() for batch in islice(examples.stream(400, 1, skip=0), epoch + 3)]
    assert whole[:3] != whole[epoch:]
    assert next(examples.stream(400, 1, skip=epoch + 2)).labels.tolist() == whole[-1]


def test_noam_peaks_after_the_warm_up(settings):
    train = settings("profile=thesis").train
    rates = [noam_rate(step, 256, train) for step in (2000, 4000, 16_000)]
    assert rates == pytest.approx([0.000988, 0.001976, 0.000988], abs=1e-6)


def test_loss_and_gradient_equal_torchs():
    logits, targets = torch.randn(9, 20, requires_grad=True), torch.randint(20, (9,))
    loss, surprisal = smoothed_cross_entropy(logits, targets, 0.1)
    expected = torch.nn.functional.cross_entropy(logits, targets, label_smoothing=0.1, reduction="sum")
    torch.testing.assert_close(loss, expected)
    torch.testing.assert_close(surprisal, torch.nn.functional.cross_entropy(logits, targets, reduction="sum"))
    torch.testing.assert_close(torch.autograd.grad(loss / 3, logits), torch.autograd.grad(expected / 3, logits))


def test_dropout_has_the_right_rate_and_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.1)(torch.ones(100_001, 4))
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.1] * 4, abs=0.005)
    assert dropped.mean().item() == pytest.approx(1, abs=0.005)
