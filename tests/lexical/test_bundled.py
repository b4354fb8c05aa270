import random
import re
import subprocess
import sys

import pytest

from data_prep.io.files import read_json, read_lines
from data_prep.text import sentence_key
from nmt_simplify import load
from nmt_simplify.cli import main
from nmt_simplify.lexical.lexicons.lexicon import Stack
from nmt_simplify.resources import BUNDLED
from nmt_simplify.runs.loading import load_lexical

SETS = {"en": BUNDLED / "instructions_en", "nl": BUNDLED / "medical_nl"}
PAPER = {
    "Take 50 mg PO daily for 2 days. Hold for SBP < 90.": (
        "Take 50 milligrams by mouth daily for 2 days. Hold for systolic blood pressure < 90."
    ),
    "Total 90 mg QAM.": "Total 90 milligrams every morning.",
    "Every 4-6 hours PRN thoracic back pain.": "Every 4-6 hours as needed for upper back pain.",
    "Take 15 g by mouth 2 times daily as needed.": "Take 15 grams by mouth 2 times daily as needed.",
    "For better hearing with the ear, avoid cleaning your cerumen.": (
        "For better hearing with the ear, avoid cleaning your earwax."
    ),
    "Take 50 Mg": "Take 50 milligrams",
    "Mg reacts with": "Magnesium reacts with",
}
ENGLISH = {
    "1 tab p.o. b.i.d. x7d": "1 tablet by mouth twice a day for 7 days",
    "10mg q4-6h prn": "10 milligrams every 4-6 hours as needed",
    "1 tab Q.I.D. P.R.N.": "1 tablet four times a day as needed.",
    "TAKE 2 TABS PO QHS": "TAKE 2 TABLETS BY MOUTH AT BEDTIME",
    "DC lisinopril": "Stop lisinopril",
    "DC home tomorrow": "Discharge home tomorrow",
    "amlodipine 5 mg OD": "amlodipine 5 milligrams once a day",
    "1 gtt OD tid": "1 drop in the right eye three times a day",
    "PT reports less pain": "Patient reports less pain",
    "refer to PT for the knee": "refer to physical therapy for the knee",
    "Depakote ER, go to the ER": "Depakote ER, go to the emergency room",
    "one 500 mg tab": "one 500 milligram tablet",
    "high blood pressure (hypertension)": "high blood pressure (hypertension)",
    "atrial fibrillation (AF)": "irregular heartbeat (AF)",
    " \t½ tab  po\u00a0(cafe\u0301) \u2028": " \t½ tablet  by mouth\u00a0(cafe\u0301) \u2028",
}
DUTCH = {
    "metformine 2dd1 tabl": "metformine 2 keer per dag 1 tablet",
    "z.n. 2 tabl a.n. innemen": "zo nodig 2 tabletten voor de nacht innemen",
    "1dd0,5 tabl": "1 keer per dag 0,5 tablet",
    "Hypertensie is een hoge bloeddruk": "Hypertensie is een hoge bloeddruk",
    "Indien u hypertensie heeft": "Als u hoge bloeddruk heeft",
}
LEFT_ALONE = ["", "  ", "Call us as soon as you can, or come in.", "B12, 5-FU, IL-6, 10⁹/", "www.x.org/po/bid", "q_h"]


@pytest.fixture(scope="module")
def models():
    return {lang: load_lexical(f"lexical-{lang}") for lang in SETS}


def cells(lang, name):
    return [line.split("\t")[1:] for line in read_lines(SETS[lang] / name)][1:]


@pytest.mark.parametrize(("lang", "examples"), [("en", PAPER), ("en", ENGLISH), ("nl", DUTCH)])
def test_examples(models, lang, examples):
    assert dict(zip(examples, models[lang].simplify(list(examples)), strict=True)) == examples


def test_what_is_no_term_is_left_alone(models):
    assert models["en"].simplify(LEFT_ALONE) == LEFT_ALONE


