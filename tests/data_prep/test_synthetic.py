import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from data_prep.synthetic.generator import Meaning, Variety, load_grammar, write_corpus

PAIRS = 2000
TRAINING = ("medical.tsv", "wiki.tsv", "subtitles.tsv")


def read(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def contents(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("corpus")
    write_corpus(folder, seed=1, pairs=PAIRS)
    return folder


@pytest.fixture(scope="module")
def meanings() -> list[Meaning]:
    return [
        Meaning(shape, tuple(zip(slots, fillers, strict=True)))
        for shape, slots in load_grammar("medical").shapes.items()
        for fillers in product(*slots.values())
    ]


def test_the_seed_alone_decides_the_corpus(tmp_path: Path) -> None:
    code = (
        "import pathlib, sys; from data_prep.synthetic.generator import write_corpus;"
        "write_corpus(pathlib.Path(sys.argv[1]), 1, 200)"
    )
    for hash_seed in "12":
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", code, str(tmp_path / hash_seed)]
        subprocess.run(command, env=env, cwd=Path(__file__).parents[2], check=True)
    write_corpus(tmp_path / "other", seed=2, pairs=200)
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != contents(tmp_path / "other")


def test_file_sizes(corpus: Path) -> None:
    expected = {"medical.tsv": PAIRS, "wiki.tsv": PAIRS, "subtitles.tsv": 2 * PAIRS, "dev.tsv": 100, "test.tsv": 200}
    for name, count in expected.items():
        rows = read(corpus / name)
        assert len(rows) == pytest.approx(count, rel=0.02 if name in TRAINING else 0)
        assert {len(row) for row in rows} == {2}
    assert len(read(corpus / "seeds.txt")) == 400


def test_held_out_meanings_are_unseen_in_every_variety(corpus: Path, meanings: list[Meaning]) -> None:
    references = {source: target for name in ("dev.tsv", "test.tsv") for source, target in read(corpus / name)}
    held_out = [meaning for meaning in meanings if meaning.render(Variety.NLMED) in references]
    assert len(held_out) == 300
    # Substrings without spaces, so that a sentence hidden by dirt is found too.
    seen = "".join(contents(corpus)[name] for name in (*TRAINING, "seeds.txt")).replace(" ", "")
    for meaning in held_out:
        source = meaning.render(Variety.NLMED)
        assert source != references[source] == meaning.render(Variety.NLSIMP)
        assert not any(meaning.render(variety).replace(" ", "") in seen for variety in Variety)


def test_seeds_cover_every_shape_and_filler(corpus: Path, meanings: list[Meaning]) -> None:
    lines = {line for (line,) in read(corpus / "seeds.txt")}
    seeds = [meaning for meaning in meanings if meaning.render(Variety.ENSIMP) in lines]
    assert 40 <= len({meaning.shape for meaning in seeds}) == len({meaning.shape for meaning in meanings})
    assert {filler for m in seeds for _, filler in m.fillers} == {filler for m in meanings for _, filler in m.fillers}


@pytest.mark.parametrize("variety", Variety)
def test_renderings_are_one_to_one_over_a_real_vocabulary(meanings: list[Meaning], variety: Variety) -> None:
    sentences = {meaning.render(variety) for meaning in meanings}
    assert len(sentences) == len(meanings)
    words = set(re.findall(r"\w+", " ".join(set(" ".join(sentences).lower().split()))))
    assert 300 <= len(words) <= 600


def test_even_a_small_corpus_has_every_kind_of_dirt(tmp_path: Path) -> None:
    write_corpus(tmp_path, seed=1, pairs=200)
    for name in TRAINING:
        rows = read(tmp_path / name)
        assert len({tuple(row) for row in rows}) < len(rows)
        assert any("" in row for row in rows)
        assert any(max(map(len, row)) <= 6 for row in rows)
        assert any(row[0].startswith('"') for row in rows)
        assert any(len(row[0].split()) > 160 for row in rows)
    texts = contents(tmp_path)
    assert " .\t" in texts["wiki.tsv"]
    for mark in ("\t- ", "<i>", "[sighs]", "(LACHT)", "♪", "Subtitles by", "Ondertiteling:", "\tWacht.\n"):
        assert mark in texts["subtitles.tsv"]


@pytest.mark.parametrize("pairs", [0, 10**7])
def test_impossible_sizes_are_refused(tmp_path: Path, pairs: int) -> None:
    with pytest.raises(ValueError, match=str(pairs)):
        write_corpus(tmp_path, seed=1, pairs=pairs)
