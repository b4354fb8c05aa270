import csv
import json
import subprocess
import sys

import pytest

from nmt_simplify.cli import main


@pytest.fixture
def score_arguments(tmp_path):
    texts = {"source": "Staak het gebruik bij koorts.\n", "output": "\ufeffStop bij koorts nu.\r\n\r\n"}
    for name, text in (texts | {"refs": "stop bij koorts nu."}).items():
        (tmp_path / name).write_bytes(text.encode())
    return ["score", "--lang", "nl", *(f"--{name}={tmp_path / name}" for name in ("source", "output", "refs"))]


def test_simplify_writes_only_one_line_for_each_input_line(pivot_run):
    command = [sys.executable, "-m", "nmt_simplify", "simplify", "--model", pivot_run.path]
    done = subprocess.run(command, input="Eén.\u2028Ja.\n\n  \nTwee.".encode(), capture_output=True, check=True)
    assert [bool(line) for line in done.stdout.split(b"\n")] == [True, False, False, True, False]


def test_paragraphs_come_back_in_their_layout(tmp_path, capsys):
    text = "Let op\r\n\r\nDr. Bos ziet hypertensie. Neem bijv. 5 mg\r\nper dag.\r\n- Meld hypertensie.\r\n"
    (file := tmp_path / "letter.txt").write_bytes(text.encode("utf-8-sig"))
    command = ["simplify", "--model", "lexical-nl", "--paragraphs", str(file)]
    assert main(command) == 0
    first, blank, *_, item = capsys.readouterr().out.splitlines()
    assert (first, blank, item) == ("Let op", "", "- Meld hoge bloeddruk.")
    assert main([*command, "--json"]) == 0
    records = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [record["line"] for record in records] == [1, 3, 3, 5]
    assert records[2]["source"] == "Neem bijv. 5 mg per dag."


def test_the_guard_is_on_unless_it_is_turned_off(pivot_run, tmp_path, capsys):
    (file := tmp_path / "in.txt").write_text("Neem niet meer dan 17,5 mg.")
    command = ["simplify", "--model", str(pivot_run.path), "--json", str(file)]
    assert main(command) == 0
    output, warnings = capsys.readouterr()
    guarded = json.loads(output)
    assert guarded["output"] == guarded["source"] and guarded["refused"]
    assert "line 1: NLSimp refused" in warnings and "For 1 of 1 sentences" in warnings
    assert main([*command, "--no-guard"]) == 0
    bare = json.loads(capsys.readouterr().out)
    assert bare["output"] == bare["hops"]["NLSimp"] != bare["source"] and "number lost" in bare["flags"][0]
    for mistake, message in ("--length=0.8", "control=access"), ("--then=lexical-en", "writes 'nl'"):
        assert main([*command, mistake]) == 2
        assert message in capsys.readouterr().err


def test_score(score_arguments, capsys):
    assert main([*score_arguments, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["scores"]["bleu"] == pytest.approx(100)
    assert result["baselines"]["copy"]["copy_rate"] == 100
    assert main(score_arguments) == 0
    assert "baseline: first 80% of words" in capsys.readouterr().out


def test_score_against_a_rival_with_sentences_and_tables(score_arguments, tmp_path, capsys):
    (tmp_path / "rival.txt").write_text("=Staak 2 keer.")
    more = [f"--against={tmp_path}/rival.txt", f"--per-sentence={tmp_path}/each.csv", f"--tables={tmp_path}/tables"]
    assert main([*score_arguments, *more, "--json"]) == 0
    output, warnings = capsys.readouterr()
    result = json.loads(output)
    assert result["rivals"]["rival.txt"]["numbers_kept"] == 0
    assert result["p_values"]["rival.txt"]["sari"] == 1  # one sentence proves nothing
    assert "output is not shown to be better than copying the source" in warnings
    with (tmp_path / "each.csv").open(encoding="utf-8-sig") as rows:
        found = [(row["output"], row["problems"]) for row in csv.DictReader(rows)]
    assert found == [("Stop bij koorts nu.", ""), ("'=Staak 2 keer.", "number added: 2")]
    assert {path.suffix for path in (tmp_path / "tables").iterdir()} == {".md", ".csv", ".tex"}


def test_score_loads_no_heavy_library(score_arguments):
    code = f"import sys, nmt_simplify.cli; nmt_simplify.cli.main({score_arguments}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "sacrebleu" in loaded
    assert not {"torch", "ctranslate2", "hydra", "sklearn", "transformers", "pandas", "scipy", "matplotlib"} & set(
        loaded
    )


def test_mistakes_exit_with_2_and_one_message(score_arguments, tmp_path, capsys):
    (tmp_path / "refs").write_text("one\ntwo\n")
    for arguments in score_arguments, ["simplify", "--model", str(tmp_path)], ["run", "train.stepz=1"]:
        assert main(arguments) == 2
        output, message = capsys.readouterr()
        assert (output, message.count("\n")) == ("", 1)


def test_a_sweep_prints_one_table_for_both_systems(quick, pivot_run, zeroshot_run, tmp_path, capsys):
    assert (
        main(["run", *quick, "-m", "system=pivot,zeroshot", f"run_dir={tmp_path}", f"--report={tmp_path}/r.html"]) == 0
    )
    assert "Table 4" in (tmp_path / "r.html").read_text()
    tables = capsys.readouterr().out
    assert [tables.count(f"## Table {number}") for number in (2, 3, 4)] == [1, 1, 1]
    final = tables.partition("## Table 4")[2]
    assert final.startswith(": test set demo (synthetic;")
    for folder in pivot_run, zeroshot_run:
        assert f" {json.loads(folder.scores.read_text())['scores']['sari']:.2f} [" in final
    assert "reference" in final
    assert all("train NLMed-ENMed" in log.read_text() for log in tmp_path.glob("demo-pivot*/run.log"))
