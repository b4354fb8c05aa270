"""CTranslate2 must write what the model itself would, before and after fine-tuning."""

import json
import os
import shutil
from dataclasses import replace

import pytest
import sentencepiece
import torch
from safetensors.torch import load_file

from data_prep.io.errors import UserError
from nmt_simplify import load
from nmt_simplify.engines.codec import open_codec
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.hub import CONVERTIBLE, load_config, load_model, load_tokenizer
from nmt_simplify.engines.pretrained.memory import sentences_that_fit
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.run import run
from nmt_simplify.experiment.stages.augment import Augmenter
from nmt_simplify.experiment.stages.subword import tokenizer_stage
from nmt_simplify.experiment.stages.train import train_stage
from nmt_simplify.report.findings import Findings
from nmt_simplify.report.html_page import write_report
from nmt_simplify.systems.table import system_of

pytestmark = pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")
SIZE = {"d_model": 48, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 64, "decoder_ffn_dim": 64}
SIZE |= {"encoder_attention_heads": 2, "decoder_attention_heads": 2, "max_position_embeddings": 400}
SIZE |= {"scale_embedding": True, "activation_function": "relu", "init_std": 0.15, "attention_dropout": 0}


@pytest.fixture(scope="module")
def tiny(task, tmp_path_factory):
    """Untrained models in the layout of OPUS-MT and of M2M100."""
    import transformers

    folder, sentences = tmp_path_factory.mktemp("tiny"), [side for pair in task.train[0] for side in pair]
    with (spm := folder / "spm").open("wb") as stream:
        options = {"vocab_size": 60, "hard_vocab_limit": False, "minloglevel": 2}
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(sentences), model_writer=stream, **options)
    processor = sentencepiece.SentencePieceProcessor(str(spm))
    learned = list(map(processor.id_to_piece, range(3, len(processor))))

    def vocabulary(pieces):
        (folder / "vocab.json").write_text(json.dumps({piece: number for number, piece in enumerate(pieces)}))
        return str(folder / "vocab.json")

    def save(name, model, tokenizer):
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)

    torch.manual_seed(0)
    tokenizer = transformers.MarianTokenizer(str(spm), str(spm), vocabulary(["</s>", "<unk>", *learned, "<pad>"]))
    pad = tokenizer.pad_token_id
    ids = {"pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": 0, "forced_eos_token_id": None}
    save("marian", transformers.MarianMTModel(transformers.MarianConfig(vocab_size=pad + 1, **ids, **SIZE)), tokenizer)
    tokenizer = transformers.M2M100Tokenizer(vocabulary(["<s>", "<pad>", "</s>", "<unk>", *learned]), str(spm))
    config = transformers.M2M100Config(vocab_size=len(learned) + 112, encoder_layerdrop=0, decoder_layerdrop=0, **SIZE)
    save("m2m100", transformers.M2M100ForConditionalGeneration(config), tokenizer)
    return folder


@pytest.fixture(scope="module")
def flan():
    try:
        load_config(name := "google/flan-t5-small")
    except UserError as error:
        pytest.skip(str(error))
    return name


@pytest.fixture
def build(task, settings, tmp_path):
    def make(name, *overrides, task=task):
        chosen = "engine=pretrained", f"engine.model='{name}'", "engine.precision=float32", "model.dropout=0"
        (recipe, *_), cache = system_of(settings(*chosen, *overrides)).recipes().values(), Cache(tmp_path)
        vocabulary = tokenizer_stage(cache, "model", recipe.engine, ["en", "nl"])
        return train_stage(cache, replace(task, vocabulary=vocabulary), recipe, seed=1).folder

    return make


