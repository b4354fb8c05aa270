"""Someone else's run folder, archive or XML file runs nothing, and reaches nothing outside itself."""

import io
import json
import os
import pickle
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from data_prep.corpora import Source
from data_prep.io.files import read_lines
from data_prep.io.sheets import read_sheet, write_xlsx
from data_prep.readers import read_rows
from nmt_simplify import Results, UserError, load
from nmt_simplify.cli import main


class Trap:
    """Unpickling it makes a folder."""

    def __init__(self, mark):
        self.mark = str(mark)

    def __reduce__(self):
        return os.mkdir, (self.mark,)


@pytest.fixture
def runs(tmp_path):
    return shutil.copytree(Path(__file__).with_name("stored") / "format-1", tmp_path / "runs")


@pytest.fixture
def mark(tmp_path):
    yield tmp_path / "executed"
    assert not (tmp_path / "executed").exists()


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "secret.txt").write_text("a secret")
    return tmp_path / "secret.txt"


def edit(path, change):
    change(content := json.loads(path.read_bytes()))
    path.write_text(json.dumps(content))


def test_code_and_instructions_in_a_run_are_inert(runs, mark, tmp_path, monkeypatch):
    monkeypatch.setenv("PASSWORD", "a secret")
    expected = [load(runs / name, guard=False).simplify(["Neem 5 mg."]) for name in ("zeroshot", "lexical")]
    for folder in [path for path in runs.rglob("*") if path.is_dir()]:
        for name in "__init__.py", "sitecustomize.py", "modeling.py":
            (folder / name).write_text(f"import os; os.mkdir({str(mark)!r})")
        for name in "model.pt", "pytorch_model.bin", "model.safetensors":
            (folder / name).write_bytes(pickle.dumps(Trap(mark)))
        (folder / "config.yaml").write_text(f"!!python/object/apply:os.mkdir [{mark}]")
    planted = {"_target_": "os.mkdir", "path": str(mark), "name": "${oc.env:PASSWORD}", "note": "{{ 1234 * 2 }}1234"}
    edit(runs / "zeroshot/run.json", lambda run: run["config"].update(planted))
    edit(runs / "zeroshot/system.json", lambda system: system.update(planted))
    assert [load(runs / name, guard=False).simplify(["Neem 5 mg."]) for name in ("zeroshot", "lexical")] == expected
    assert main(["report", f"{runs}/zeroshot", f"{runs}/lexical", f"--out={tmp_path}/report.html"]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "${oc.env:PASSWORD}" in page and "a secret" not in page and "24681234" not in page


@pytest.mark.parametrize(
    "file", ["zeroshot/models/zeroshot/ctranslate2/model.bin", "lexical/models/lexical/language/1-keys.npy"]
)
def test_a_pickle_in_place_of_a_model_is_refused(file, runs, mark):
    if file.endswith(".npy"):
        np.save(runs / file, np.array([Trap(mark)], dtype=object))
    else:
        (runs / file).write_bytes(pickle.dumps(Trap(mark)))
    with pytest.raises(UserError, match="Copy the whole run folder again"):
        load(runs / file.partition("/")[0])


def test_a_tokenizers_own_code_is_not_run(runs, mark):
    (folder := runs / "zeroshot/models/zeroshot/subwords").joinpath("pretrained.json").write_text("{}")
    (folder / "own.py").write_text(f"import os; os.mkdir({str(mark)!r})")
    config = {"tokenizer_class": "Own", "auto_map": {"AutoTokenizer": ["own.Own", None]}, "trust_remote_code": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    with pytest.raises(UserError, match="Cannot load"):
        load(runs / "zeroshot")


def test_a_lexicons_own_sql_is_not_run(runs):
    with closing(sqlite3.connect(next(runs.rglob("index.sqlite")))) as database:
        database.executescript("ALTER TABLE atoms RENAME TO real; CREATE VIEW atoms AS SELECT * FROM real")
    with pytest.raises(UserError, match="no index of a lexicon"):
        load(runs / "lexical")


def test_names_in_a_run_stay_inside_it(runs):
    system = runs / "zeroshot/system.json"
    edit(system, lambda content: content.update(then=str(runs / "lexical")))
    with pytest.raises(UserError, match="system.json: The bundled model is"):
        load(runs / "zeroshot")
    shutil.copytree(runs / "zeroshot/models/zeroshot", runs / "outside")
    edit(system, lambda content: content.update(then="") or content["hops"][0].update(model="../../outside"))
    with pytest.raises(UserError, match="no name within a run"):
        load(runs / "zeroshot")
    outside = str(runs / "zeroshot/outputs/demo")
    edit(runs / "lexical/scores.json", lambda scores: scores["test_sets"].update({outside: {"label": ""}}))
    with pytest.raises(UserError, match="no name within a run"):
        Results(runs / "lexical")


def test_an_archive_is_never_unpacked_and_its_links_are_not_followed(secret, tmp_path, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    monkeypatch.chdir(inner)
    escaping = ["../secret.txt", str(secret), "corpus"]
    with zipfile.ZipFile("a.zip", "w") as zipped, tarfile.open("a.tar.gz", "w:gz") as tar:
        for name in escaping:
            zipped.writestr(name, "text")
            (member := tarfile.TarInfo(name)).size = 4
            tar.addfile(member, io.BytesIO(b"text"))
        for name, kind in ("soft", tarfile.SYMTYPE), ("hard", tarfile.LNKTYPE):
            (link := tarfile.TarInfo(name)).type, link.linkname = kind, str(secret)
            tar.addfile(link)
    for archive in Path("a.zip"), Path("a.tar.gz"):
        assert list(read_lines(archive / "corpus")) == list(read_lines(archive / "../secret.txt")) == ["text"]
        for name in "soft", "hard":
            with pytest.raises(UserError, match="name a file inside the archive"):
                list(read_lines(archive / name))
    assert secret.read_text() == "a secret" and len(list(inner.iterdir())) == 2


@pytest.mark.parametrize("target", ["file", "server"])
def test_xml_reads_no_outside_entity(target, secret, server, tmp_path):
    address = secret.as_uri() if target == "file" else f"{server.url}/secret"
    doctype = f'<!DOCTYPE a [<!ENTITY outside SYSTEM "{address}">]>'
    units = '<tu><tuv lang="nl"><seg>&outside;</seg></tuv></tu>'
    (tmp_path / "a.tmx").write_text(f"{doctype}<tmx><body>{units}</body></tmx>")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.xml", f"{doctype}<Answer>&outside;</Answer>")
    write_xlsx(tmp_path / "clean.xlsx", [["term"], ["HERE"]], ["note"], {})
    with zipfile.ZipFile(tmp_path / "clean.xlsx") as clean, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as changed:
        for name in clean.namelist():
            text = clean.read(name).decode()
            changed.writestr(
                name, doctype + text.rpartition("?>")[2].replace("HERE", "&outside;") if "HERE" in text else text
            )
    for reading in (
        lambda: list(read_rows(Source([f"{tmp_path}/a.tmx"], columns=["nl"]))),
        lambda: list(read_rows(Source([f"{tmp_path}/a.zip"], "medquad"))),
        lambda: read_sheet(tmp_path / "a.xlsx", ["term"]),
    ):
        with pytest.raises(UserError, match="EntitiesForbidden"):
            reading()
    assert not server.requests
