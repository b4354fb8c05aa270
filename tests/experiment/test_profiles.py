import zipfile

import pytest

from data_prep.downloads import data_folder
from data_prep.io.checksums import sha256
from data_prep.io.files import read_json, read_lines, write_lines
from data_prep.synthetic.generator import write_corpus
from nmt_simplify.cli import main
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.run import run
from nmt_simplify.experiment.stages.sources import Sources, read_test_set


def serve_thesis_corpora(folder):
    """Small files in the layouts of the real archives."""
    write_corpus(folder, seed=1, pairs=100)

    def column(name, place):
        return "".join(line.split("\t")[place] + "\n" for line in read_lines(folder / name))

    with zipfile.ZipFile(folder / "emea", "w") as archive:
        archive.writestr("EMEA.en-nl.nl", column("medical.tsv", 0))
        archive.writestr("EMEA.en-nl.en", column("medical.tsv", 1))
    with zipfile.ZipFile(folder / "opensubtitles", "w") as archive:
        archive.writestr("OpenSubtitles.en-nl.en", column("subtitles.tsv", 0))
        archive.writestr("OpenSubtitles.en-nl.nl", column("subtitles.tsv", 1))
        archive.writestr("OpenSubtitles.en-nl.ids", "unused")
    (folder / "hwang_normal").write_text(column("wiki.tsv", 0).replace(".\n", " .\n"))
    (folder / "hwang_simple").write_text(column("wiki.tsv", 1).replace(".\n", " .\n"))
    write_lines(folder / "van_simple", (f"Title\t1\t{seed}\r" for seed in list(read_lines(folder / "seeds.txt"))[:20]))
    return "emea", "opensubtitles", "hwang_normal", "hwang_simple", "van_simple"


@pytest.mark.slow
def test_the_thesis_profile_from_download_to_tables(server, embedding_model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = serve_thesis_corpora(server.folder)
    overrides = [f"data.downloads.{name}.url={server.url}/{name}" for name in names] + [
        f"data.downloads.van_simple.sha256={sha256(server.folder / 'van_simple')}",
        f"select.model={embedding_model}",
        "engine.device=cpu",
        "train.steps=1",
        "train.accumulate=2",
        "train.dev_beam_size=1",
        "train.max_length=30",
        "decode.max_length=2",
        "decode.beam_size=1",
        "run_dir=runs",
    ]
    assert main(["run", "-m", "profile=thesis", "system=pivot,zeroshot", *overrides]) == 0
    tables, log = capsys.readouterr()

    assert sorted(server.requests) == sorted(f"/{name}" for name in names)
    assert (data_folder() / "emea/en-nl.txt.zip.sha256").exists()
    assert log.index("would take about") < log.index("PROFILE=open") < log.index("Downloading")
    assert "Table 4: test set medical (model-written; 200 sentences)" in tables
    histories = [read_json(path) for path in tmp_path.glob("runs/thesis-*/models/*/history.json")]
    assert len(histories) == 4
    assert all("bleu_or_sari" in history[0] for history in histories)


@pytest.mark.slow
def test_the_open_profile_reads_the_real_corpora(shared, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("NMT_SIMPLIFY_DATA", str(shared / "data"))
    places = f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"
    folder = run(settings("profile=open", "select=tfidf", "select.sample=5000", "until=split", *places))
    counts = {(entry["stage"], entry["subject"]): entry for entry in read_json(folder.counts)["stages"]}
    assert counts["clean", "wiki"]["in"] == 2267 + 3148 + 33_538
    assert counts["clean", "everyday"]["in"] == 73_576 + 15_463 + 1889
    assert counts["split", "corpora"]["sizes"]["wiki"]["test"] == 1000
    assert {line.split("\t")[2] for line in read_lines(folder.path / "data/medical.test.tsv")} == {"ecdc"}
    assert "-lrb-" not in (folder.path / "data/wiki.train.tsv").read_text()


def test_the_bundled_test_set(settings, tmp_path):
    data = settings("profile=thesis").data
    data.corpora = settings().data.corpora
    located = Sources(data, Cache(tmp_path)).check(needs_seeds=False)
    test, test_references = read_test_set(located.test_sets["medical"])
    dev, dev_references = read_test_set(located.dev_sets["medical_dev"])
    assert (len(set(test)), len(set(dev)), len(set(test + dev))) == (200, 100, 300)
    assert len(test_references) == len(dev_references) == 2
