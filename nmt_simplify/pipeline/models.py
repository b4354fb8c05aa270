"""The stages that make a model: its subwords, then its weights."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from data_prep.corpora import DataSettings
from data_prep.pairs import read_pairs
from data_prep.progress import track
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, learn_vocabulary
from nmt_simplify.engines.examples import Examples, write_examples
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Bitext, Direction, Job, Task
from nmt_simplify.pipeline.cache import Cache, Counts, Result, funnel
from nmt_simplify.pipeline.split import split_file


def bitexts(corpora: Sequence[tuple[str, Direction]], data: DataSettings, splits: Path, split: str) -> list[Bitext]:
    """Directions are added here, after the split, so no dev or test pair has its reverse in training."""
    return [
        Bitext(direction, split_file(splits, name, split), reverse=data.corpora[name].source != direction.source)
        for name, direction in corpora
    ]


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


def train_stage(cache: Cache, task: Task, recipe: Recipe, seed: int) -> Result:
    max_length = recipe.train.max_length

    def encode(folder: Path) -> Counts:
        too_long = write_examples(task, max_length, folder)
        dropped = Counter({"over train.max_length": too_long["train"]})
        return funnel(len(Examples(folder, "train")), dropped) | {"dev_over_max_length": too_long["dev"]}

    directions = [[bitext.direction, bitext.reverse] for bitext in task.train]
    reading = [max_length, task.tag_position, directions]
    inputs = [task.vocabulary, *(bitext.path for bitext in (*task.train, *task.dev))]
    examples = cache.stage("encode", task.name, reading, inputs, encode)

    def train(folder: Path) -> Counts:
        from nmt_simplify.engines.trainer import Trainer

        job = Job(task, examples.folder.absolute(), recipe.model, recipe.train, recipe.engine, seed)
        return examples.counts | Trainer(job, folder).train()

    # A run that ran out of memory resumes under other values of these two.
    engine = replace(recipe.engine, pass_tokens=None, compile=None)
    identity = [replace(recipe.model, word_vectors=[]), recipe.train, engine, seed, reading]
    return cache.stage("train", task.name, identity, [*inputs, *map(Path, recipe.model.word_vectors)], train)
