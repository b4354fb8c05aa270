"""An update's pairs as tensors, cut into passes that fit the device. Every layout gives the same gradient.

Shapes: N tokens; R rows of L places, in which attention happens.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from data_prep.subwords.vocabulary import PAD_ID
from nmt_simplify.engines.examples import SOURCE, TARGET, Examples, Indices

_SIZES = 8  # the rows of a packed pass are a multiple of this share of a full one


class Side(NamedTuple):
    """The source or the target tokens of a pass, and their places in the rows that attention sees."""

    ids: Tensor  # (N,)
    positions: Tensor  # (N,): within the token's sentence
    sentences: Tensor  # (R, L): the number of the sentence in each place, or 0 for padding
    places: Tensor | None  # (N,): each token's place in the flattened rows; None if padding counts as tokens

    def to_rows(self, x: Tensor) -> Tensor:
        """Lay the tokens (N, D) out in rows (R, L, D)."""
        if self.places is not None:
            x = x.new_zeros(self.sentences.numel(), x.size(1)).index_add_(0, self.places, x)
        return x.view(*self.sentences.shape, -1)

    def to_tokens(self, x: Tensor) -> Tensor:
        x = x.reshape(self.sentences.numel(), -1)
        return x if self.places is None else x.index_select(0, self.places)


class Pass(NamedTuple):
    """The pairs that go through the model at once."""

    source: Side
    target: Side  # what the decoder reads
    labels: Tensor  # (N,): the piece that follows each of those


class Unpadded:
    """For a CPU, where arithmetic is the cost: a sentence a row, and only attention sees any padding."""

    def __init__(self, examples: Examples, pass_tokens: int, device: torch.device) -> None:
        self._examples, self._pass_tokens, self._device = examples, pass_tokens, device

    def passes(self, batches: Sequence[Indices]) -> Iterator[Pass]:
        for batch in filter(len, batches):
            parts = math.ceil(len(batch) * self._examples.lengths[batch].max() / self._pass_tokens)
            for pairs in np.array_split(batch, min(parts, len(batch))):
                lengths = self._examples.lengths[pairs]
                widths = lengths.max(axis=0)
                starts = np.arange(len(pairs))[:, None] * widths
                yield _pass(self._examples, pairs, starts, len(pairs), widths.tolist(), False, self._device)


class Packed:
    """For a GPU, where launching kernels is the cost: all of an update's batches side by side in long rows.

    Only the number of rows varies, and in steps, so that a compiled model meets few shapes.
    """

    def __init__(self, examples: Examples, pass_tokens: int, update_tokens: int, device: torch.device) -> None:
        self._examples, self._device = examples, device
        self._width = max(128, _round_up(int(examples.lengths.max()), 32))
        self._unit = max(1, min(pass_tokens, update_tokens) // self._width // _SIZES)
        self._most_rows = max(1, pass_tokens // self._width // self._unit) * self._unit

    def passes(self, batches: Sequence[Indices]) -> Iterator[Pass]:
        if not len(pairs := np.concatenate(batches)):
            return
        rows, starts = self._pack(pairs)
        needed = int(rows[-1]) + 1
        size = _round_up(math.ceil(needed / math.ceil(needed / self._most_rows)), self._unit)
        for first in range(0, needed, size):
            inside = (first <= rows) & (rows < first + size)
            places = (rows[inside, None] - first) * self._width + starts[inside]
            yield _pass(self._examples, pairs[inside], places, size, [self._width] * 2, True, self._device)

    def _pack(self, pairs: Indices) -> tuple[Indices, Indices]:
        """Each pair's row, and where its two sides start in it."""
        placed, row, source_end, target_end = [], 0, 0, 0
        for source, target in self._examples.lengths[pairs].tolist():
            if source_end + source > self._width or target_end + target > self._width:
                row, source_end, target_end = row + 1, 0, 0
            placed.append((row, source_end, target_end))
            source_end, target_end = source_end + source, target_end + target
        table = np.array(placed)
        return table[:, 0], table[:, 1:]


def _pass(
    examples: Examples,
    pairs: Indices,
    starts: Indices,
    rows: int,
    widths: list[int],
    padded: bool,
    device: torch.device,
) -> Pass:
    """`starts` (pairs, 2) are the places of the pairs' first tokens."""

    def tensor(values: Indices) -> Tensor:
        held = torch.from_numpy(values.astype(np.int64, copy=False))
        # Only from pinned memory does a copy not wait for the GPU's earlier work.
        return held if device.type == "cpu" else held.pin_memory().to(device, non_blocking=True)

    def side(which: int) -> tuple[Side, Tensor]:
        lengths = examples.lengths[pairs, which]
        sentence = np.repeat(np.arange(len(pairs)), lengths)
        positions = np.arange(len(sentence)) - (lengths.cumsum() - lengths)[sentence]
        places, stored = starts[sentence, which] + positions, examples.starts[pairs, which][sentence] + positions
        values = np.stack([examples.ids[stored], positions, examples.ids[stored + 1], sentence + 1])
        laid_out = np.zeros((4, rows * widths[which]), np.int64)
        laid_out[[0, 2]] = PAD_ID
        laid_out[:, places] = values
        ids, within, following = tensor(laid_out[:3] if padded else values[:3])
        sentences = tensor(laid_out[3]).view(rows, -1)
        return Side(ids, within, sentences, None if padded else tensor(places)), following

    return Pass(side(SOURCE)[0], *side(TARGET))


def _round_up(number: int, unit: int) -> int:
    return math.ceil(number / unit) * unit
