import json
import shutil
import zipfile

import pytest

from data_prep.io.files import read_json, read_lines, write_lines
from nmt_simplify import Results, UserError, load
from nmt_simplify.cli import main
from nmt_simplify.experiment.run import run
from nmt_simplify.systems.explanation import explain

SMALL_GRID = ["babelfish.grid.threshold=[0,30]", "babelfish.grid.k=[2,1]", "babelfish.grid.r=[1,2]"]
PAIRS = [
    *(("typed", f"{number} tab po", f"{number} tablets by mouth") for number in range(2, 9)),
    *(("form", f"Rest for {number} days.", f"Rest for {number} days.") for number in range(2, 7)),
]


@pytest.fixture(scope="module")
def overrides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexical")
    write_lines(folder / "test.tsv", ["subset\tsource\treference", *map("\t".join, PAIRS)])
    own = f"data.test_sets.instructions.files=[{folder}/test.tsv]"
    return ["system=lexical", own, f"cache_dir={folder}/cache", "score.resamples=100", *SMALL_GRID]


@pytest.fixture(scope="module")
def lexical_run(overrides, settings, tmp_path_factory):
    return run(settings(*overrides, "lexical.write_arpa=true", f"run_dir={tmp_path_factory.mktemp('runs')}/lexical"))


@pytest.fixture
def rerun(overrides, settings, tmp_path):
    return lambda *more: run(settings(*overrides, f"run_dir={tmp_path}/run", *more))


def stages(folder):
    return {(entry["stage"], entry["subject"]): entry for entry in read_json(folder.counts)["stages"]}


def test_a_moved_run_simplifies_as_it_scored(lexical_run, tmp_path):
    moved = shutil.copytree(lexical_run.path, tmp_path / "patiënt (v2)?")
    sources, outputs = (list(read_lines(moved / f"outputs/instructions/{name}.txt")) for name in ("source", "output"))
    assert load(moved, guard=False).simplify(sources) == outputs == [reference for _, _, reference in PAIRS]
    scores = read_json(moved / "scores.json")
    assert scores["scores"]["bleu"] == pytest.approx(100)
    assert "model-written" in scores["note"]
    assert stages(lexical_run)["tune", "instructions_dev"]["tuned"]["threshold"] == 30


def test_the_cross_validation(lexical_run):
    found = read_json(lexical_run.crossval("instructions") / "findings.json")
    assert [len(found["folds"]), *found["subsets"]] == [5, "", "typed", "form"]
    typed = found["subsets"]["typed"]
    assert {key: typed["statistics"][key] for key in ("instances", "words", "novelties", "unchanged")} == {
        "instances": 7,
        "words": 3,
        "novelties": 3,
        "unchanged": 0,
    }
    assert typed["hardest"] == [["tab", 7], ["po", 7]]
    saris = [
        typed["systems"][name]["sari"] for name in ("No change", "Longest match + preferred names", "Dr. Babel Fish")
    ]
    assert saris[0] < saris[1] < saris[2]
    assert typed["systems"]["No change"]["pinc"] == 0
    assert [point["hard"] > 0 for point in found["by_threshold"]] == [False, True]
    # Each fold is tuned on its own tuning part: with no shorthand there, nothing is replaced.
    for (_, tune, test), tuned in zip(found["folds"], found["tuned"]["Dr. Babel Fish"], strict=True):
        assert tuned["threshold"] == (30 if min(tune) < 7 else 0)
        assert not set(tune) & set(test)


def test_one_report_and_one_notebook_hold_lexical_and_neural_runs(lexical_run, pivot_run, page, tmp_path):
    assert main(["report", str(lexical_run.path), str(pivot_run.path), f"-o={tmp_path}/r.html", "--resamples=100"]) == 0
    page.goto((tmp_path / "r.html").as_uri())
    section = page.inner_text("#cross-validation")
    assert all(
        title in section for title in ("Table 4", "Table 5", "Table 6", "Table 7", "Figure 2", "Figures 5 and 6")
    )
    results = Results(lexical_run.path, pivot_run.path, resamples=100)
    assert set(results.hops().system) == {"lexical", "pivot"}
    assert not any(key.startswith(("train.", "babelfish.")) for key in results.settings().index)


