"""Whether this machine can run a profile, and about how long that takes. It needs no corpus."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from data_prep.errors import UserError
from data_prep.files import read_lines
from data_prep.progress import duration
from data_prep.selection.encoders import embed_unpadded, load_embedding_model
from data_prep.synthetic.generator import write_corpus
from nmt_simplify.config import Config
from nmt_simplify.engines.ctranslate import decoding_device
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.learner import export_model
from nmt_simplify.engines.native.hardware import compiles, training_device
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.speed import THESIS_STEPS, made_up_task, time_steps
from nmt_simplify.engines.task import Job

_LEAST_COSINE = 0.999  # rounding to bfloat16 leaves over 0.9999
_OUTPUT_PIECES = 25


def check_machine(config: Config) -> Iterator[str]:
    """Each finding as soon as it is known. A fault raises UserError."""
    if config.engine.name != "native":
        raise UserError("gpu-check is for engine=native. `make bench-train` times OpenNMT-py.")
    device = training_device(config.engine)
    gpu = device.type == "cuda"
    yield f"Device: {_cards() if gpu else 'the CPU'}; torch {torch.__version__}"
    with TemporaryDirectory() as name:
        task = made_up_task(config.subword.size, config.train.max_length, folder := Path(name))
        job = Job(task, folder, config.model, config.train, config.engine, config.seed)
        job = replace(job, engine=replace(job.engine, compile=compiles(job, device)))
        yield f"Precision: a gradient has a cosine of {_agreement(job):.4f} with the CPU's in float32"

        learner, (warm_up, steps) = NativeLearner(job), (30, 100) if gpu else (1, 1)
        time_steps(learner, range(1, warm_up + 1))
        seconds, tokens = time_steps(learner, range(warm_up + 1, warm_up + steps + 1))
        memory = f", at most {torch.cuda.max_memory_reserved() / 1e9:.1f} GB" if gpu else ""
        yield f"Training: {tokens / seconds:,.0f} target tokens/s ({learner.hardware}{memory})"
        times = {"training": THESIS_STEPS * seconds / steps}

        export_model(learner, job, folder / "model")
        rate = _decoding_rate(config, job, folder / "model")
        yield f"Decoding: {rate:,.0f} sentences/s ({decoding_device(config.decode.device)})"
        times["validation"] = THESIS_STEPS / config.train.validate_every * config.split.dev / rate

        if config.select.uses_similarity and config.select.encoder == "sbert":
            rate = _embedding_rate(config, folder)
            yield f"Selection: {rate:,.0f} sentences/s ({config.select.model})"
            times["selection"] = config.select.sample * (config.select.first_pass or 1) / rate
    parts = ", ".join(f"{part} {duration(seconds)}" for part, seconds in times.items())
    yield (
        f"Estimate for both systems, at the {THESIS_STEPS:,} steps that the thesis took: "
        f"{duration(sum(times.values()))} ({parts}), besides downloads and cleaning"
    )


def _cards() -> str:
    cards = map(torch.cuda.get_device_properties, range(torch.cuda.device_count()))
    return ", ".join(f"{card.name} ({card.total_memory / 1e9:.0f} GB)" for card in cards)


def _agreement(job: Job) -> float:
    """Between one small update as this machine would make it, and the same on the plainest path."""
    job = replace(
        job,
        model=replace(job.model, dropout=0, attention_dropout=0),
        train=replace(job.train, batch_tokens=512, accumulate=1),
    )
    plain = replace(job, engine=replace(job.engine, device="cpu", precision="float32", compile=False))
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
    decoder, (dev,) = Decoder(model, decode, warn=False), job.task.dev
    sources, _ = dev.sides()
    decoder.translate(sources[:2], dev.direction)
    start = time.perf_counter()
    decoder.translate(sources, dev.direction)
    return len(sources) / (time.perf_counter() - start)


def _embedding_rate(config: Config, folder: Path) -> float:
    model = load_embedding_model(config.select.model)
    write_corpus(folder, seed=1, pairs=8192 if model.device.type == "cuda" else 100)
    sentences = list({line.partition("\t")[0] for line in read_lines(folder / "subtitles.tsv")})
    embed_unpadded(model, sentences[:8], config.select.batch_size)
    start = time.perf_counter()
    embed_unpadded(model, sentences, config.select.batch_size)
    return len(sentences) / (time.perf_counter() - start)
