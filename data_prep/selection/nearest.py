"""Each seed's nearest sentences, kept while the scores stream past."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from torch import Tensor

# (sentences, seeds): an array, or a tensor on a GPU.
Scores: TypeAlias = "NDArray[np.float32] | Tensor"

# An embedding changes by about 1e-7 with the batch that it is in, so scores this close are ties.
_TIE = 1e-5


class Sifted(NamedTuple):
    """The little of a block of scores that is of use later."""

    nearest_seeds: NDArray[np.int64]  # of each sentence
    best_scores: NDArray[np.float32]
    places: NDArray[np.int64]  # in the flattened block, of the scores that beat their seed's floor
    scores: NDArray[np.float32]


def sift(scores: Scores, floors: NDArray[np.float32]) -> Sifted:
    """Compare each score with its seed's floor, on the device that holds the scores."""
    if isinstance(scores, np.ndarray):
        seeds, places = scores.argmax(1), np.flatnonzero(scores > floors)
        return Sifted(seeds, scores[np.arange(len(scores)), seeds], places, scores.take(places))
    best, nearest = scores.max(1)
    beating = (scores > scores.new_tensor(floors)).flatten().nonzero()[:, 0]
    return Sifted(nearest.cpu().numpy(), best.cpu().numpy(), beating.cpu().numpy(), scores.take(beating).cpu().numpy())


def top_k_mask(scores: NDArray[np.float32], k: int) -> NDArray[np.bool_]:
    """Marks the k highest scores of each row. Of tied scores, the first ones win."""
    if scores.shape[1] <= k:
        return np.ones(scores.shape, dtype=np.bool_)
    kth = np.partition(scores, -k, axis=1)[:, [-k]]
    above = scores > kth + _TIE
    tied = ~above & (scores >= kth - _TIE)
    places_left = k - above.sum(axis=1, keepdims=True)
    crowded = np.flatnonzero(tied.sum(axis=1) > places_left[:, 0])
    tied[crowded] &= tied[crowded].cumsum(axis=1, dtype=np.int32) <= places_left[crowded]
    mask: NDArray[np.bool_] = above | tied
    return mask


class NearestSentences:
    """The `depth` highest scores of each seed, with the places of their sentences.

    A score joins its seed's row only if it beats the floor: the lowest score that the last ranking kept. Soon few do,
    so the rows are seldom ranked, and nearly every score costs one comparison.
    """

    def __init__(self, seeds: int, depth: int) -> None:
        self.floors = np.full(seeds, -np.inf, np.float32)
        self._depth, self._seen = depth, 0
        # (seeds, room): each row is in the order of its sentences, and filled up with -inf.
        self._scores, self._places = np.empty((seeds, 0), np.float32), np.empty((seeds, 0), np.int32)
        self._lengths = np.zeros(seeds, np.int64)

    def add(self, sifted: Sifted) -> None:
        """Take what is left of the next sentences' scores."""
        sentences, seeds = np.divmod(sifted.places, len(self.floors))
        order = seeds.astype(np.min_scalar_type(len(self.floors))).argsort(kind="stable")  # narrow keys sort by radix
        counts = np.bincount(seeds, minlength=len(self.floors))
        columns = np.arange(len(seeds)) + np.repeat(self._lengths - (counts.cumsum() - counts), counts)
        self._lengths += counts
        if (longest := int(self._lengths.max())) > self._scores.shape[1]:
            self._widen(max(longest, 2 * self._depth))
        cells = seeds[order] * self._scores.shape[1] + columns
        self._scores.put(cells, sifted.scores[order])
        self._places.put(cells, self._seen + sentences[order])
        self._seen += len(sifted.best_scores)
        if longest >= 2 * self._depth:
            self._keep_the_best()

    def result(self) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """Return the scores and the places, each (seeds, depth or fewer), in the order of the sentences."""
        self._keep_the_best()
        return self._scores, self._places

    def _widen(self, room: int) -> None:
        added = (0, 0), (0, room - self._scores.shape[1])
        self._scores, self._places = np.pad(self._scores, added, constant_values=-np.inf), np.pad(self._places, added)

    def _keep_the_best(self) -> None:
        kept = min(self._depth, self._seen)
        cells = np.flatnonzero(top_k_mask(self._scores, kept)).reshape(-1, kept)
        self._scores, self._places = self._scores.take(cells), self._places.take(cells)
        self._lengths[:] = kept
        self.floors = self._scores.min(axis=1)
