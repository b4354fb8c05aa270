import pytest

from nmt_simplify.metrics.baselines import copy, truncate


def test_copy_returns_a_new_list_of_the_same_sentences():
    sentences = ["Neem  één tablet. ", ""]
    assert copy(sentences) == sentences
    assert copy(sentences) is not sentences


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("a b c d e", "a b c d"),
        ("a b c d e f", "a b c d"),
        ("a b c d e f g h i j", "a b c d e f g h"),
        ("a\tb\u00a0c  d e", "a b c d"),
        ("a b", "a"),
        ("a", "a"),
        ("  ", ""),
        ("", ""),
    ],
)
def test_truncate(sentence, expected):
    assert truncate([sentence]) == [expected]
