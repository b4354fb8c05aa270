"""Normalising, length filters and deduplication: OpusFilter against the `clean` stage."""

import os
import random
import re
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from data_prep import text
from data_prep.cleaning import CleanSettings
from data_prep.corpora import Corpus, DataSettings, Source
from data_prep.io.files import read_lines, write_lines
from data_prep.io.workers import cores
from data_prep.readers import read_rows
from experiments.bench.common import afresh, conclude, in_turn, output_of, real_data, settings
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.clean import clean_stage

SMALL, LARGE, OPENSUBTITLES = 400_000, 4_000_000, 37_200_621
REPEATED = 0.1


def everyday_pairs(data: DataSettings) -> list[tuple[str, str]]:
    parts = data.corpora["everyday"].parts.values()
    return [(" ".join(one.split()), " ".join(other.split())) for part in parts for one, other in read_rows(part)]


def write_corpus(real: list[tuple[str, str]], size: int, folder: Path) -> list[str]:
    """The real pairs, then pairs that join two of them, with a tenth repeated."""
    for side, language in enumerate(["en", "nl"]):
        generator = random.Random(0)
        joined = (generator.sample(real, 1 if generator.random() < REPEATED else 2) for _ in range(size - len(real)))
        rows = (row for rows in (([pair] for pair in real), joined) for row in rows)
        write_lines(folder / f"{size}.{language}", (" ".join(pair[side] for pair in row) for row in rows))
    return [str(folder / f"{size}.{language}") for language in ("en", "nl")]


def clean(files: list[str], rules: CleanSettings) -> int:
    """The number of pairs that the stage keeps."""
    corpus = Corpus("EN", "NL", {"subtitles": Source(files)})
    data = DataSettings({"EN": "en", "NL": "nl"}, ["EN", "NL"], {"pairs": corpus})
    with TemporaryDirectory() as cache:
        return clean_stage(Cache(Path(cache)), "pairs", data, rules).counts["out"]


def opusfilter_steps(files: list[str], rules: CleanSettings) -> list[dict[str, object]]:
    """The same rules, but for NFC and lower-casing the output, which OpusFilter has no step for."""

    def substitute(pattern: re.Pattern[str] | str, by: str = "") -> list[object]:
        compiled = re.compile(pattern)
        return [compiled.pattern, by, 0, ["I"] if compiled.flags & re.IGNORECASE else []]

    marks = [substitute(text._INVISIBLE), substitute("[’‘]", "'")]
    marks += [substitute(r"-[Ll][RrSsCc][Bb]-", "("), substitute(r"-[Rr][RrSsCc][Bb]-", ")")]
    marks += [substitute(f"{text._DOUBLE_QUOTE.pattern}|^[{text._BULLETS}]+"), substitute(text._SINGLE_QUOTED, r"\1")]
    preprocessors = [
        {"RegExpSub": {"patterns": marks, "lang_patterns": [[substitute(text._ENGLISH_CLITIC), *marks]]}},
        {"WhitespaceNormalizer": {}},
        {"RegExpSub": {"patterns": [substitute(text._LOOSE_SPACE)]}},
    ]
    filters = [
        {"LengthFilter": {"unit": "word", "min_length": 1, "max_length": rules.max_tokens}},
        {"LengthFilter": {"unit": "char", "min_length": rules.short_characters + 1, "max_length": 10**6}},
    ]
    steps = {
        "preprocess": {"preprocessors": preprocessors, "n_jobs": cores()},
        "filter": {"filters": filters, "n_jobs": cores()},
        "remove_duplicates": {"lowercase": True},
    }
    written = [[f"{name}.en", f"{name}.nl"] for name in steps]
    return [
        {"type": name, "parameters": {"inputs": inputs, "outputs": outputs, **parameters}}
        for (name, parameters), inputs, outputs in zip(steps.items(), [files, *written], written, strict=False)
    ]


def main() -> None:
    config, kept = settings("profile=open"), {}
    real = everyday_pairs(real_data(config))
    with TemporaryDirectory() as name:
        small, large = map(partial(write_corpus, real, folder=(folder := Path(name))), [SMALL, LARGE])
        steps = {"common": {"output_directory": name}, "steps": opusfilter_steps(small, config.clean)}
        (folder / "opusfilter.yaml").write_text(yaml.safe_dump(steps))

        def peer() -> float:
            program = Path(os.environ["OPUSFILTER"])
            start = time.perf_counter()
            output_of(program, "--help")
            started = time.perf_counter()
            output_of(program, "--overwrite", folder / "opusfilter.yaml")
            seconds = (time.perf_counter() - started) - (started - start)
            kept["OpusFilter"] = sum(1 for _ in read_lines(folder / "remove_duplicates.en"))
            return SMALL / seconds

        def own() -> float:
            seconds, kept["clean"], memory[SMALL] = afresh(clean, small, config.clean)
            return SMALL / seconds

        memory: dict[int, float] = {}
        print(f"{SMALL:,} pairs, made of {len(real):,} real ones")
        rates = in_turn({f"OpusFilter, {cores()} processes": peer, "clean, 1 process": own}, "pairs/s", rounds=3)
        seconds, _, memory[LARGE] = afresh(clean, large, config.clean)
    print("pairs kept:", ", ".join(f"{name} {count:,}" for name, count in kept.items()))
    projected = memory[LARGE] + (memory[LARGE] - memory[SMALL]) / (LARGE - SMALL) * (OPENSUBTITLES - LARGE)
    print(f"clean on {LARGE:,} pairs: {LARGE / seconds:,.0f} pairs/s")
    print(f"peak memory: {memory[SMALL]:.2f} GB and {memory[LARGE]:.2f} GB; {projected:.2f} GB at {OPENSUBTITLES:,}")
    conclude(rates[1], rates[0])


if __name__ == "__main__":
    main()
