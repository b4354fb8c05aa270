"""Time and peak memory of `simplify`, cleaning and selection, on an input and on one ten times its size."""

import os
import random
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.corpora import DataSettings
from data_prep.io.files import read_lines, write_lines
from data_prep.pairs import write_pairs
from experiments.bench.cleaning import SMALL, clean, everyday_pairs, write_corpus
from experiments.bench.common import afresh, conclude, real_data, settings
from nmt_simplify import cli
from nmt_simplify.experiment.cache import Cache, Result
from nmt_simplify.experiment.stages.clean import PAIRS
from nmt_simplify.experiment.stages.select import select_stage
from nmt_simplify.settings.schema import Config

FACTOR = 10
NEURAL_MODEL = os.environ.get("MODEL", "tests/stored/format-1/zeroshot")


def simplify(model: str, files: list[str]) -> None:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        failed = cli.main(["simplify", "--model", model, files[1]])
    if failed:
        raise RuntimeError(f"`simplify --model {model}` exited with {failed}.")


def select(config: Config, data: DataSettings, files: list[str]) -> None:
    with TemporaryDirectory() as name:
        rows = ((*pair, "subtitles") for pair in zip(*(read_lines(Path(file)) for file in files), strict=True))
        pool = Result(Path(name), {"out": write_pairs(Path(name, PAIRS), rows)})
        select_stage(Cache(Path(name, "cache")), "everyday", data, pool, config.select, config.clean.text, 1)


def write_joined(real: list[tuple[str, str]], size: int, folder: Path) -> list[str]:
    """Joins of two real pairs, so that both sizes have the same kind of line and hardly a repeat."""
    generator = random.Random(0)
    rows = [generator.sample(real, 2) for _ in range(size)]
    files = [folder / f"joined-{size}.{language}" for language in ("en", "nl")]
    for side, file in enumerate(files):
        write_lines(file, (f"{one[side]} {other[side]}" for one, other in rows))
    return list(map(str, files))


def main() -> None:
    config = settings("profile=open", "select.shards=1")
    real = everyday_pairs(data := real_data(config))
    works: dict[str, tuple[Callable[[list[str]], object], Callable[..., list[str]], int]] = {
        "simplify, lexical-nl": (partial(simplify, "lexical-nl"), write_joined, 5_000),
        f"simplify, {NEURAL_MODEL}": (partial(simplify, NEURAL_MODEL), write_joined, 2_500),
        "cleaning": (partial(clean, rules=config.clean), write_corpus, SMALL),
        "selection": (partial(select, config, data), write_joined, 10_000),
    }
    growths = []
    for name, (work, write, size) in works.items():
        if not name.startswith(os.environ.get("ONLY", "")):
            continue
        with TemporaryDirectory() as folder:
            (seconds, _, memory), (more_seconds, _, more_memory) = (
                afresh(work, write(real, lines, Path(folder))) for lines in (size, FACTOR * size)
            )
        growths.append(more_seconds / seconds)
        print(
            f"{name}: {size:,} and {FACTOR * size:,} lines, {seconds:.1f} and {more_seconds:.1f} s "
            f"({growths[-1]:.1f} times), {memory:.2f} and {more_memory:.2f} GB",
            flush=True,
        )
    conclude(max(growths), FACTOR)


if __name__ == "__main__":
    main()