def test_an_ablation_reruns_only_what_it_changes(lexical_run, rerun):
    folder = rerun("lexical.write_arpa=true", "babelfish.margin=1", "crossval.folds=0")
    assert {stage for (stage, _), entry in stages(folder).items() if not entry["cached"]} - {"score"} == {
        "tune",
        "rewrite",
    }
    assert not folder.crossval("instructions").exists()
    with pytest.raises(UserError, match="changed since: babelfish"):
        rerun("lexical.write_arpa=true", "crossval.folds=0")


def test_a_terminology_is_trusted_less_behind_a_table(rerun, tmp_path):
    (tmp_path / "senses.txt").write_text("zyx\tpain\t1\n")
    files = [f"lexical.lexicons.{name}={{kind:stetson,file:{tmp_path}/senses.txt}}" for name in ("first", "last")]
    folder = rerun(*files, "lexical.stack=[first,bundled,last]", "until=train")
    assert [one["trust"] for one in read_json(folder.system)["steps"][0]["model"]["lexicons"]] == [30, 1e4, 1]


def test_a_ready_arpa_file_gives_the_same_model(lexical_run, rerun):
    folder = rerun(f"lexical.arpa={lexical_run.path}/models/lexical/language/model.arpa", "until=train")
    explained = [list(explain(*load(one.path).trace(["2 gtt OD, DC if pt worse"]))) for one in (folder, lexical_run)]
    assert explained[0] == explained[1]


def test_medquad_loses_its_jargon_tables_and_any_test_sentence(rerun, tmp_path):
    answers = ["Drink zyx.  REST for 3 days!   - Eat &amp; sleep", "The Human Phenotype Ontology provides qqq.", ""]
    with zipfile.ZipFile(tmp_path / "MedQuAD.zip", "w") as archive:
        archive.writestr("a/1.xml", f"<Document>{''.join(f'<Answer>{one}</Answer>' for one in answers)}</Document>")
    folder = rerun(
        f"lexical.corpus.own.files=[{tmp_path}/MedQuAD.zip]", "lexical.corpus.own.format=medquad", "until=train"
    )
    words = read_json(folder.model("lexical") / "language/words.json")["frequencies"]
    assert ("zyx" in words, "qqq" in words) == (True, False)
    assert stages(folder)["sources", "lexical.corpus.own"]["dropped"] == {"tables of jargon": 1}
    assert stages(folder)["language", "corpus"]["dropped"]["in a test set"] >= 1


def test_metamaps_output_takes_the_baselines_place(overrides, tmp_path, capsys):
    documents = [{"Document": {"Utterances": []}} for _ in PAIRS]
    (tmp_path / "out.json").write_text(json.dumps({"AllDocuments": documents}))
    metamap = f"crossval.metamap.instructions={tmp_path}/out.json"
    assert main(["run", *overrides, metamap, "lexical.write_arpa=true", f"run_dir={tmp_path}/run"]) == 0
    tables = capsys.readouterr().out
    assert ("| MetaMap + preferred names" in tables, "Longest match" in tables) == (True, False)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("lexical.stack=[umls]", "set lexical.lexicons.umls.file"),
        ("lexical.stack=[ulms]", "choose one of"),
        ("lexical.drugs=none.txt", "lexical.drugs: There is no file"),
        ("data.test_sets.instructions.files=['bundled:lexical_en']", "instructions: There is no file"),
        ("lexical.lang=nl", "lexical.lang is nl"),
        ("lexical.tune_on=instructions", "lexical.tune_on"),
        ("crossval.folds=1", "crossval.folds"),
        ("data.test_sets.instructions.subset=kind", "no header"),
    ],
)
def test_a_mistake_is_found_before_any_long_stage(rerun, tmp_path, override, message):
    with pytest.raises(UserError, match=message):
        rerun(override)
    assert not (tmp_path / "run/models").exists()


def test_the_open_profile_names_real_files(shared, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("NMT_SIMPLIFY_DATA", str(shared / "data"))
    places = f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"
    counts = stages(run(settings("system=lexical", "profile=open", "until=sources", *places)))
    assert [counts["sources", name]["out"] for name in ("test_sets.laymaker", "dev_sets.laymaker_dev")] == [1000, 250]
    assert counts["sources", "lexical.corpus.medquad"]["out"] > 50_000


def test_sheets_are_for_lexical_models(pivot_run, tmp_path, capsys):
    (tmp_path / "in").write_text("po")
    assert main(["simplify", "--model", str(pivot_run.path), "--lexicon=terms.csv", f"{tmp_path}/in"]) == 2
    assert "is no lexical model" in capsys.readouterr().err
