import pytest

from data_prep.folds import make_folds
from data_prep.io.errors import UserError


def test_equal_sources_share_a_part_and_each_is_tested_once():
    sources = [f"Take {number} tabs." for number in range(50)] + [f"take {number} TABS ." for number in range(50)]
    folds = make_folds(sources, 5, 0.2, seed=1)
    assert sorted(place for fold in folds for place in fold.test) == list(range(100))
    for fold in folds:
        assert list(map(len, fold)) == [64, 16, 20]
        assert sorted(place for part in fold for place in part) == list(range(100))
        assert all((place + 50) % 100 in part for part in fold for place in part)
    assert folds == make_folds(sources, 5, 0.2, seed=1) != make_folds(sources, 5, 0.2, seed=2)


def test_too_few_sentences():
    with pytest.raises(UserError, match="2 distinct"):
        make_folds(["a", "A", "b"], 3, 0.2, seed=1)
