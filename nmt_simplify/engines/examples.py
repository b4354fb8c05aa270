"""Pairs as piece ids: written once, then memory-mapped. Their order follows from the seed alone."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from data_prep.io.errors import UserError
from data_prep.io.progress import track
from nmt_simplify.engines.codec import Codec, OwnCodec, open_codec
from nmt_simplify.engines.task import Bitext, Task

Indices = NDArray[np.int64]
SOURCE, TARGET = 0, 1
TOO_LONG = "over train.max_length"


def write_examples(task: Task, max_length: int, folder: Path) -> dict[str, Counter[str]]:
    """Returns how many pairs of each split are left out, by reason."""
    plain = sampling = open_codec(task.vocabulary, task.tag_position)
    if task.subword_dropout:
        sampling = OwnCodec(task.vocabulary, task.tag_position, task.subword_dropout)
    dropped: dict[str, Counter[str]] = {"train": Counter({TOO_LONG: 0}), "dev": Counter({TOO_LONG: 0})}
    for split, bitexts, codec in ("train", [*task.train] * task.samples, sampling), ("dev", task.dev, plain):
        ids, lengths = array("i"), array("i")
        for side in _sides(bitexts, codec, task.controls, max_length, dropped[split]):
            ids.extend(codec.ids(side))
            lengths.append(len(side))
        if not ids:
            raise UserError(f"{task.name} has no training or no dev pair within train.max_length; raise that.")
        np.save(folder / f"{split}.ids.npy", ids)
        np.save(folder / f"{split}.lengths.npy", np.reshape(lengths, (-1, 2)))
    return dropped


def _sides(
    bitexts: Iterable[Bitext], codec: Codec, features: Sequence[str], max_length: int, dropped: Counter[str]
) -> Iterator[list[str]]:
    """A source, its target, the next source, and so on."""
    generator = Random(0)
    for bitext in bitexts:
        direction, (whole, share) = bitext.direction, divmod(bitext.weight, 1)
        pairs = zip(track(bitext, f"encoding {direction.name}"), bitext.controls(features), strict=False)
        for (source_text, target_text), controls in pairs:
            for _ in range(int(whole) + (generator.random() < share)):
                source, target = codec.encode(source_text), codec.encode_target(target_text)
                if max(len(source), len(target)) > max_length:
                    dropped[TOO_LONG] += 1
                elif codec.unknown in target:
                    dropped["characters that the model lacks"] += 1
                else:
                    yield codec.source(source, direction, controls)
                    yield codec.target(target, direction)


class Examples:
    """One split's pairs as piece ids, which it deals out in batches."""

    def __init__(self, folder: Path, split: str) -> None:
        self.ids: NDArray[np.int32] = np.asarray(np.load(folder / f"{split}.ids.npy", mmap_mode="r"))
        stored = np.load(folder / f"{split}.lengths.npy").astype(np.int64)
        self.starts: Indices = stored.cumsum().reshape(-1, 2) - stored  # (pairs, source and target)
        # What a model reads: the whole source, and the target without its end.
        self.lengths: Indices = stored - [0, 1]

    def __len__(self) -> int:
        return len(self.lengths)

    def side(self, pair: int, side: int, shift: int = 0) -> list[int]:
        """Return the ids of one side of a pair. A target that is shifted by 1 is its own labels."""
        start = self.starts[pair, side] + shift
        ids: list[int] = self.ids[start : start + self.lengths[pair, side]].tolist()
        return ids

    def target_tokens(self, batches: Sequence[Indices]) -> int:
        return int(self.lengths[np.concatenate(batches), TARGET].sum())

    def batches(self, batch_tokens: int, generator: np.random.Generator) -> list[Indices]:
        """Return one epoch: pairs of like length, at most `batch_tokens` a side with padding, in random order."""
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
        """Yield batches epoch after epoch, without the first `skip` of them."""
        for epoch in count():
            batches = self.batches(batch_tokens, np.random.default_rng([seed, epoch]))
            yield from batches[skip:]
            skip = max(0, skip - len(batches))
