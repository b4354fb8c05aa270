"""The stages that make a model: its subwords, then its weights."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.pairs import read_pairs
from data_prep.progress import duration, track
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, learn_vocabulary
from nmt_simplify.config import Config
from nmt_simplify.engines.decoder import decoding_device
from nmt_simplify.engines.task import Bitext, Direction, Task
from nmt_simplify.pipeline.cache import Cache, Counts, Result
from nmt_simplify.pipeline.split import split_file

log = logging.getLogger(__name__)


def bitexts(corpora: Sequence[tuple[str, Direction]], data: DataSettings, splits: Path, split: str) -> list[Bitext]:
    """Directions are added here, after the split, so no dev or test pair has its reverse in training."""
    return [
        Bitext(direction, split_file(splits, name, split), reverse=data.corpora[name].source != direction.source)
        for name, direction in corpora
    ]


def check_hardware(config: Config, models: int) -> None:
    """Say now what would otherwise show only after hours."""
    decoding_device(config.decode.device)
    if config.engine.device != "cuda" and not config.needs_gpu:
        return
    from nmt_simplify.engines.native.hardware import training_device
    from nmt_simplify.engines.native.learner import Learner

    if training_device(config.engine).type == "cpu":
        step = Learner(config.model, config.subword.size + 1, config.train, config.engine).seconds_per_step()
        log.warning(
            "No GPU is in use. On this CPU, training %d model(s) for up to %s steps would take about %s, after "
            "the downloads and selection. The profiles `open` (under an hour) and `demo` (minutes) are sized for "
            "a CPU: press Ctrl-C and try `make %s PROFILE=open`, or `make demo`.",
            models,
            f"{config.train.steps:,}",
            duration(models * config.train.steps * step),
            config.system.name,
        )


def subword_stage(cache: Cache, model: str, train: Sequence[Bitext], tagged: bool, settings: SubwordSettings) -> Path:
    paths = list(dict.fromkeys(bitext.path for bitext in train))
    tags = sorted({bitext.direction.tag for bitext in train}) if tagged else []

    def targets(tag: str) -> Iterator[str]:
        return (target for bitext in train if bitext.direction.tag == tag for _, target in bitext)

    def build(folder: Path) -> Counts:
        sentences = [side for path in paths for pair in read_pairs(path) for side in (pair.source, pair.target)]
        learn_vocabulary(track(sentences, "counting words"), {tag: targets(tag) for tag in tags}, settings, folder)
        return {"in": len(sentences), "out": len(Vocabulary(folder).pieces)}

    readings = [[bitext.direction.tag, bitext.reverse] for bitext in train] if tagged else []
    return cache.stage("subword", model, [settings, readings], paths, build).folder


def train_stage(cache: Cache, task: Task, config: Config) -> Result:
    def build(folder: Path) -> Counts:
        from nmt_simplify.engines.native.trainer import Trainer

        return Trainer(task, config.model, config.train, config.engine, config.seed, folder).train()

    directions = [[bitext.direction, bitext.reverse] for bitext in task.train]
    identity = [config.model, config.train, config.engine, config.seed, task.tag_position, directions]
    inputs = [task.vocabulary, *(bitext.path for bitext in (*task.train, *task.dev))]
    return cache.stage("train", task.name, identity, inputs, build)
