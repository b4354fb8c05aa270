"""How fast a model trains here, measured on made-up sentences, so that it needs no corpus."""

import random
import time
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from data_prep.io.files import write_json, write_lines
from data_prep.pairs import Pair, write_pairs
from nmt_simplify.engines.examples import write_examples
from nmt_simplify.engines.learner import Learner
from nmt_simplify.engines.task import Bitext, Direction, Task

# What the thesis's models took with early stopping (its Table 3): the pivot's three together, and the zero-shot one.
PIVOT_STEPS, ZEROSHOT_STEPS = 34_500, 15_000
THESIS_STEPS = PIVOT_STEPS + ZEROSHOT_STEPS
_PAIRS = 10_000


def made_up_task(pieces: int, max_length: int, folder: Path) -> Task:
    """Make a task of copying sentences of 5 to 35 words, with `pieces` in the vocabulary.

    The examples go in `folder`.
    """
    generator, letters = random.Random(0), list(ascii_lowercase)
    unused = map("".join, islice(product(letters, repeat=5), max(0, pieces - len(letters))))
    (vocabulary := folder / "subwords").mkdir()
    write_lines(vocabulary / "bpe.codes", [])
    write_json(vocabulary / "vocabulary.json", {"method": "subword_nmt", "tags": {}, "pieces": [*letters, *unused]})
    texts = [" ".join(generator.choices(letters, k=min(max_length, generator.randint(5, 35)))) for _ in range(_PAIRS)]
    direction = Direction("From", "To", "en", "en")
    train, dev = Bitext(direction, folder / "train.tsv"), Bitext(direction, folder / "dev.tsv")
    for bitext, chosen in (train, texts[100:]), (dev, texts[:100]):
        write_pairs(bitext.path, (Pair(text, text, "") for text in chosen))
    task = Task("made-up sentences", [train], [dev], vocabulary, None)
    write_examples(task, max_length, folder)
    return task


def time_steps(learner: Learner, steps: range) -> tuple[float, int]:
    """Return the seconds that these steps take, and their real target tokens."""
    start = time.perf_counter()
    surprisals, tokens = zip(*map(learner.update, steps), strict=True)
    surprisals[-1].item()  # waits for the GPU
    return time.perf_counter() - start, sum(tokens)
