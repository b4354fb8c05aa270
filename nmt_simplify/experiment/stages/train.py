"""The stage that trains a model."""

from dataclasses import replace
from pathlib import Path

from data_prep.io.files import write_json
from nmt_simplify.engines.examples import TOO_LONG, Examples, write_examples
from nmt_simplify.engines.hub import convert
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.engines.task import Job, Task
from nmt_simplify.experiment.cache import Cache, Counts, Result, funnel
from nmt_simplify.experiment.stages.subword import pretrained_identity


def train_stage(cache: Cache, task: Task, recipe: Recipe, seed: int, start_from: Path | None = None) -> Result:
    """Encode the task's text and train a model on it. A frozen model is only converted."""
    if recipe.frozen:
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

    name, files = pretrained_identity(recipe.engine)
    # A run that ran out of memory resumes under other values of pass_tokens and compile.
    engine = replace(recipe.engine, pass_tokens=None, compile=None, model=name)
    fine_tuning_rate = recipe.train.fine_tuning_rate if job.fine_tunes else 0.0
    schedule = replace(recipe.train, further_steps=0, fine_tuning_rate=fine_tuning_rate)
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

    name, files = pretrained_identity(recipe.engine)
    identity = ["as it is", name, recipe.train.max_length, task.tag_position]
    return cache.stage("train", task.name, identity, [task.vocabulary, *files], build)