def own_outputs(name, folder, sentences, prompt=""):
    model, tokenizer, options = load_model(str(name), 0).eval(), load_tokenizer(name), {}
    if (folder / "model.safetensors").exists():
        model.load_state_dict(load_file(folder / "model.safetensors"), strict=False)
    if hasattr(tokenizer, "get_lang_id"):
        tokenizer.src_lang, options = "nl", {"forced_bos_token_id": tokenizer.get_lang_id("en")}
    inputs = tokenizer([prompt + one for one in sentences], return_tensors="pt", padding=True)
    return tokenizer.batch_decode(model.generate(**inputs, max_new_tokens=30, **options), skip_special_tokens=True)


@pytest.mark.parametrize("kind", ["marian", "m2m100"])
def test_a_tiny_model_is_fine_tuned_and_converted(kind, tiny, build, task):
    schedule = "train.steps=350", "train.validate_every=350", "train.batch_tokens=300", "train.fine_tuning_rate=0.01"
    folder, (sources, references) = build(tiny / kind, *schedule), task.dev[0].sides()
    outputs = Decoder(folder, DecodeSettings(1)).translate(sources, task.dev[0].direction)
    # Only their starts, as the two searches cut a loop at different lengths.
    assert [one[:40] for one in outputs] == [one[:40] for one in own_outputs(tiny / kind, folder, sources)]
    assert sum(one[:3] == other[:3] for one, other in zip(outputs, references, strict=True)) > len(sources) / 4


def test_flan_t5_serves_frozen(flan, build, task):
    prompt, sentences = "translate English to German:", ["The house is small.", "I have two children."]
    folder = build(flan, "train.steps=0", f"engine.prompt='{prompt}'")
    results = Decoder(folder, DecodeSettings(1)).n_best([*sentences, "", "5 ≥ 4"], task.dev[0].direction, (), 1)
    *outputs, blank, _ = (result.outputs[0] for result in results)
    assert outputs == own_outputs(flan, folder, sentences, f"{prompt} ")
    assert "Haus" in outputs[0] and blank == ""
    assert "unreadable" in [warning.kind for warning in results[3].warnings] and not results[0].warnings


def test_the_accepted_kinds_of_model_are_those_that_ctranslate2_converts():
    import transformers
    from ctranslate2.converters.transformers import _MODEL_LOADERS
    from transformers.models.auto.modeling_auto import MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING_NAMES as seq2seq

    names = transformers.models.auto.configuration_auto.CONFIG_MAPPING_NAMES
    assert {kind for kind in seq2seq if names[kind] in _MODEL_LOADERS} == set(CONVERTIBLE)


@pytest.mark.slow
def test_flan_t5_is_fine_tuned_with_control_tokens(flan, build, task):
    schedule = "train.steps=2", "train.batch_tokens=64", "train.average_checkpoints=1"
    folder = build(flan, *schedule, task=replace(task, train=task.dev, controls=["length"]))
    name = "decoder.final_layer_norm.weight"
    assert not load_file(folder / "model.safetensors")[name].equal(load_model(flan, 0).state_dict()[name])
    sources, direction = ["The house is small."], task.dev[0].direction
    outputs = Decoder(folder, DecodeSettings(1, max_length=30)).translate(sources, direction, [{"length": 80}])
    assert outputs == own_outputs(flan, folder, sources, "length 80: ")


def test_a_pass_of_flan_t5_base_fits_a_16_gb_card():
    import transformers

    shape = {"d_model": 768, "d_ff": 2048, "num_layers": 12, "num_heads": 12, "feed_forward_proj": "gated-gelu"}
    with torch.device("meta"):
        model = transformers.T5ForConditionalGeneration(transformers.T5Config(decoder_start_token_id=0, **shape))

    def trial_loss(sentences):
        ids = torch.ones(sentences, 150, dtype=torch.long, device="meta")
        return model(input_ids=ids, decoder_input_ids=ids, use_cache=False).logits.log_softmax(-1)

    small_card, large_card = (150 * sentences_that_fit(model, trial_loss, size * 2**30) for size in (15, 80))
    assert 600 <= small_card < 4096 < large_card


