"""The lexical simplifier's speed: starting, simplifying, learning a language model, and indexing a lexicon."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from data_prep.corpora import Source
from data_prep.io.files import read_lines, write_lines
from data_prep.readers import read_rows
from experiments.bench.common import afresh
from nmt_simplify import load
from nmt_simplify.config import load_configs
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.sources import Sources, read_test_set
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.patient_language import learn_language, sentences
from nmt_simplify.lexical.settings import LexiconSource
from nmt_simplify.lexical.stored import store_lexicon

REPEATS = 5
SETTINGS = {"lexical-en": ["profile=open"], "lexical-nl": ["lexical=nl", "data=open"]}


def start_seconds(model: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "nmt_simplify", "simplify", "--no-guard", "--model", model]
    subprocess.run(command, input=b"1 tab po\n", capture_output=True, check=True)
    return time.perf_counter() - start


def sentences_a_second(model: str, texts: list[str]) -> float:
    """On a model that has seen nothing, so that no cache is warm."""
    simplifier, start = load(model, guard=False), time.perf_counter()
    simplifier.simplify(texts)
    return len(texts) / (time.perf_counter() - start)


def learn(corpus: Source, drugs: Path, folder: Path) -> str:
    paragraphs = [row[0] for row in read_rows(corpus)]
    words = sum(len(paragraph.split()) for paragraph in paragraphs)
    learn_language(sentences(paragraphs), Drugs(read_lines(drugs)), order=6, word_classes=True).save(folder)
    return f"language model on {words:,} words"


def index(rows: int, folder: Path) -> str:
    store_lexicon(folder, LexiconSource("umls", str(folder / "MRCONSO.RRF")), "en")
    return f"index of {rows:,} made-up UMLS rows"


def write_mrconso(rows: int, folder: Path) -> None:
    generator = random.Random(1)
    names = ("".join(generator.choices("abcdefghij ", k=30)) for _ in range(rows))
    lines = (f"C{row // 4}|ENG|S|L|VO|S|N|A||||MSH|SY|D|N{name}|0|N||" for row, name in enumerate(names))
    write_lines(folder / "MRCONSO.RRF", lines)


def print_measured(job: Callable[..., str], *arguments: object) -> None:
    seconds, name, memory = afresh(job, *arguments)
    print(f"{name}: {seconds:.1f} s, {memory:.2f} GB")


def main(scratch: Path) -> None:
    for model, overrides in SETTINGS.items():
        (config,) = load_configs(["system=lexical", *overrides])
        sources = Sources(config.data, Cache(scratch))
        print(f"{model}: starts in {median(start_seconds(model) for _ in range(REPEATS)):.2f} s")
        for name, source in sources.check(needs_seeds=False).test_sets.items():
            texts = list(dict.fromkeys(read_test_set(source)[0]))
            speed = median(sentences_a_second(model, texts) for _ in range(REPEATS))
            print(f"{model}: {speed:,.0f} sentences a second on the {len(texts):,} distinct ones of {name}")
        if "medquad" in config.lexical.corpus:
            corpus = sources.group("corpus", config.lexical.corpus)["medquad"]
            print_measured(learn, corpus, sources.file("drugs", config.lexical.drugs), scratch)
    for rows in 100_000, 1_000_000:
        (folder := scratch / str(rows)).mkdir()
        write_mrconso(rows, folder)
        print_measured(index, rows, folder)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
