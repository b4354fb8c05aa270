"""The demo's training on an idle machine, against the same with a busy process on each core."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.io.files import read_json
from data_prep.io.workers import cores
from experiments.bench.common import conclude, in_turn, output_of

STEPS = 200


@contextmanager
def busy_cores() -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(cores())]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def steps_per_minute() -> float:
    """Of the zero-shot model's `train` stage, in a new process with an empty cache."""
    with TemporaryDirectory() as folder:
        overrides = ["system=zeroshot", "profile=demo", f"train.steps={STEPS}", "until=train", *sys.argv[1:]]
        places = f"run_dir={folder}/run", f"cache_dir={folder}/cache"
        output_of(sys.executable, "-m", "nmt_simplify", "run", *overrides, *places)
        (stage,) = (one for one in read_json(Path(folder, "run/counts.json"))["stages"] if one["stage"] == "train")
    return 60 * STEPS / stage["seconds"]


def main() -> None:
    def on_busy_cores() -> float:
        with busy_cores():
            return steps_per_minute()

    idle, busy = in_turn({"idle": steps_per_minute, "busy": on_busy_cores}, "steps/min", rounds=3)
    conclude(idle, busy)


if __name__ == "__main__":
    main()
