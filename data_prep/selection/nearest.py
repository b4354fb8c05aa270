"""Each seed's nearest sentences, kept while the scores stream past, on the device that holds them."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad

# An embedding changes by about 1e-7 with the batch that it is in, so scores this close are ties.
_TIE = 1e-5


def top_k_mask(scores: Tensor, k: int) -> Tensor:
    """Marks the k highest scores of each row. Of tied scores, the first ones win."""
    if scores.size(1) <= k:
        return torch.ones_like(scores, dtype=torch.bool)
    kth = scores.topk(k, sorted=False).values.amin(1, keepdim=True)
    above = scores > kth + _TIE
    tied = ~above & (scores >= kth - _TIE)
    places_left = k - above.sum(1, keepdim=True)
    return above | (tied & (tied.cumsum(1, dtype=torch.int32) <= places_left))


class NearestSentences:
    """The `depth` highest scores of each seed, with the places of their sentences.

    A score joins its seed's row only if it beats the lowest that the last ranking kept. Soon few do, so the rows are
    seldom ranked, and nearly all scores cost one comparison.
    """

    def __init__(self, seeds: int, depth: int, device: torch.device) -> None:
        self._depth, self._seen = depth, 0
        # (seeds, room): each row is in the order of its sentences, and filled up with -inf.
        self._scores = torch.empty(seeds, 0, device=device)
        self._places = torch.empty(seeds, 0, dtype=torch.int32, device=device)
        self._lengths = torch.zeros(seeds, dtype=torch.long, device=device)
        self._floors = torch.full((seeds,), -math.inf, device=device)

    def add(self, scores: Tensor) -> None:
        """Take the (sentences, seeds) scores of the next sentences."""
        sentences, seeds = (scores > self._floors).nonzero(as_tuple=True)
        seeds, order = seeds.sort(stable=True)
        sentences = sentences[order]
        counts = seeds.bincount(minlength=len(self._lengths))
        rank_within_seed = torch.arange(len(seeds), device=seeds.device) - (counts.cumsum(0) - counts)[seeds]
        columns = self._lengths[seeds] + rank_within_seed
        self._lengths += counts
        longest = int(self._lengths.max())
        if longest > self._scores.size(1):
            self._widen(max(longest, 2 * self._depth))
        self._scores[seeds, columns] = scores[sentences, seeds]
        self._places[seeds, columns] = (self._seen + sentences).int()
        self._seen += len(scores)
        if longest >= 2 * self._depth:
            self._keep_the_best()

    def result(self) -> tuple[Tensor, Tensor]:
        """The scores and the places, each (seeds, depth or fewer), in the order of the sentences."""
        self._keep_the_best()
        return self._scores, self._places

    def _widen(self, room: int) -> None:
        added = (0, room - self._scores.size(1))
        self._scores, self._places = pad(self._scores, added, value=-math.inf), pad(self._places, added)

    def _keep_the_best(self) -> None:
        kept = min(self._depth, self._seen)
        keep = top_k_mask(self._scores, kept)
        self._scores, self._places = self._scores[keep].view(-1, kept), self._places[keep].view(-1, kept)
        self._lengths.fill_(kept)
        self._floors = self._scores.amin(1)


def nearest_seeds(scores: Tensor) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """The highest score in each row of (sentences, seeds), and the first seed that has it."""
    # On a CPU, NumPy's argmax is several times as fast as torch's.
    seeds = torch.from_numpy(scores.numpy().argmax(1)) if scores.is_cpu else scores.argmax(1)
    return scores.gather(1, seeds[:, None])[:, 0].cpu().numpy(), seeds.cpu().numpy()
