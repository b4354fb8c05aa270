"""Pairs as piece ids: written once, then memory-mapped. Their order follows from the seed alone."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from data_prep.errors import UserError
from data_prep.progress import track
from data_prep.subwords.vocabulary import END, Vocabulary
from nmt_simplify.engines.task import Bitext, Task, frame

Indices = NDArray[np.int64]
SOURCE, TARGET = 0, 1


def write_examples(task: Task, max_length: int, folder: Path) -> dict[str, int]:
    """Returns how many pairs of each split are longer than `max_length`, and so left out."""
    vocabulary, too_long = Vocabulary(task.vocabulary), {}
    for split, bitexts in ("train", task.train), ("dev", task.dev):
        ids, lengths, too_long[split] = _encode(bitexts, vocabulary, task.tag_position, max_length)
        if not len(ids):
            raise UserError(f"{task.name} has no training or no dev pair within train.max_length; raise that.")
        np.save(folder / f"{split}.ids.npy", ids)
        np.save(folder / f"{split}.lengths.npy", lengths.reshape(-1, 2))
    return too_long


def _encode(
    bitexts: Iterable[Bitext], vocabulary: Vocabulary, tag_position: str | None, max_length: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], int]:
    ids, lengths, too_long = array("i"), array("i"), 0
    for bitext in bitexts:
        for source_text, target_text in track(bitext, f"encoding {bitext.direction.name}"):
            source, target = vocabulary.encode(source_text), vocabulary.encode(target_text)
            if max(len(source), len(target)) > max_length:
                too_long += 1
                continue
            source, start = frame(source, bitext.direction, tag_position)
            for side in source, [start, *target, END]:
                ids.extend(map(vocabulary.ids.__getitem__, side))
                lengths.append(len(side))
    return np.asarray(ids), np.asarray(lengths), too_long


class Examples:
    def __init__(self, folder: Path, split: str) -> None:
        self.ids: NDArray[np.int32] = np.asarray(np.load(folder / f"{split}.ids.npy", mmap_mode="r"))
        stored = np.load(folder / f"{split}.lengths.npy").astype(np.int64)
        self.starts: Indices = stored.cumsum().reshape(-1, 2) - stored  # (pairs, source and target)
        # What a model reads: the whole source, and the target without its end.
        self.lengths: Indices = stored - [0, 1]

    def __len__(self) -> int:
        return len(self.lengths)

    def side(self, pair: int, side: int) -> list[int]:
        start = self.starts[pair, side]
        ids: list[int] = self.ids[start : start + self.lengths[pair, side]].tolist()
        return ids

    def batches(self, batch_tokens: int, generator: np.random.Generator) -> list[Indices]:
        """One epoch: pairs of like length, at most `batch_tokens` a side with padding, in random order."""
        lengths = self.lengths.max(axis=1)
        order = np.lexsort((generator.random(len(self)), lengths))
        batches, start = [], 0
        for end, length in enumerate(lengths[order].tolist()):
            if end > start and (end + 1 - start) * length > batch_tokens:
                batches.append(order[start:end])
                start = end
        batches.append(order[start:])
        return [batches[place] for place in generator.permutation(len(batches))]

    def stream(self, batch_tokens: int, seed: int, skip: int) -> Iterator[Indices]:
        """Epoch after epoch, without the first `skip` batches."""
        for epoch in count():
            batches = self.batches(batch_tokens, np.random.default_rng([seed, epoch]))
            yield from batches[skip:]
            skip = max(0, skip - len(batches))
