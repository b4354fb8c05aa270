import ctypes
import sys
from types import SimpleNamespace

import ctranslate2
import pytest
import torch
from safetensors.torch import load_model

from data_prep.io.files import read_json
from data_prep.subwords.vocabulary import END, START, Vocabulary
from nmt_simplify.engines import ctranslate
from nmt_simplify.engines.codec import open_codec
from nmt_simplify.engines.ctranslate import CTranslate2Search
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.decoding_device import decoding_device, load_cublas
from nmt_simplify.engines.native.batches import Side
from nmt_simplify.engines.native.transformer import Transformer
from nmt_simplify.engines.settings import DecodeSettings, ModelSettings
from nmt_simplify.engines.task import Direction

DIRECTION = Direction("NL", "EN", "nl", "en")


@pytest.fixture
def translate(trained):
    return lambda sentences, **settings: Decoder(trained, DecodeSettings(6, **settings)).translate(sentences, DIRECTION)


@pytest.fixture
def fresh_device():
    decoding_device.cache_clear()
    yield
    decoding_device.cache_clear()


def test_the_export_computes_what_torch_does(trained):
    vocabulary = Vocabulary(trained / "subwords")
    model = Transformer(ModelSettings(**read_json(trained / "model.json")["model"]), len(vocabulary.pieces)).eval()
    load_model(model, trained / "model.safetensors")
    source, target = [*vocabulary.encode("een twee drie."), END], [START, *vocabulary.encode("six two one."), END]
    source_ids, target_ids = (torch.tensor([[vocabulary.ids[piece] for piece in side]]) for side in (source, target))
    sides = (
        Side(ids[0], torch.arange(ids.size(1)), torch.ones_like(ids), None) for ids in (source_ids, target_ids[:, :-1])
    )
    log_probabilities = model.generator(model(*sides)).log_softmax(-1)
    expected = log_probabilities.gather(1, target_ids[0, 1:, None])[:, 0].tolist()
    (scored,) = ctranslate2.Translator(str(trained / "ctranslate2")).score_batch([source], [target[:-1]])
    assert scored.log_probs == pytest.approx(expected, abs=1e-3)


def test_int8_and_more_cores_decode_as_float32_on_one(translate, task, monkeypatch):
    sources, _ = task.dev[0].sides()
    plain = translate(sources, device="cpu")
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert translate(sources, device="cpu", batch_tokens=32) == plain
    assert sum(map(str.__eq__, translate(sources, compute_type="int8"), plain)) >= 48


@pytest.mark.gpu
@pytest.mark.parametrize("compute_type", ["float32", "auto"])
def test_a_gpu_decodes_as_the_cpu(translate, task, compute_type):
    sources, _ = task.dev[0].sides()
    assert decoding_device("cuda") == "cuda"
    on_gpu = translate(sources, device="cuda", compute_type=compute_type)
    assert sum(map(str.__eq__, on_gpu, translate(sources, device="cpu"))) >= 48


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_many_forbidden_pieces_leave_the_output_layer_and_give_the_same_outputs(trained, task, monkeypatch, device):
    codec, vocabulary = open_codec(trained / "subwords", None), Vocabulary(trained / "subwords")
    sources = [codec.source(codec.encode(text), DIRECTION, {}) for text in task.dev[0].sides()[0][:10]]
    allowed = {END, *vocabulary.encode("one two three four five six.")}
    forbidden = [piece for piece in vocabulary.pieces if piece not in allowed]
    suppressed, translate_batch = [], ctranslate2.Translator.translate_batch

    def counting(self, *arguments, **options):
        suppressed.append(len(options["suppress_sequences"]))
        return translate_batch(self, *arguments, **options)

    monkeypatch.setattr(ctranslate2.Translator, "translate_batch", counting)
    search = CTranslate2Search(trained, DecodeSettings(3, max_length=9, device=device))
    free, restricted = (search(sources, [START], pieces, 3) for pieces in ([], forbidden))
    assert search(sources, [START], [], 3) == free != restricted
    assert {piece for outputs in restricted for output in outputs for piece in output} <= allowed
    assert max(suppressed) <= 4 < len(forbidden)
    monkeypatch.setattr(ctranslate, "_MOST_SUPPRESSED", 10**6)
    assert search(sources, [START], forbidden, 3) == restricted


