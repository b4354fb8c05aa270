"""Each fast path of the native engine against the plain computation."""

import pickle
import subprocess
import sys
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch.nn.functional import cross_entropy

from data_prep.subwords.vocabulary import PAD_ID
from nmt_simplify.engines import hardware
from nmt_simplify.engines.examples import SOURCE, TARGET, Examples
from nmt_simplify.engines.native import compiling, learner
from nmt_simplify.engines.native.batches import Packed, Side
from nmt_simplify.engines.native.dropout import Dropout
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.native.loss import surprisal_and_gradient

EXACT = "model.dropout=0", "model.attention_dropout=0", "train.batch_tokens=60", "train.accumulate=3"

TEAM = """
import pickle, sys
from safetensors.torch import save_file
from nmt_simplify.engines.native import learner
from nmt_simplify.engines.native import process_group

job = pickle.loads(bytes.fromhex(sys.argv[1]))
with process_group.joined(job.engine):
    if process_group.rank():
        learner.follow()
    else:
        leader = learner.NativeLearner(job)
        leader.update(1)
        state = leader.state()
        resumed = learner.NativeLearner(job)
        resumed.load_state(state)
        surprisal, _ = resumed.update(2)
        save_file(resumed.state() | {"surprisal": surprisal.clone()}, sys.argv[2])
"""


def moments(state):
    return torch.cat([value.cpu().flatten() for name, value in sorted(state.items()) if name.endswith("exp_avg")])


def first_update(job):
    made = NativeLearner(job)
    surprisal, tokens = made.update(1)
    return surprisal.item() / tokens, moments(made.state())


@pytest.fixture(scope="module")
def plain(job):
    """The first update's mean surprisal and Adam's moments: one sentence at a time, with torch's own loss."""
    job = job(*EXACT)
    model, examples = NativeLearner(job).model, Examples(job.examples, "train")

    def side(pair, which):
        ids = torch.tensor(examples.side(pair, which))
        return Side(ids, torch.arange(len(ids)), torch.ones_like(ids)[None], None)

    pairs = np.concatenate(list(islice(examples.stream(job.train.batch_tokens, job.seed, 0), job.train.accumulate)))
    logits = torch.cat([model.generator(model(side(pair, SOURCE), side(pair, TARGET))) for pair in pairs])
    spans = zip(examples.starts[pairs, TARGET] + 1, examples.lengths[pairs, TARGET], strict=True)
    labels = torch.tensor(np.concatenate([examples.ids[start : start + length] for start, length in spans])).long()
    adam = torch.optim.Adam(model.parameters())
    cross_entropy(logits, labels, label_smoothing=job.train.label_smoothing).backward()
    adam.step()
    state = {f"adam/{number}/exp_avg": one["exp_avg"] for number, one in adam.state_dict()["state"].items()}
    return cross_entropy(logits, labels).item(), moments(state)


def assert_same(update, plain):
    assert update[0] == pytest.approx(plain[0], rel=1e-5)
    torch.testing.assert_close(update[1], plain[1], atol=1e-6, rtol=1e-3)


def assert_near(update, plain):
    assert update[0] == pytest.approx(plain[0], rel=0.01)
    assert (update[1] - plain[1]).norm() < 0.05 * plain[1].norm()


@pytest.fixture
def packed(monkeypatch):
    """The GPU's layout, on the CPU."""
    monkeypatch.setattr(learner, "Unpadded", lambda examples, tokens, device: Packed(examples, tokens, 4096, device))


@pytest.mark.parametrize("tokens", [1, 25, 4096])
def test_unpadded_passes_of_any_size(job, plain, tokens):
    assert_same(first_update(job(*EXACT, f"engine.pass_tokens={tokens}")), plain)


@pytest.mark.parametrize("tokens", [1, 4096])
def test_packed_passes_of_any_size(job, plain, packed, tokens):
    assert_same(first_update(job(*EXACT, f"engine.pass_tokens={tokens}")), plain)


def test_packed_validation(job, request):
    unpadded = NativeLearner(job()).evaluate()
    request.getfixturevalue("packed")
    assert NativeLearner(job()).evaluate() == pytest.approx(unpadded, rel=1e-5)


def test_packed_passes_have_few_shapes(job):
    examples = Examples(job().examples, "train")
    layout, stream = Packed(examples, 10**6, 8 * 512, torch.device("cpu")), examples.stream(512, 1, 0)
    assert len({one.source.sentences.shape for _ in range(50) for one in layout.passes(list(islice(stream, 8)))}) <= 3