def test_the_language_model_alone_decides_what_mg_means(models, toy):
    layers = models["en"].resources.stack.layers
    assert not Stack(layers).senses("mg reacts")
    reversed_world = toy(layers, ["take 5 magnesium", "milligram reacts with"] * 3)
    assert reversed_world.simplify(["Take 50 Mg", "Mg reacts with"]) == ["Take 50 magnesium", "Milligram reacts with"]


@pytest.mark.parametrize("lang", SETS)
def test_no_term_changes_a_number(models, lang):
    generator = random.Random(1)
    terms = list(models[lang].resources.stack.layers[0].lexicon.entries)
    shorthand = [term for term in terms if len(term) < 4 or "_" in term]

    def piece(term):
        number = generator.choice(["1", "0.5", "2,5", "4-6", "1/2", "½", "1,000", "08:00"])
        return term.replace("_", number).replace(" ", generator.choice([" ", " ", ""])) + generator.choice("  /(")

    lines = ["".join(map(piece, [term, *generator.choices(["_", generator.choice(shorthand)], k=2)])) for term in terms]
    lines += [source for source, *_ in cells(lang, "dev.tsv")]
    for line, output in zip(lines, models[lang].simplify(lines), strict=True):
        numbers = [re.findall(r"[\d½]+(?:[-.,/:]\d+)*", text) for text in (line, output)]
        assert numbers[0] == numbers[1], (line, output)


@pytest.mark.parametrize("lang", SETS)
def test_the_resources_are_labelled_large_enough_and_hold_no_test_sentence(lang):
    folder = BUNDLED / f"lexical_{lang}"
    tables = [list(read_lines(path)) for path in folder.glob("lexicon/*.tsv")]
    assert all("Model-written, and not clinically reviewed" in lines[0] for lines in tables)
    assert sum("\t" in line for lines in tables for line in lines) >= 1200
    reserved = [text for name in ("dev.tsv", "test.tsv") for row in cells(lang, name) for text in row]
    reserved += [*PAPER, *PAPER.values(), "Hold for systolic blood pressure < 90", "Take 3 tablets by mouth"]
    corpus = [line for path in folder.glob("corpus/*.txt") for line in read_lines(path)]
    assert not set(map(sentence_key, corpus)) & set(map(sentence_key, reserved))
    assert not any("reacts with" in line for line in corpus)


@pytest.mark.parametrize("lang", SETS)
def test_a_run_rebuilds_the_bundled_model(models, lang, tmp_path):
    places = f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"
    assert main(["run", "system=lexical", f"lexical={lang}", "until=train", *places]) == 0
    tuned = read_json(tmp_path / "run/system.json")["steps"][0]["model"]["tuned"]
    assert tuned == read_json(BUNDLED / f"lexical_{lang}/tuned.json")
    sources = [source for source, *_ in cells(lang, "dev.tsv")]
    assert load(tmp_path / "run", guard=False).simplify(sources) == models[lang].simplify(sources)


def test_the_command_explains_takes_a_sheet_and_loads_no_heavy_library(tmp_path):
    (tmp_path / "own.csv").write_text("term;plain\nwater;tap water\nbid;bid\nq _ z;each _ zonks\n")
    code = "import sys, nmt_simplify.cli; nmt_simplify.cli.main(); print(*sys.modules)"
    command = [
        sys.executable,
        "-c",
        code,
        "simplify",
        "--model=lexical-en",
        "--explain",
        f"--lexicon={tmp_path}/own.csv",
    ]
    done = subprocess.run(command, input="\ufeffq3z bid with water\r\n\n5 Mg".encode(), capture_output=True, check=True)
    *lines, modules = done.stdout.decode().splitlines()
    assert lines == ["each 3 zonks bid with tap water", "", "5 milligrams"]
    assert re.search(r"line 3: Mg -> milligrams  \[milligrams 0.00; magnesium -\d", done.stderr.decode())
    assert not {"torch", "pandas", "scipy", "hydra", "ctranslate2"} & set(modules.split())
