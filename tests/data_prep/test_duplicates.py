import random
from collections import Counter

import pytest

from data_prep import duplicates
from data_prep.pairs import Pair


@pytest.mark.parametrize("chunk", [1, 7, 8192])
def test_the_first_of_each_pair_stays_as_with_a_set(monkeypatch, chunk):
    monkeypatch.setattr(duplicates, "_CHUNK", chunk)
    generator, first, dropped = random.Random(0), {}, Counter()
    pairs = [Pair(str(generator.randrange(30)), str(generator.randrange(30)), str(place)) for place in range(2000)]
    for pair in pairs:
        first.setdefault(pair[:2], pair)
    assert list(duplicates.without_duplicates(pairs, dropped)) == list(first.values())
    assert dropped == {"duplicate": len(pairs) - len(first)}
