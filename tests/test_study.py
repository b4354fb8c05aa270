import csv
import shlex
from pathlib import Path
from statistics import mean, stdev

import pytest

from data_prep.io.files import read_json
from nmt_simplify.cli import main
from nmt_simplify.config import load_configs
from nmt_simplify.experiment.study import read_study
from nmt_simplify.systems.table import system_of

SHIPPED = [path for path in (Path(__file__).parents[1] / "experiments").glob("*.yaml") if "rows:" in path.read_text()]
GERMAN = """
varieties: {DELaw: de, FRLaw: fr, DEPlain: de}
route: [DELaw, FRLaw, DEPlain]
corpora:
  law: {source: DELaw, target: FRLaw, parts: {all: {files: [law.de, law.fr]}}}
  plain: {source: FRLaw, target: DEPlain, parts: {all: {files: [plain.fr, plain.de]}}}
test_sets:
  letters: {files: [test.hard, test.easy]}
"""
STUDY = """
title: German law, through French
configs: conf
seeds: [1, 2]
shared: [data=german, train.steps=20, model.width=16, model.feed_forward=16, decode.max_length=6, score.resamples=100]
rows:
  pivot: []
  guarded zero-shot: [system=zeroshot, guard.enabled=true]
"""
TEXTS = {
    "law.de": "Der Antrag {} ist fristgerecht einzureichen.",
    "law.fr": "La demande {} doit être déposée à temps.",
    "plain.fr": "Le formulaire {} doit être envoyé.",
    "plain.de": "Schicken Sie das Formular {}.",
    "test.hard": "Das Formular {} ist einzureichen.",
    "test.easy": "Schicken Sie uns das Formular {}.",
}


def test_a_study_of_another_language_pair_needs_only_yaml(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my study/conf/data").mkdir(parents=True)
    Path("my study/conf/data/german.yaml").write_text(GERMAN)
    Path("my study/german.yaml").write_text(STUDY, "utf-8-sig")
    for name, text in TEXTS.items():
        Path(name).write_text("\n".join(map(text.format, range(12 if "test" in name else 60))), "utf-8")
    assert main(["study", "my study/german.yaml"]) == 0
    assert "German law, through French" in capsys.readouterr().out

    (table,) = Path("runs/studies/german").glob("*.csv")
    pivot, guarded, copy, _, _ = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    command = Path("runs/studies/german/commands.sh").read_text().splitlines()[1]
    folders = [Path(config.run_dir) for config in load_configs(shlex.split(command)[3:], sweep=True)]
    saris = [read_json(folder / "scores.json")["scores"]["sari"] for folder in folders]
    assert len(saris) == 2
    assert (float(pivot["SARI"]), float(pivot["SARI SD"])) == pytest.approx((mean(saris), stdev(saris)))
    assert float(pivot["SARI low"]) - 1e-9 <= mean(saris) <= float(pivot["SARI high"]) + 1e-9
    assert float(guarded["Faithful %"]) == 100 and float(guarded["Refused %"]) > 0
    assert float(copy["SARI p"]) < 0.05


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_shipped_studies_compose_and_their_rows_differ(path):
    runs = read_study(path, seeds=[1]).runs([])
    assert len({repr(system_of(config).settings_in_effect()) for (config,) in runs.values()}) == len(runs) > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: [", "not YAML"),
        ("- one", "a mapping"),
        ("title: T\nrow: {a: []}", "row"),
        ("title: T\nrows: {}", "one or more rows"),
        ("title: T\nrows: {a: [], b: [train.stepz=1]}", "The row 'b'"),
        ("title: T\nrows: {a: [seed=2]}", "--seeds"),
        ("title: T\nrows: {a: ['system=pivot,zeroshot']}", "one whole run"),
        ("title: T\nrows: {a: [], a: [system=zeroshot]}", "duplicate key a"),
    ],
)
def test_a_faulty_study_is_refused_before_any_run(text, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("study.yaml").write_text(text)
    assert main(["study", "study.yaml"]) == 2
    assert message in capsys.readouterr().err
    assert not Path("runs").exists()
