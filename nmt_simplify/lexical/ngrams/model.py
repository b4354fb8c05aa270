"""A back-off n-gram model in sorted arrays, which load at once however large they are."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data_prep.io.errors import UserError
from data_prep.io.files import read_json, write_json

SPECIALS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
ABSENT = -1

# The rows of the last word, the last two words and so on, each in its own order.
State = tuple[int, ...]


class Order(NamedTuple):
    """The n-grams of one length. A key is the row of the first n-1 words times the vocabulary size, plus the last."""

    keys: NDArray[np.int64]
    probabilities: NDArray[np.float32]  # log10, as all scores here
    backoffs: NDArray[np.float32]


class NgramModel:
    """Scores a sequence of word ids, one word at a time."""

    def __init__(self, words: Sequence[str], orders: Sequence[Order]) -> None:
        self.words, self.orders = words, orders
        self.ids = {word: number for number, word in enumerate(words)}
        self.start: State = (START,)[: len(orders) - 1]
        # Indexing a memoryview is several times faster than indexing an array.
        self._views = [[array.data for array in order] for order in orders]
        self.step = lru_cache(maxsize=2**16)(self._step)

    def _step(self, state: State, word: int) -> tuple[float, State]:
        views, size = self._views, len(self.words)
        score: float = views[0][1][word]
        rows = [word]
        for length, context in enumerate(state, 1):
            row = ABSENT
            if context != ABSENT:
                keys, probabilities, _ = views[length]
                key = context * size + word
                if (found := bisect_left(keys, key)) < len(keys) and keys[found] == key:
                    row, score = found, probabilities[found]
                else:
                    score += views[length - 1][2][context]
            rows.append(row)
        del rows[len(views) - 1 :]
        while rows and rows[-1] == ABSENT:
            rows.pop()
        return score, tuple(rows)

    def extend(self, state: State, words: Sequence[int]) -> tuple[float, State]:
        total = 0.0
        for word in words:
            score, state = self.step(state, word)
            total += score
        return total, state

    def abridged(self, words: list[int]) -> list[int]:
        """Return the ids without the middle of a long run, which scores the same whatever came before the run."""
        reach = len(self.orders) - 1
        return words[:reach] + words[max(reach, len(words) - reach) :]

    def score(self, sentence: Sequence[str]) -> float:
        return self.extend(self.start, [*(self.ids.get(word, UNKNOWN) for word in sentence), END])[0]

    def save(self, folder: Path) -> None:
        write_json(folder / "ngrams.json", {"order": len(self.orders), "words": self.words})
        for length, order in enumerate(self.orders, 1):
            for name, array in order._asdict().items():
                np.save(folder / f"{length}-{name}.npy", array)


def load_ngrams(folder: Path) -> NgramModel:
    stored = read_json(folder / "ngrams.json")
    try:
        orders = [
            Order(*(np.load(folder / f"{length}-{name}.npy", mmap_mode="r") for name in Order._fields))
            for length in range(1, stored["order"] + 1)
        ]
    except (ValueError, EOFError) as error:
        raise UserError(f"{folder} is damaged ({error}). Copy the whole run folder again.") from error
    return NgramModel(stored["words"], orders)
