"""The lexical simplifier's speed: starting, simplifying, and learning a language model from MedQuAD."""

import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from data_prep.corpora import Source
from data_prep.files import read_lines
from data_prep.readers import read_rows
from nmt_simplify import load
from nmt_simplify.config import load_configs
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.patient_language import learn_language, sentences
from nmt_simplify.pipeline.cache import Cache
from nmt_simplify.pipeline.sources import Sources, read_test_set

REPEATS = 5
SETTINGS = {"lexical-en": ["profile=open"], "lexical-nl": ["lexical=nl", "data=open"]}


def start_seconds(model: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "nmt_simplify", "simplify", "--model", model]
    subprocess.run(command, input=b"1 tab po\n", capture_output=True, check=True)
    return time.perf_counter() - start


def sentences_a_second(model: str, texts: list[str]) -> float:
    """On a model that has seen nothing, so that no cache is warm."""
    simplifier, start = load(model), time.perf_counter()
    simplifier.simplify(texts)
    return len(texts) / (time.perf_counter() - start)


def learn(corpus: Source, drugs: Path, folder: Path) -> str:
    start = time.perf_counter()
    paragraphs = [row[0] for row in read_rows(corpus)]
    words = sum(len(paragraph.split()) for paragraph in paragraphs)
    learn_language(sentences(paragraphs), Drugs(read_lines(drugs)), order=6, word_classes=True).save(folder)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return f"language model on {words:,} words: {time.perf_counter() - start:.1f} s, {gigabytes:.2f} GB"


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
            # A process of its own, so that the peak memory is this job's.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                print(pool.submit(learn, corpus, sources.file("drugs", config.lexical.drugs), scratch).result())


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
