import json
import random
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from safetensors.torch import load_file

from data_prep.io.errors import UserError
from data_prep.io.files import read_json
from data_prep.pairs import Pair, read_pairs, write_pairs
from data_prep.text import TextSettings
from nmt_simplify import load
from nmt_simplify.cli import main
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.run import run
from nmt_simplify.experiment.stages.augment import Augmenter, taught_directions
from nmt_simplify.experiment.stages.control_search import climb, search_stage
from nmt_simplify.steps.spec import StepSpec
from nmt_simplify.steps.step import Candidate
from nmt_simplify.systems.chain import unguarded
from nmt_simplify.systems.mixture import mixture
from nmt_simplify.systems.table import system_of

WORDS = ["blue", "pink", "grey", "gold", "lime", "navy", "teal", "rose", "jade", "plum"]


def stages(folder):
    return {(one["stage"], one["subject"]): one for one in read_json(folder.counts)["stages"]}


@pytest.fixture(scope="module")
def shortener(settings, tmp_path_factory):
    """Its corpus keeps all of a sentence, or half. Its dev set wants half."""
    folder, generator = tmp_path_factory.mktemp("shortener"), random.Random(0)
    rows = [generator.sample(WORDS, 6) for _ in range(2000)]
    for name, chosen, sizes in ("train", rows[30:], [3, 6]), ("dev", rows[:30], [3]):
        pairs = (Pair(" ".join(row), " ".join(row[: generator.choice(sizes)]), "") for row in chosen)
        write_pairs(folder / f"{name}.tsv", pairs)
    (folder / "data").mkdir()
    train, dev = ({"files": [f"{folder}/{name}.tsv"], "columns": ["1", "2"]} for name in ("train", "dev"))
    data = {"varieties": {"Long": "en", "Short": "en"}, "route": ["Long", "Short"], "dev_sets": {"half": dev}}
    data["corpora"] = {"colours": {"source": "Long", "target": "Short", "parts": {"all": train}}}
    (folder / "data/colours.yaml").write_text(json.dumps(data))
    overrides = [f"hydra.searchpath=[file://{folder}]", "data=colours", "control=access", "control.features=[length]"]
    overrides += ["control.grid.length=[0.5,1]", "control.min_bleu_share=0", "engine.precision=float32"]
    overrides += [
        "model.width=32",
        "model.feed_forward=32",
        "model.dropout=0",
        "model.attention_dropout=0",
        "model.encoder_layers=1",
        "model.decoder_layers=1",
        "train.batch_tokens=300",
    ]
    overrides += ["train.steps=300", "train.warmup_steps=100", "until=train", f"cache_dir={folder}/cache"]
    return run(settings(*overrides, f"run_dir={folder}/run"))


def test_the_length_token_changes_the_length(shortener, tmp_path, capsys):
    sentences = [" ".join(WORDS[start : start + 6]) for start in range(3)]
    (file := tmp_path / "in.txt").write_text("\n".join(sentences))
    for ratio, words in ("0.5", 3), ("1", 6):
        assert main(["simplify", "--model", str(shortener.path), "--no-guard", "--length", ratio, str(file)]) == 0
        assert len(capsys.readouterr().out.split()) / len(sentences) == pytest.approx(words, abs=0.7)


def test_the_value_that_suits_the_dev_set_becomes_the_default(shortener):
    tried = stages(shortener)["control", "search"]["tried"]
    best, sentences = max(tried, key=lambda one: one["sari"])["length"], [" ".join(WORDS[:6])]
    assert read_json(shortener.system)["steps"][0]["controls"] == {"length": best}
    default = load(shortener.path, guard=False).simplify(sentences)
    for length in 50, 100:
        asked = load(shortener.path, guard=False, controls={"length": length / 100}).simplify(sentences)
        assert (asked == default) == (length == best)


