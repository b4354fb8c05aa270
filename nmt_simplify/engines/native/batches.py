"""Token batches, in an order that follows from the seed alone, so that a resumed run can find its place."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from data_prep.progress import track
from data_prep.subwords.vocabulary import END, PAD_ID, Vocabulary
from nmt_simplify.engines.task import Bitext, frame


class Batch(NamedTuple):
    source: Tensor  # (B, S)
    target: Tensor  # (B, T): what the decoder reads
    real: Tensor  # (tokens,): the places in the flattened (B, T) that are not padding
    labels: Tensor  # (tokens,): the next piece at each of them

    @classmethod
    def of(cls, source: Tensor, target: Tensor) -> "Batch":
        labels = target[:, 1:].flatten()
        real = (labels != PAD_ID).nonzero()[:, 0]
        return cls(source, target[:, :-1], real, labels[real])

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


class Examples:
    """Piece ids of every pair within the length limit, in one flat array."""

    def __init__(
        self, bitexts: Iterable[Bitext], vocabulary: Vocabulary, tag_position: str | None, max_length: int
    ) -> None:
        ids, lengths = array("i"), array("i")
        self.too_long = 0
        for bitext in bitexts:
            for source_text, target_text in track(bitext, f"encoding {bitext.direction.name}"):
                source, target = vocabulary.encode(source_text), vocabulary.encode(target_text)
                if max(len(source), len(target)) > max_length:
                    self.too_long += 1
                    continue
                source, start = frame(source, bitext.direction, tag_position)
                for side in source, [start, *target, END]:
                    ids.extend(map(vocabulary.ids.__getitem__, side))
                    lengths.append(len(side))
        self._ids = np.asarray(ids)
        self._lengths = np.asarray(lengths).reshape(-1, 2)  # (pairs, source and target)
        self._starts = self._lengths.cumsum().reshape(-1, 2) - self._lengths

    def __len__(self) -> int:
        return len(self._lengths)

    def groups(self, batch_tokens: int, generator: np.random.Generator) -> list[NDArray[np.int64]]:
        """One epoch: pairs of like length, at most `batch_tokens` a side with padding, in random order."""
        lengths = np.maximum(self._lengths[:, 0], self._lengths[:, 1] - 1)
        order = np.lexsort((generator.random(len(self)), lengths))
        groups, start = [], 0
        for end, length in enumerate(lengths[order].tolist()):
            if end > start and (end + 1 - start) * length > batch_tokens:
                groups.append(order[start:end])
                start = end
        groups.append(order[start:])
        return [groups[place] for place in generator.permutation(len(groups))]

    def batch(self, group: NDArray[np.int64]) -> Batch:
        return Batch.of(self._padded(group, 0), self._padded(group, 1))

    def stream(self, batch_tokens: int, seed: int, skip: int) -> Iterator[Batch]:
        """Epoch after epoch, without the first `skip` batches."""
        for epoch in count():
            groups = self.groups(batch_tokens, np.random.default_rng([seed, epoch]))
            yield from map(self.batch, groups[skip:])
            skip = max(0, skip - len(groups))

    def _padded(self, group: NDArray[np.int64], side: int) -> Tensor:
        starts, lengths = self._starts[group, side, None], self._lengths[group, side, None]
        offsets = np.arange(lengths.max())
        ids = np.where(offsets < lengths, self._ids.take(starts + offsets, mode="clip"), PAD_ID)
        return torch.from_numpy(ids).long()
