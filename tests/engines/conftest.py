import random
from dataclasses import replace

import pytest

from data_prep.pairs import Pair, write_pairs
from data_prep.subwords.vocabulary import SubwordSettings, learn_vocabulary
from nmt_simplify.engines.examples import write_examples
from nmt_simplify.engines.task import Bitext, Direction, Job, Task
from nmt_simplify.engines.trainer import Trainer

DIGITS = {"een": "one", "twee": "two", "drie": "three", "vier": "four", "vijf": "five"}
DIGITS |= {"zes": "six", "zeven": "seven", "acht": "eight", "negen": "nine", "tien": "ten"}


@pytest.fixture(scope="session")
def task(tmp_path_factory):
    """Translate Dutch numerals word for word. No dev sequence is in training."""
    folder, generator = tmp_path_factory.mktemp("numerals"), random.Random(0)
    sequences = dict.fromkeys(tuple(generator.sample(list(DIGITS), generator.randint(2, 6))) for _ in range(3000))
    pairs = [Pair(" ".join(words) + ".", " ".join(map(DIGITS.get, words)) + ".", "p") for words in sequences]
    write_pairs(folder / "dev", pairs[:50])
    write_pairs(folder / "train", pairs[50:])
    (folder / "subwords").mkdir()
    sentences = [side for pair in pairs[50:] for side in pair[:2]]
    learn_vocabulary(sentences, {}, SubwordSettings("subword_nmt", 200), folder / "subwords")
    direction = Direction("NL", "EN", "nl", "en")
    train, dev = (Bitext(direction, folder / name) for name in ("train", "dev"))
    return Task("numerals", [train], [dev], folder / "subwords", None)


@pytest.fixture(scope="session")
def job(task, settings, tmp_path_factory):
    """Makes a job from overrides."""
    write_examples(task, 150, examples := tmp_path_factory.mktemp("examples"))
    small = "model.width=48", "model.feed_forward=96", "train.batch_tokens=400", "train.warmup_steps=100"

    def make(*overrides, **train):
        config = settings(*small, "engine.precision=float32", "engine.device=cpu", *overrides)
        return Job(task, examples, config.model, replace(config.train, **train), config.engine, 1)

    return make


@pytest.fixture(scope="session")
def trainer(job):
    def make(folder, *overrides, **train):
        folder.mkdir(exist_ok=True)
        return Trainer(job(*overrides, **train), folder)

    return make


@pytest.fixture(scope="session")
def trained(trainer, tmp_path_factory):
    """Trained on a GPU in mixed precision, where there is one."""
    folder, anywhere = tmp_path_factory.mktemp("trained"), ["engine.precision=auto", "engine.device=auto"]
    trainer(
        folder, *anywhere, steps=600, max_length=8, best_by="bleu", validate_every=200, average_checkpoints=1
    ).train()
    return folder