def test_blank_lines_stay_blank(translate):
    assert translate(["een twee drie.", "", "drie vier zes."]) == ["one two three.", "", "three four six."]
    assert translate([]) == []


def test_an_output_does_not_depend_on_its_batch(translate):
    assert translate(["1.", "zes zeven " * 30, "acht negen tien een."])[0] == translate(["1."])[0]


def warnings_of(results):
    return [[warning.kind for warning in result.warnings] for result in results]


def test_a_very_long_line_is_translated_to_its_end(trained):
    sentences = ["een twee drie.", "een twee drie vier vijf. " * 1000 + "negen acht zeven.", "drie vier zes."]
    results = Decoder(trained, DecodeSettings(6)).n_best(sentences, DIRECTION, (), 1)
    expected = ["one two three.", "one two three four five. " * 1000 + "nine eight seven.", "three four six."]
    assert [result.outputs for result in results] == [[output] for output in expected]
    assert warnings_of(results) == [[], ["split"], []]


def test_no_piece_is_lost_in_cutting(trained):
    text = "een twee. " + "drie " * 20 + "x" * 30 + ". vier"
    chunks = list(Decoder(trained, DecodeSettings(1))._chunks(text))
    assert sum(chunks, []) == Vocabulary(trained / "subwords").encode(text)
    assert max(map(len, chunks)) == 8


def test_a_cut_output_is_reported(trained):
    decoder = Decoder(trained, DecodeSettings(6, max_length=6))
    results = decoder.n_best(["een twee drie.", "een twee drie vier vijf zes."], DIRECTION, (), 1)
    assert warnings_of(results) == [[], ["cut"]]


def test_a_model_set_up_for_a_gpu_decodes_without_one(translate, monkeypatch, fresh_device):
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 0)
    assert translate(["een twee drie."], device="cuda") == ["one two three."]


def test_a_missing_cublas_12_falls_back_with_advice(translate, monkeypatch, caplog, fresh_device):
    def missing(name):
        raise OSError(name)

    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(ctypes, "CDLL", missing)
    assert translate(["een twee drie."]) == ["one two three."]
    assert "nvidia-cublas-cu12" in caplog.text


def test_cublas_12_is_loaded_by_its_path_in_the_environment(tmp_path, monkeypatch):
    (library := tmp_path / "nvidia/cublas/lib/libcublas.so.12").parent.mkdir(parents=True)
    library.touch()
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    monkeypatch.setattr(ctypes, "CDLL", (loaded := []).append)
    assert load_cublas()
    assert loaded == [str(library)]


@pytest.mark.parametrize("full_at", ["loading", "searching"])
def test_decoding_leaves_a_full_gpu_for_the_cpu(translate, monkeypatch, caplog, full_at):
    translator, events = ctranslate2.Translator, []

    def run_out(*_, **__):
        raise RuntimeError("CUDA failed with error out of memory")

    def on_a_full_gpu(*given, device, **options):
        events.append(device)
        if device == "cpu":
            return translator(*given, device=device, **options)
        return run_out() if full_at == "loading" else SimpleNamespace(translate_batch=run_out)

    monkeypatch.setattr(ctranslate, "decoding_device", lambda _: "cuda")
    monkeypatch.setattr(ctranslate, "release_gpu_memory", lambda: events.append("torch's cache is freed"))
    monkeypatch.setattr(ctranslate2, "Translator", on_a_full_gpu)
    assert translate(["een twee drie."]) == ["one two three."]
    assert events == ["torch's cache is freed", "cuda", "cpu"]
    assert "too little free memory" in caplog.text


@pytest.mark.parametrize(
    ("position", "framed"),
    [
        (None, (["a", END], START)),
        ("source", (["<2EN>", "a", END], START)),
        ("target", (["a", END], "<2EN>")),
        ("both", (["<2EN>", "a", END], "<2EN>")),
    ],
)
def test_where_the_tag_goes(position, framed, task):
    codec = open_codec(task.vocabulary, position)
    assert (codec.source(["a"], DIRECTION, {}), *codec.prefix(DIRECTION)) == framed