def test_logits_in_parts(job, plain, monkeypatch):
    monkeypatch.setattr(hardware, "logit_rows", lambda *_: 7)
    assert_same(first_update(job(*EXACT)), plain)


@pytest.mark.parametrize("precision", ["bfloat16", "float16"])
def test_half_precision_in_the_gpus_layout(job, plain, packed, precision):
    assert_near(first_update(job(*EXACT, f"engine.precision={precision}")), plain)


def test_the_compiled_model_has_no_break_and_no_shape_that_depends_on_the_data(job, plain, monkeypatch):
    """The graphs run as traced: generating CPU kernels takes minutes. The GPU tests use generated ones."""
    whole = torch.compile
    monkeypatch.setattr(
        torch, "compile", lambda *given, **options: whole(*given, **options, fullgraph=True, backend="aot_eager")
    )
    assert_same(first_update(job(*EXACT, "engine.compile=true")), plain)


@pytest.mark.gpu
@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("precision", ["float32", "auto", "float16"])
def test_a_gpu(job, plain, precision, compiled):
    on_gpu = job(*EXACT, "engine.device=cuda", f"engine.precision={precision}", f"engine.compile={compiled}")
    assert_near(first_update(on_gpu), plain)


@pytest.mark.gpu
def test_a_step_never_waits_for_the_gpu(job):
    made = NativeLearner(job("engine.device=cuda", "engine.precision=auto"))
    made.update(1)
    torch.cuda.set_sync_debug_mode("error")
    try:
        surprisal, _ = made.update(2)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert surprisal.isfinite()


def test_a_16_gb_card_without_bfloat16(settings, monkeypatch):
    config, card = settings("profile=thesis"), torch.device("cuda")
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: including_emulation)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (7, 5))
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(total_memory=15 * 2**30))
    assert hardware.training_precision(config.engine, config.model.width, card) == torch.float16
    assert not compiling.compiles(config.engine, config.train, card)
    assert 4096 <= hardware.pass_tokens(config.engine, config.model, card, torch.float16) < 8 * 4096
    assert hardware.logit_rows(50_000, card) * 50_000 * 4 < 2**29


@pytest.mark.slow
def test_two_gloo_processes_make_the_updates_of_one(job, tmp_path):
    job = job(*EXACT)
    (tmp_path / "team.py").write_text(TEAM)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    loopback = ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    subprocess.run(
        [*torchrun, *loopback, tmp_path / "team.py", pickle.dumps(job).hex(), tmp_path / "state"], check=True
    )
    alone, together = NativeLearner(job), load_file(tmp_path / "state")
    alone.update(1)
    surprisal, _ = alone.update(2)
    assert_same((together["surprisal"].item(), moments(together)), (surprisal.item(), moments(alone.state())))


def test_the_stated_gradient_is_autograds():
    logits, labels = torch.randn(9, 20, requires_grad=True), torch.tensor([PAD_ID, *range(4, 12)])
    surprisal, gradient = surprisal_and_gradient(logits.detach(), labels, 0.1, torch.tensor(1 / 3))
    torch.testing.assert_close(surprisal, cross_entropy(logits, labels, ignore_index=PAD_ID, reduction="sum"))
    loss = cross_entropy(logits, labels, ignore_index=PAD_ID, label_smoothing=0.1, reduction="sum")
    torch.testing.assert_close(gradient, torch.autograd.grad(loss / 3, logits)[0])


@pytest.mark.parametrize("rate", [0.1, 0.6])
def test_dropout_drops_each_place_alike_and_independently(rate):
    torch.manual_seed(0)
    dropped = torch.stack([Dropout(rate)(torch.ones(50)) for _ in range(5000)])
    zero = dropped == 0
    assert zero.float().mean(0).tolist() == pytest.approx([rate] * 50, abs=0.025)
    assert (zero[:, 1:] & zero[:, :-1]).float().mean().item() == pytest.approx(rate**2, rel=0.05)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)


def test_dropout_folded_into_the_relu():
    dropout, linear, hidden = Dropout(0.3), torch.nn.Linear(40, 3), torch.randn(9, 40, requires_grad=True)
    results = []
    for compute in lambda: dropout.between(hidden * 1, linear), lambda: linear(dropout(hidden.relu())):
        torch.manual_seed(0)
        output = compute()
        results.append([output, *torch.autograd.grad(output.square().sum(), [hidden, *linear.parameters()])])
    torch.testing.assert_close(*results)