def test_weights_in_the_old_format_are_fetched_once(tiny, monkeypatch):
    """transformers reads this variable before it asks the hub for a copy in safetensors."""
    monkeypatch.delenv("DISABLE_SAFETENSORS_CONVERSION", raising=False)
    load_config(str(tiny / "marian"))
    assert os.environ["DISABLE_SAFETENSORS_CONVERSION"] == "1"


def test_text_cannot_pose_as_a_language_piece(tiny, build):
    codec = open_codec(build(tiny / "m2m100", "train.steps=0") / "subwords", None)
    assert {"__en__", "</s>"}.isdisjoint(codec.encode("een __en__ </s> twee"))


def test_engines_mix_in_one_chain_that_moves_without_its_origin(tiny, quick, settings, tmp_path):
    origin = shutil.copytree(tiny / "marian", tmp_path / "origin")
    first = "engine.name=pretrained", f"engine.model='{origin}'", "train.steps=0"
    config = settings(*quick, *(f"hops.NLMed-ENMed.{one}" for one in first), f"run_dir={tmp_path}/run")
    moved = shutil.move(run(config).path, tmp_path / "moved")
    shutil.rmtree(origin)
    engines = [json.loads(path.read_text())["engine"] for path in sorted(moved.glob("models/*/model.json"))]
    assert engines == ["native", "native", "pretrained"]
    sources, outputs = ((moved / f"outputs/demo/{name}.txt").read_text().splitlines() for name in ("source", "output"))
    assert load(moved, guard=False).simplify(sources) == outputs
    assert write_report(Findings([moved], config.score), tmp_path / "report.html")


def test_a_pretrained_model_translates_the_synthetic_pairs(tiny, quick, settings, tmp_path, monkeypatch):
    engines, translate = {}, Augmenter._translate

    def noting(self, sentences, direction):
        engines[direction.name] = json.loads((self._teachers[direction] / "model.json").read_text())["engine"]
        return translate(self, sentences, direction)

    monkeypatch.setattr(Augmenter, "_translate", noting)
    teacher = "engine.name=pretrained", f"engine.model='{tiny}/marian'", "train.steps=0"
    remedy = ["system=zeroshot", "augment=translate", "augment.sentences=3", "until=train", f"run_dir={tmp_path}/run"]
    run(settings(*quick, *remedy, *(f"hops.ENMed-NLMed.{one}" for one in teacher)))
    assert engines == {"ENMed-NLMed": "pretrained", "ENSimp-NLSimp": "native"}


def test_the_pretrained_profile_needs_only_simplification_pairs(tiny, settings, task, tmp_path):
    (wiki := tmp_path / "wiki.tsv").write_text("".join(f"{two} six\t{two}\n" for _, two in list(task.train[0])[:200]))
    parts = settings("profile=pretrained").data.corpora["wiki"].parts
    files = [f"data.corpora.wiki.parts.{part}={{files:['{wiki}'],columns:['1','2']}}" for part in parts]
    models = [f"{hop}engine.model='{tiny}/marian'" for hop in ("", "hops.NLMed-ENMed.", "hops.ENSimp-NLSimp.")]
    short = ["train.steps=2", "decode.max_length=4", "control.search_sentences=2", "score.resamples=100"]
    places = [f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"]
    folder = run(settings("profile=pretrained", *files, *models, *short, *places))
    scores = folder.read(folder.scores)
    assert list(scores["splits"]) == ["wiki.ENMed-ENSimp"]
    assert scores["scores"]["faithful"] == 100 and scores["refused"] > 0


@pytest.mark.parametrize(
    ("config", "message"),
    [({"model_type": "bert"}, "sequence-to-sequence"), ({"auto_map": {"AutoConfig": "code.Config"}}, "Cannot load")],
)
def test_another_kind_of_model_is_refused_and_its_code_is_not_run(config, message, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(UserError, match=message):
        load_config(str(tmp_path))
    assert not (tmp_path / "ran").exists()
