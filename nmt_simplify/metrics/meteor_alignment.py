"""METEOR 1.5's word alignment, for the exact and stem matchers.

The program searches with a beam and ranks paths in ways that an optimal aligner would not. Those ways are kept, since
the scores depend on them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from data_prep.tokens import Tokens

BEAM_SIZE = 40
_UNMATCHED = -1  # Stands in for an output position when a reference token gets none.


class Alignment(NamedTuple):
    """How many words an output and a reference share, and in how many chunks."""

    exact_matches: int
    stem_matches: int
    chunks: int


def align(output: Tokens, reference: Tokens, stem: Callable[[str], str]) -> Alignment:
    if output == reference:
        return Alignment(len(output), 0, min(1, len(output)))

    output_positions = defaultdict(list)
    for position, token in enumerate(output):
        output_positions[stem(token)].append(position)
    reference_stem_counts = Counter(map(stem, reference))

    beam = _Beam(len(output))
    for reference_position, token in enumerate(reference):
        candidates = output_positions.get(stem(token))
        if not candidates:
            beam.follow(_UNMATCHED)
        elif len(candidates) == 1 and reference_stem_counts[stem(token)] == 1:
            beam.follow(candidates[0], is_exact=output[candidates[0]] == token)
        else:
            exact = [position for position in candidates if output[position] == token]
            by_stem = [position for position in candidates if output[position] != token]
            beam.branch(reference_position, exact, by_stem)
    return beam.finish()


class _Beam:
    """The best partial alignments, best first: most exact matches, then fewest chunks, then least distance.

    Paths are rows of arrays, so that a word repeated hundreds of times costs no Python loop over paths and candidates.
    Steps that all paths take alike cannot change their order, and are tallied once for the whole beam.
    """

    def __init__(self, output_length: int) -> None:
        self._exact_matches = np.zeros(1, dtype=np.int64)  # [paths]
        self._chunks = np.zeros(1, dtype=np.int64)  # [paths]
        self._distance = np.zeros(1, dtype=np.int64)  # [paths]
        self._last_position = np.full(1, _UNMATCHED)  # [paths]; out of date while there is a shared one
        self._taken = np.zeros((1, output_length + 1), dtype=bool)  # [paths, output + 1]; _UNMATCHED is never taken
        self._shared_last_position: int | None = _UNMATCHED
        self._shared_matches = self._shared_exact_matches = self._shared_chunks = 0

    def follow(self, position: int, is_exact: bool = False) -> None:
        """Give every path the next reference token's only possible match, or none."""
        self._shared_matches += position != _UNMATCHED
        self._shared_exact_matches += is_exact
        if self._shared_last_position is None:
            self._chunks += (self._last_position != _UNMATCHED) & (self._last_position + 1 != position)
            ranking = np.lexsort((self._distance, self._chunks, -self._exact_matches))
            self._exact_matches, self._chunks = self._exact_matches[ranking], self._chunks[ranking]
            self._distance, self._taken = self._distance[ranking], self._taken[ranking]
        elif self._shared_last_position != _UNMATCHED:
            self._shared_chunks += self._shared_last_position + 1 != position
        self._shared_last_position = position

    def branch(self, reference_position: int, exact: Sequence[int], by_stem: Sequence[int]) -> None:
        """Try each free candidate, and then no match, on every path; keep the best."""
        if self._shared_last_position is not None:
            self._last_position = np.full(len(self._chunks), self._shared_last_position)
            self._shared_last_position = None

        options = np.array([*exact, *by_stem, _UNMATCHED])
        is_free = ~self._taken[:, options]  # [paths, options]
        offsets = is_free * np.abs(options - reference_position)
        # METEOR charges a match the offsets of the free candidates before it, and not its own.
        charged = offsets.cumsum(axis=1) - offsets

        parent, option = is_free.nonzero()  # [successors], in the order that settles ties
        position, last_position = options[option], self._last_position[parent]
        exact_matches = self._exact_matches[parent] + (option < len(exact))
        chunks = self._chunks[parent] + ((last_position != _UNMATCHED) & (last_position + 1 != position))
        distance = self._distance[parent] + charged[is_free]

        best = np.lexsort((distance, chunks, -exact_matches))[:BEAM_SIZE]
        self._exact_matches, self._chunks, self._distance = exact_matches[best], chunks[best], distance[best]
        self._last_position = position[best]
        self._taken = self._taken[parent[best]]
        self._taken[np.arange(len(best)), self._last_position] = self._last_position != _UNMATCHED

    def finish(self) -> Alignment:
        self.follow(_UNMATCHED)  # A chunk is counted when it ends.
        matches = self._shared_matches + int(self._taken[0].sum())
        exact_matches = self._shared_exact_matches + int(self._exact_matches[0])
        return Alignment(exact_matches, matches - exact_matches, self._shared_chunks + int(self._chunks[0]))
