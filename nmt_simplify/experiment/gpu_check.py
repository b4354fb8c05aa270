"""Whether this machine can run a profile, and about how long that takes. It needs no corpus."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from data_prep.io.errors import UserError
from data_prep.io.files import read_lines
from data_prep.io.progress import duration
from data_prep.selection.encoders import embed_unpadded, load_embedding_model
from data_prep.selection.search import search
from data_prep.selection.similarity import embedding_similarity
from data_prep.synthetic.generator import write_corpus
from nmt_simplify.engines.checkpoints import Checkpoints
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.decoding_device import decoding_device
from nmt_simplify.engines.engine import engine_named
from nmt_simplify.engines.hardware import training_device
from nmt_simplify.engines.history import Progress
from nmt_simplify.engines.learner import export_model
from nmt_simplify.engines.native.compiling import compiles
from nmt_simplify.engines.native.engine import NativeEngine
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.speed import PIVOT_STEPS, THESIS_STEPS, ZEROSHOT_STEPS, made_up_task, time_steps
from nmt_simplify.engines.task import Job
from nmt_simplify.settings.schema import Config

_LEAST_COSINE = 0.999  # rounding to bfloat16 leaves over 0.9999
_OUTPUT_PIECES = 25
_NEGLIGIBLE_DROPOUT = 1e-9
_THESIS_SEEDS = 3390


def check_machine(config: Config) -> Iterator[str]:
    """Yield each finding as soon as it is known. A fault raises UserError."""
    if not isinstance(engine_named(config.engine.name), NativeEngine):
        raise UserError("gpu-check is for engine=native. `make bench-train` times OpenNMT-py.")
    device = training_device(config.engine)
    gpu = device.type == "cuda"
    yield f"Device: {_cards() if gpu else 'the CPU'}; torch {torch.__version__}"
    with TemporaryDirectory() as name:
        task = made_up_task(config.subword.size, config.train.max_length, folder := Path(name))
        job = Job(task, folder, config.model, config.train, config.engine, config.seed)
        job = replace(job, engine=replace(job.engine, compile=compiles(job.engine, job.train, device)))
        yield f"Precision: a gradient has a cosine of {_agreement(job):.4f} with the CPU's in float32"

        learner, (warm_up, steps) = NativeLearner(job), (30, 100) if gpu else (1, 1)
        time_steps(learner, range(1, warm_up + 1))
        seconds, tokens = time_steps(learner, range(warm_up + 1, warm_up + steps + 1))
        memory = f", at most {torch.cuda.max_memory_reserved() / 1e9:.1f} GB" if gpu else ""
        yield f"Training: {tokens / seconds:,.0f} target tokens/s ({learner.hardware}{memory})"
        times = {"training": THESIS_STEPS * seconds / steps}

        start = time.perf_counter()
        Checkpoints(folder / "checkpoints", config.train.best_by, 1).save(learner, Progress(1, []))
        export_model(learner, job, folder / "model")
        saving = time.perf_counter() - start
        rate = _decoding_rate(config, job, folder / "model")
        yield f"Decoding: {rate:,.0f} sentences/s ({decoding_device(config.decode.device)})"
        times["validation"] = validation_seconds(config, saving, rate)

        if config.select.uses_similarity and config.select.encoder == "sbert":
            rate, place = _selection_rate(config, folder)
            yield f"Selection: {rate:,.0f} sentences/s, embedded and ranked ({config.select.model}, {place})"
            times["selection"] = config.select.sample * (config.select.first_pass or 1) / rate
    parts = ", ".join(f"{part} {duration(seconds)}" for part, seconds in times.items())
    yield (
        f"Estimate for both systems, at the {THESIS_STEPS:,} steps that the thesis took: "
        f"{duration(sum(times.values()))} ({parts}), besides the downloads and the other data stages"
    )


def validation_seconds(config: Config, saving_seconds: float, sentences_per_second: float) -> float:
    """Return the time of all validations.

    The zero-shot model decodes the dev split of each corpus in both directions.
    """
    decoded_splits = PIVOT_STEPS + ZEROSHOT_STEPS * 2 * len(config.data.corpora)
    decoding = decoded_splits * config.split.dev / sentences_per_second
    return (THESIS_STEPS * saving_seconds + decoding) / config.train.validate_every


def _cards() -> str:
    cards = map(torch.cuda.get_device_properties, range(torch.cuda.device_count()))
    return ", ".join(f"{card.name} ({card.total_memory / 1e9:.0f} GB)" for card in cards)


def _agreement(job: Job) -> float:
    """Between one small update as this machine would make it, and the same on the plainest path."""
    job = replace(job, train=replace(job.train, batch_tokens=512, accumulate=1))
    plain = replace(
        job,
        model=replace(job.model, dropout=0, attention_dropout=0),
        engine=replace(job.engine, device="cpu", precision="float32", compile=False),
    )
    # torch picks another attention kernel for a rate of 0. This rate takes training's, and drops nothing.
    attention_dropout = min(job.model.attention_dropout, _NEGLIGIBLE_DROPOUT)
    job = replace(job, model=replace(job.model, dropout=0, attention_dropout=attention_dropout))
    gradients = []
    for learner in map(NativeLearner, [job, plain]):
        learner.update(1)
        moments = (value for name, value in learner.state().items() if name.endswith("exp_avg"))
        gradients.append(torch.cat([moment.cpu().flatten() for moment in moments]).double())
    if not (cosine := torch.cosine_similarity(gradients[0], gradients[1], dim=0).item()) >= _LEAST_COSINE:
        raise UserError(
            f"A gradient made here has a cosine of only {cosine:.3f} with the CPU's in float32. "
            "Try engine.compile=false, then engine.precision=float32."
        )
    return cosine


def _decoding_rate(config: Config, job: Job, model: Path) -> float:
    """The model has learned too little to end a sentence, so its outputs are cut at a usual length."""
    decode = replace(config.decode, max_length=min(config.decode.max_length, _OUTPUT_PIECES))
    decoder = Decoder(model, decode)
    (train,) = job.task.train
    sources = train.sides()[0][: 1000 if decoding_device(decode.device) == "cuda" else 100]
    decoder.translate(sources[:2], train.direction)
    start = time.perf_counter()
    decoder.translate(sources, train.direction)
    return len(sources) / (time.perf_counter() - start)


def _selection_rate(config: Config, folder: Path) -> tuple[float, str]:
    """The sentences a second of the whole search, against as many seeds as the thesis has, and its device."""
    model = load_embedding_model(config.select.model)
    write_corpus(folder, seed=1, pairs=100 if model.device.type == "cpu" else 20_000)
    sentences = list({line.partition("\t")[0] for line in read_lines(folder / "subtitles.tsv")})
    embed = partial(embed_unpadded, model, batch_size=config.select.batch_size)
    width = embed(sentences[:8]).shape[1]  # this also warms up
    seed_vectors = np.random.default_rng(0).standard_normal((_THESIS_SEEDS, width), np.float32)
    similarity = embedding_similarity(embed, seed_vectors, model.device)
    start = time.perf_counter()
    search(sentences, np.arange(len(sentences)), similarity, _THESIS_SEEDS, config.select.depth(_THESIS_SEEDS))
    return len(sentences) / (time.perf_counter() - start), model.device.type
