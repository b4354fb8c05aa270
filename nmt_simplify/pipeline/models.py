"""The stages that make a model: its subwords, then its weights."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from data_prep.controls import control_pieces
from data_prep.corpora import DataSettings
from data_prep.files import write_json
from data_prep.pairs import read_pairs
from data_prep.progress import track
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, add_controls, learn_vocabulary
from nmt_simplify.engines.examples import TOO_LONG, Examples, write_examples
from nmt_simplify.engines.pretrained.codec import store_tokenizer
from nmt_simplify.engines.pretrained.hub import convert, revision
from nmt_simplify.engines.settings import EngineSettings, Recipe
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
        by_tag = {tag: targets(tag) for tag in tags}
        learn_vocabulary(track(sentences, "counting words"), by_tag, settings, folder, model)
        return {"in": len(sentences), "out": len(Vocabulary(folder).pieces)}

    readings = [[bitext.direction.tag, bitext.reverse] for bitext in train] if tagged else []
    return cache.stage("subword", model, [settings.method, settings.size, readings], paths, build).folder


def controls_stage(cache: Cache, model: str, vocabulary: Path, features: Sequence[str]) -> Path:
    pieces = control_pieces(features)

    def build(folder: Path) -> Counts:
        shutil.copytree(vocabulary, folder, dirs_exist_ok=True)
        add_controls(folder, pieces)
        return {"out": len(pieces)}

    return cache.stage("control pieces", model, pieces, [vocabulary], build).folder


def tokenizer_stage(cache: Cache, model: str, engine: EngineSettings, languages: Sequence[str]) -> Path:
    def build(folder: Path) -> Counts:
        store_tokenizer(engine, languages, folder)
        return {}

    name, files = _pretrained(engine)
    return cache.stage("tokenizer", model, [name, engine.prompt, engine.languages, languages], files, build).folder


def train_stage(cache: Cache, task: Task, recipe: Recipe, seed: int, start_from: Path | None = None) -> Result:
    if recipe.as_it_is:
        return _convert_stage(cache, task, recipe)
    max_length = recipe.train.max_length

    def encode(folder: Path) -> Counts:
        dropped = write_examples(task, max_length, folder)
        counts = funnel(len(Examples(folder, "train")), dropped["train"])
        return counts | {"dev_over_max_length": dropped["dev"][TOO_LONG]}

    directions = [[bitext.direction, bitext.reverse, bitext.weight] for bitext in (*task.train, *task.dev)]
    reading = [max_length, task.tag_position, directions, task.controls, task.subword_dropout, task.samples]
    inputs = [task.vocabulary, *(bitext.path for bitext in (*task.train, *task.dev))]
    examples = cache.stage("encode", task.name, reading, inputs, encode)
    job = Job(task, examples.folder.absolute(), recipe.model, recipe.train, recipe.engine, seed, start_from)

    def train(folder: Path) -> Counts:
        from nmt_simplify.engines.trainer import Trainer

        return examples.counts | Trainer(job, folder).train()

    name, files = _pretrained(recipe.engine)
    # A run that ran out of memory resumes under other values of pass_tokens and compile.
    engine = replace(recipe.engine, pass_tokens=None, compile=None, model=name)
    schedule = replace(recipe.train, further_steps=0, fine_tuning_rate=recipe.train.fine_tuning_rate * job.fine_tunes)
    identity = [replace(recipe.model, word_vectors=[]), schedule, engine, seed, reading]
    inputs += [*map(Path, recipe.model.word_vectors), *files, *filter(None, [start_from])]
    return cache.stage("train", task.name, identity, inputs, train)


def _convert_stage(cache: Cache, task: Task, recipe: Recipe) -> Result:
    def build(folder: Path) -> Counts:
        from nmt_simplify.engines.learner import describe_model

        convert(recipe.engine.model, folder)
        describe_model(task, recipe, {}, folder)
        write_json(folder / "history.json", [])
        return {"best_steps": [0], "train_perplexity": None, "dev_perplexity": None}

    name, files = _pretrained(recipe.engine)
    identity = ["as it is", name, recipe.train.max_length, task.tag_position]
    return cache.stage("train", task.name, identity, [task.vocabulary, *files], build)


def _pretrained(engine: EngineSettings) -> tuple[str, list[Path]]:
    """For a cache key: the name and revision of a model on the hub, or a local model's files."""
    if engine.name != "pretrained":
        return "", []
    if Path(engine.model).is_dir():
        return "a folder", [Path(engine.model)]
    return f"{engine.model}@{revision(engine.model)}", []
