"""Appendix A's model with 16,000 pieces: `onmt_train` against the native engine."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from data_prep.io.files import read_json, write_json
from data_prep.io.progress import duration
from data_prep.subwords.vocabulary import Vocabulary
from experiments.bench.common import conclude, in_turn, output_of, real_data, settings
from nmt_simplify.engines.examples import write_examples
from nmt_simplify.engines.hardware import training_device
from nmt_simplify.engines.native.learner import NativeLearner
from nmt_simplify.engines.opennmt.options import Tokens, write_training
from nmt_simplify.engines.opennmt.remote import opennmt_python
from nmt_simplify.engines.speed import THESIS_STEPS, time_steps
from nmt_simplify.engines.task import Bitext, Direction, Job, Task
from nmt_simplify.experiment.cache import Cache
from nmt_simplify.experiment.stages.clean import PAIRS, clean_stage
from nmt_simplify.experiment.stages.subword import subword_stage
from nmt_simplify.settings.schema import Config

REPORT = re.compile(r"^\[(.+?) INFO\] Step +(\d+)/.*bsz: *\d+/ *(\d+)/", re.MULTILINE)


def wikipedia_job(config: Config, folder: Path) -> Job:
    """The Wikipedia pairs, whose sentences are as long as medical ones."""
    cache = Cache(Path(config.cache_dir))
    pairs = clean_stage(cache, "wiki", real_data(config), config.clean).folder / PAIRS
    train = [Bitext(Direction("ENMed", "ENSimp", "en", "en"), pairs)]
    task = Task("wiki", train, train, subword_stage(cache, "wiki", train, False, config.subword), None)
    write_examples(task, config.train.max_length, folder)
    return Job(task, folder, config.model, config.train, config.engine, config.seed)


def opennmt_rate(job: Job, gpu: bool, warm_up: int, steps: int, folder: Path) -> float:
    """From the times in its log, and the real target tokens of its batches."""
    config = write_training(job, Tokens(Vocabulary(job.task.vocabulary)), job.model.width, gpu, folder)
    short = {"train_steps": warm_up + steps, "report_every": 1, "valid_steps": 10**9, "keep_checkpoint": 0}
    write_json(config, read_json(config) | short)
    reports = REPORT.findall(output_of(opennmt_python(), "-m", "onmt.bin.train", "-config", config))[warm_up - 1 :]
    start, end = (datetime.fromisoformat(reports[place][0]) for place in (0, -1))
    return sum(int(tokens) for _, _, tokens in reports[1:]) * job.train.accumulate / (end - start).total_seconds()


def main() -> None:
    shape = "model=thesis", "subword=sentencepiece", "subword.size=16000"
    config = settings("profile=thesis", "data=open", *shape)
    gpu = training_device(config.engine).type == "cuda"
    warm_up, steps = (30, 100) if gpu else (1, 1)  # a step is 8 batches
    with TemporaryDirectory() as name:
        job = wikipedia_job(config, folder := Path(name))
        learner, done, step_seconds = NativeLearner(job), 0, []

        def native_rate() -> float:
            nonlocal done
            if not done:
                time_steps(learner, range(1, (done := warm_up) + 1))
            seconds, tokens = time_steps(learner, range(done + 1, (done := done + steps) + 1))
            step_seconds.append(seconds / steps)
            return tokens / seconds

        peer_job = replace(job, engine=replace(job.engine, precision="auto")) if gpu else job
        contenders = {
            "OpenNMT-py 3.5.1": lambda: opennmt_rate(peer_job, gpu, warm_up, steps, folder),
            f"native ({learner.hardware})": native_rate,
        }
        print(f"{learner.parameters:,} parameters; steps of {job.train.accumulate} x {job.train.batch_tokens} tokens")
        peer, own = in_turn(contenders, "target tokens/s", rounds=3)
    print(f"the thesis's {THESIS_STEPS:,} steps at this size: {duration(THESIS_STEPS * min(step_seconds))}")
    conclude(own, peer)


if __name__ == "__main__":
    main()