@dataclass
class Truncator(StepSpec):
    """Keeps exactly the share of the words that its length token asks for."""

    def load(self, store):
        return self

    def candidates(self, texts, sources, n_best):
        kept = (text.split()[: len(text.split()) * self.controls["length"] // 100] for text in texts)
        return [[Candidate(" ".join(words))] for words in kept]


@pytest.mark.parametrize(("share", "length"), [(0, 20), (0.5, 100), (2, 100)])
def test_the_bleu_floor_overrules_a_better_sari(share, length, settings, tmp_path):
    # Keeping 2 of the 10 words has SARI 30 and BLEU 0, and the copy has 23 and 52. At a share of 2, neither passes.
    sources = [" ".join(WORDS[start:] + WORDS[:start]) for start in range(5)]
    references = [[" ".join(source.split()[:6]) for source in sources]]
    options = "control.features=[length]", "control.grid.length=[0.2,1]", f"control.min_bleu_share={share}"
    chain, control = unguarded(Truncator("Short", "en"), "en"), settings("control=access", *options).control
    store = SimpleNamespace(model=lambda name: tmp_path / name)
    assert search_stage(Cache(tmp_path), chain, 0, store, control, (sources, references)) == {"length": length}


def test_the_search_takes_the_best_sari_that_keeps_enough_bleu():
    def merit(values):
        bleu = values["length"] + values["edit"]
        return min(0, bleu - 160), -bleu

    assert sum(climb({"length": [60, 80, 100], "edit": [60, 80, 100]}, merit).values()) == 160


def test_translation_hops_borrow_each_others_corpora_the_right_way_round(settings):
    config = settings("mix=translation", "mix.weights.NLMed-ENMed.medical=3", "mix.weights.ENSimp-NLSimp.medical=0.5")
    read = {
        name: [(one.corpus, one.reverse, one.weight) for one in mixture(own, config.data, config.mix)]
        for name, own in system_of(config).plan().models.items()
    }
    assert read == {
        "NLMed-ENMed": [("medical", False, 3), ("everyday", True, 1)],
        "ENMed-ENSimp": [("wiki", False, 1)],
        "ENSimp-NLSimp": [("everyday", False, 1), ("medical", True, 0.5)],
    }


def test_weights_and_subword_dropout_multiply_the_examples(pivot_run, quick, settings, tmp_path):
    remedies = "mix.weights.NLMed-ENMed.medical=3", "subword.dropout=0.1", "subword.samples=2"
    folder = run(settings(*quick, *remedies, "until=train", f"run_dir={tmp_path}"))
    for model, times in ("NLMed-ENMed", 6), ("ENMed-ENSimp", 2):
        assert stages(folder)["encode", model]["in"] == times * stages(pivot_run)["encode", model]["in"]


def test_remedies_start_from_the_plain_runs_model(zeroshot_run, quick, settings, tmp_path):
    remedies = [
        "control=access",
        *(f"control.values.{name}=0.8" for name in ("length", "edit", "rarity")),
        "filter=simplification",
    ]
    remedies += ["augment=denoise", "train.further_steps=2", "system.then=lexical-nl", "guard.enabled=true"]
    folder = run(settings(*quick, "system=zeroshot", *remedies, f"run_dir={tmp_path}"))
    assert stages(folder)["train", "zeroshot, plain"]["cached"]
    assert stages(folder)["augment", "denoising NLMed"]["out"] > 100
    plain, further = (load_file(one.model("zeroshot") / "model.safetensors") for one in (zeroshot_run, folder))
    assert all((further[name][: len(weight)] - weight).abs().max() < 0.01 for name, weight in plain.items())
    scores = read_json(folder.scores)
    assert scores["zero_shot"] and scores["scores"]["faithful"] == 100 and scores["refused"] > 0
    sources, outputs = (
        (folder.outputs("demo") / name).read_text().splitlines() for name in ("source.txt", "output.txt")
    )
    assert load(folder.path).simplify(sources) == outputs


def test_ready_made_pairs_are_filtered_and_end_the_zero_shot_label(zeroshot_run, quick, settings, tmp_path):
    tested = (zeroshot_run.outputs("demo") / "source.txt").read_text().splitlines()[0]
    rows = [
        ("Neem bij hypertensie 5 mg van dit middel.", "Neem 5 mg van dit middel."),
        ("Neem bij migraine 5 mg van dit middel.", "Neem 50 mg van dit middel."),
        (tested.upper(), f"Dus {tested}"),
    ]
    write_pairs(tmp_path / "pairs.tsv", (Pair(*row, "") for row in rows))
    own = f"data.ready_made.own={{files:['{tmp_path}/pairs.tsv'],columns:['1','2']}}"
    more = "augment.backtranslate=1", "augment.translate=1", "augment.sentences=5"
    folder = run(settings(*quick, "system=zeroshot", "augment=ready_made", own, *more, f"run_dir={tmp_path}/run"))
    assert stages(folder)["augment", "ready-made pairs"]["dropped"] == {"unfaithful": 1, "in a dev or test set": 1}
    assert stages(folder)["augment", "back-translation"]["in"] == 5
    scores = read_json(folder.scores)
    assert not scores["zero_shot"] and "no longer zero-shot" in scores["note"]


def test_synthetic_pairs_come_from_the_right_teachers(zeroshot_run, settings, tmp_path, monkeypatch):
    config, asked = settings("system=zeroshot", "augment=translate", "augment.backtranslate=1"), []
    config.data.test_sets = config.data.dev_sets = {}

    def translate(self, sentences, direction):
        asked.append(direction.name)
        return [f"{sentence} {direction.target.lower()}" for sentence in sentences]

    monkeypatch.setattr(Augmenter, "_translate", translate)
    monkeypatch.setattr("nmt_simplify.experiment.stages.augment.check_rules", lambda pairs: [[] for _ in pairs])
    text = TextSettings(True, True)
    teachers = dict.fromkeys(taught_directions(config.data, config.augment), zeroshot_run.model("zeroshot"))
    back, translated = Augmenter(
        Cache(tmp_path), config.data, zeroshot_run.path / "data", text, config.augment, teachers
    ).bitexts()
    assert asked == ["NLSimp-ENSimp", "ENSimp-ENMed", "ENMed-NLMed", "ENMed-NLMed", "ENSimp-NLSimp"]
    real = {pair.target for pair in read_pairs(zeroshot_run.path / "data/everyday.train.tsv")}
    assert back.sides()[1] and all(one == f"{two} ensimp enmed nlmed" and two in real for one, two in back)
    assert translated.sides()[1] and all(one.endswith(" nlmed") and two.endswith(" nlsimp") for one, two in translated)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("augment=denoise", "needs system=zeroshot"),
        ("system=zeroshot augment=ready_made", "data.ready_made"),
        ("mix.weights.NLMed-NLSimp.medical=2", "key of mix.weights"),
        ("mix.weights.NLMed-ENMed.wiki=2", "corpus in mix.weights.NLMed-ENMed"),
        ("mix.weights.NLMed-ENMed.medical=0", "nothing to train on"),
        ("hops.NLMed-EN.train.steps=5", "key of `hops`"),
        ("hops.NLMed-ENMed.train.stepz=5", "hops.NLMed-ENMed.*stepz"),
        ("hops.NLMed-ENMed.train.steps=0", "except with engine=pretrained"),
        ("control.values.length=0.8", "control=access"),
        ("profile=pretrained train.steps=0", "must be learned"),
        ("profile=tatoeba control=access", "data.dev_sets"),
        ("system.then=lexical-en", "another language"),
    ],
)
def test_a_remedy_that_cannot_work_is_refused_at_once(overrides, message, settings):
    with pytest.raises(UserError, match=message):
        settings(*overrides.split())
