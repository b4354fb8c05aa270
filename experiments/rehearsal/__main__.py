"""`make rehearse`: both systems' data stages and a few training steps, with each stage's time, memory and disk."""

import logging
import os
import time
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from data_prep.io.files import read_json
from data_prep.io.progress import log_to_standard_error
from data_prep.io.workers import wait_without_spinning
from experiments.bench.common import hardware
from experiments.rehearsal.corpora import EMEA, SUBTITLES, WIKIPEDIA, write_stand_ins
from experiments.rehearsal.meter import Cost, disk_use, measuring
from nmt_simplify.config import load_configs
from nmt_simplify.experiment.cache import stage_folder
from nmt_simplify.experiment.run import run
from nmt_simplify.settings.schema import Config

log = logging.getLogger("nmt_simplify.rehearsal")

# An untrained model never ends a sentence, so its decoding would say nothing of a trained one's.
TRAINING = ["train.steps=3", "train.accumulate=1", "train.best_by=accuracy", "until=train", "needs_gpu=false"]


def main() -> None:
    parser = ArgumentParser("make rehearse", description=__doc__)
    parser.add_argument("overrides", nargs="*", help="of the thesis profile")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the real line counts (default: 1)")
    parser.add_argument("--folder", type=Path, default=Path("runs"), help="where to work; needs about 15 GB for a time")
    arguments = parser.parse_args()
    wait_without_spinning()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with log_to_standard_error(), TemporaryDirectory(prefix=".rehearsal-", dir=arguments.folder) as name:
        print(rehearse(Path(name), arguments.scale, arguments.overrides))


def rehearse(folder: Path, scale: float, overrides: list[str]) -> str:
    """Make the stand-ins in the folder, run both systems on them, and return the report."""
    from experiments.rehearsal.embedding import WIDTH, HashedEmbedding

    configs = _configs(folder, scale, overrides)
    log.info("Writing the stand-in corpora")
    start = time.monotonic()
    write_stand_ins(configs[0].data.downloads, folder / "downloads", scale)
    log.info("That took %.0f seconds", time.monotonic() - start)
    with (
        patch.dict(os.environ, NMT_SIMPLIFY_DATA=str(folder / "downloads")),
        patch("sentence_transformers.SentenceTransformer", HashedEmbedding),
        measuring() as meter,
    ):
        runs = [run(config) for config in configs]
    for stage, cost in meter.costs.items():
        cost.disk = disk_use(stage_folder(folder / "cache", stage))
    (split,) = (stage for stage in read_json(runs[0].counts)["stages"] if stage["stage"] == "split")
    emea, subtitles, wikipedia = (round(scale * shape.pairs) for shape in (EMEA, SUBTITLES, WIKIPEDIA))
    train = configs[0].train
    return "\n".join(
        [
            *_table(meter.costs),
            "",
            "Training pairs: " + ", ".join(f"{name} {sizes['train']:,}" for name, sizes in split["sizes"].items()),
            f"Disk in all, with the archives and the run folders: {disk_use(folder) / 1e9:.1f} GB",
            f"Hardware: {hardware()}",
            f"Stood in: EMEA ({emea:,} pairs), OpenSubtitles ({subtitles:,}), Hwang et al. ({wikipedia:,}) and the "
            f"seeds, as real words in random order; and the embedding model, as a checksum in {WIDTH} dimensions.",
            f"Each model made {train.steps} updates of {train.accumulate} batch(es), and validated by accuracy.",
            "Not rehearsed: the downloads, decoding and scoring.",
        ]
    )


def _configs(folder: Path, scale: float, overrides: list[str]) -> list[Config]:
    configs = load_configs(["profile=thesis", "system=pivot,zeroshot", *TRAINING, *overrides], sweep=True)
    for config in configs:
        config.cache_dir, config.run_dir = str(folder / "cache"), str(folder / config.system.name)
        config.select.sample = round(scale * config.select.sample)
        config.select.shards = max(1, round(scale * config.select.shards))
        # Without addresses, a missing stand-in can never turn into a real download.
        config.data.downloads = {name: replace(one, url="", sha256=None) for name, one in config.data.downloads.items()}
    return configs


def _table(costs: dict[str, Cost]) -> list[str]:
    data = [cost for stage, cost in costs.items() if stage != "train"]
    total = Cost(
        sum(cost.seconds for cost in data), max(cost.peak_memory for cost in data), sum(cost.disk for cost in data)
    )
    rows = {f"`{stage}`": cost for stage, cost in costs.items() if stage != "train"}
    rows |= {"**All data stages**": total, "`train`": costs["train"]}
    return [
        "| Stage | Minutes | Peak memory, GB | Left in the cache, GB |",
        "| --- | ---: | ---: | ---: |",
        *(
            f"| {name} | {cost.seconds / 60:.1f} | {cost.peak_memory / 1e9:.2f} | {cost.disk / 1e9:.2f} |"
            for name, cost in rows.items()
        ),
    ]


if __name__ == "__main__":
    main()
