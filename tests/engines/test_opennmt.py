import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from data_prep.io.errors import UserError
from data_prep.io.files import read_json
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.engine import build_learner
from nmt_simplify.engines.opennmt.learner import OpenNmtLearner
from nmt_simplify.engines.opennmt.options import Tokens
from nmt_simplify.engines.settings import DecodeSettings

pytestmark = [pytest.mark.usefixtures("opennmt"), pytest.mark.slow]

ONE_LAYER = "engine=opennmt", "model.encoder_layers=1", "model.decoder_layers=1"


@pytest.fixture(scope="module", params=["transformer", "lstm", "pointer"])
def model(request, opennmt, trainer, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    kind = f"model.kind={request.param}", "model.tie_embeddings=false", "model.dropout=0", "model.attention_dropout=0"
    trainer(folder, *ONE_LAYER, *kind, steps=300, validate_every=150, best_by="bleu", average_checkpoints=1).train()
    return folder


def translate(model, task, **settings):
    return Decoder(model, DecodeSettings(4, max_length=12, **settings)).translate(
        task.dev[0].sides()[0], task.dev[0].direction
    )


def test_each_kind_learns(model, task):
    assert sum(map(str.__eq__, translate(model, task), task.dev[0].sides()[1])) >= 40
    history = read_json(model / "history.json")
    logged = EventAccumulator(str(model / "tensorboard")).Reload().Scalars("dev/bleu")
    assert [event.value for event in logged] == pytest.approx([entry["bleu"] for entry in history])
    assert history[-1]["accuracy"] > 90
    assert "Step 200/" in (model / "opennmt.log").read_text()


def test_an_output_does_not_depend_on_its_batch(model, task):
    assert translate(model, task, batch_tokens=1) == translate(model, task)


def test_only_transformers_go_to_ctranslate2_and_nothing_is_pickled(model):
    assert (model / "ctranslate2").exists() == model.name.startswith("transformer")
    assert not list(model.rglob("*.pt"))


def test_the_same_settings_give_the_native_engines_architecture(job, tmp_path):
    for tied in "true", "false":
        peer, own = (job(f"model.tie_embeddings={tied}", f"engine={engine}") for engine in ("opennmt", "native"))
        assert build_learner(peer, tmp_path).parameters == build_learner(own, tmp_path).parameters


def test_resuming_keeps_the_weights_the_optimiser_and_the_step(trainer, tmp_path, monkeypatch):
    trainer(tmp_path, *ONE_LAYER, steps=4, validate_every=4).train()
    stored, update, seen = load_file(tmp_path / "checkpoints/resume.safetensors"), OpenNmtLearner.update, {}

    def watched(self, step):
        seen[step] = self.state()
        return update(self, step)

    monkeypatch.setattr(OpenNmtLearner, "update", watched)
    trainer(tmp_path, *ONE_LAYER, steps=6, validate_every=4).train()
    assert list(seen) == [5, 6]
    torch.testing.assert_close(seen[5], stored, rtol=0, atol=0)


def test_word_vectors_start_both_embeddings(job, task, tmp_path):
    (tmp_path / "vectors.txt").write_text("2 3\nTwee 1 2 3\nabsent 4 5 6\n")
    vectors = f"model.word_vectors=[{tmp_path}/vectors.txt]", "model.tie_embeddings=false"
    learner = build_learner(job(*ONE_LAYER, "model.kind=lstm", *vectors), tmp_path)
    vocabulary = Vocabulary(task.vocabulary)
    row = Tokens(vocabulary).pieces.index(*vocabulary.encode("twee"))
    assert [weight[row].tolist() for name, weight in learner.weights().items() if "emb_luts" in name] == [[1, 2, 3]] * 2
    assert learner.update(1)[0].isfinite()


@pytest.mark.gpu
@pytest.mark.parametrize("kind", ["transformer", "lstm", "pointer"])
def test_each_kind_trains_on_a_gpu(trainer, tmp_path, kind):
    on_gpu = "engine.device=cuda", "engine.precision=auto", f"model.kind={kind}", "model.tie_embeddings=false"
    summary = trainer(tmp_path, *ONE_LAYER, *on_gpu, steps=200, best_by="bleu").train()
    assert "cuda" in summary["hardware"]
    assert summary["dev_perplexity"] < 10


def test_a_failure_names_the_log_and_the_worker_goes_on(job, tmp_path):
    learner = build_learner(job(*ONE_LAYER), tmp_path)
    with pytest.raises(UserError, match="OpenNMT-py failed.*opennmt.log"):
        learner.load_weights({"other": torch.ones(1)})
    assert learner.update(1)[1] > 0
