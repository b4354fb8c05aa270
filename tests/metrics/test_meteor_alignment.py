import random
import time
from typing import NamedTuple

import pytest

from nmt_simplify.metrics.meteor_alignment import BEAM_SIZE, Alignment, align


class Path(NamedTuple):
    exact: int = 0
    chunks: int = 0
    distance: int = 0
    end: int | None = None
    taken: frozenset = frozenset()

    def take(self, position, is_exact):
        chunks = self.chunks + (self.end not in (None, position))
        return Path(self.exact + is_exact, chunks, self.distance, position + 1, self.taken | {position})

    def close(self):
        return self._replace(chunks=self.chunks + (self.end is not None), end=None)


def first_letter(token):
    return token[0]


def align_path_by_path(output, reference):
    """METEOR's search with none of the short cuts."""

    def prune(paths):
        return sorted(paths, key=lambda path: (-path.exact, path.chunks, path.distance))[:BEAM_SIZE]

    paths = [Path()]
    for j, token in enumerate(reference):
        candidates = [i for i, word in enumerate(output) if word == token]
        candidates += [i for i, word in enumerate(output) if word != token and word[0] == token[0]]
        is_fixed = len(candidates) == 1 and sum(word[0] == token[0] for word in reference) == 1
        successors = []
        for path in paths:
            for i in candidates:
                if i not in path.taken:
                    successors.append(path.take(i, output[i] == token))
                    path = path._replace(distance=path.distance + abs(i - j))
            if not is_fixed:
                successors.append(path.close())
        paths = prune(successors)
    best = prune(path.close() for path in paths)[0]
    return Alignment(best.exact, len(best.taken) - best.exact, best.chunks)


@pytest.mark.parametrize("stems", ["a", "abc", "abcdefghijkl"])
def test_equals_the_plain_search_on_repetitive_text(stems):
    generator = random.Random(0)
    words = [stem + ending for stem in stems for ending in ("", "s")]
    for _ in range(60):
        output, reference = (tuple(generator.choices(words, k=generator.randrange(16))) for _ in range(2))
        assert align(output, reference, first_letter) == align_path_by_path(output, reference)


def test_a_looping_output_is_aligned_quickly():
    reference = ("de", "arts", "gaf", "de", "pil", "aan", "de", "man")
    start = time.process_time()
    for _ in range(100):
        assert align(("de",) * 200, reference, str) == Alignment(3, 0, 3)
    assert align(("de",) * 200, ("de",) * 100, str) == Alignment(100, 0, 1)
    assert time.process_time() - start < 2
