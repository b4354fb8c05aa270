from collections import Counter

from data_prep.pairs import Pair
from data_prep.splits import SplitSettings, hold_out, keys_of, training_pairs
from data_prep.text import sentence_key

SENTENCES = [Pair(f"source {n // 2}", f"target {n}", "text") for n in range(400)]
TERMS = [Pair(f"term {n}", f"begrip {n}", "terms") for n in range(4000)]


def test_sizes_are_capped_by_the_share_of_sentences():
    dev, test = hold_out(TERMS + SENTENCES, ["terms"], set(), SplitSettings(1000, 7, 0.05), seed=1)
    assert (len(dev), len(test)) == (20, 7)
    assert {pair.part for pair in dev + test} == {"text"}


def test_the_seed_decides():
    first, again, other = (hold_out(SENTENCES, [], set(), SplitSettings(9, 9, 0.05), seed) for seed in (1, 1, 2))
    assert first == again != other


def test_no_sentence_is_in_two_splits():
    dev, test = hold_out(SENTENCES, [], set(), SplitSettings(50, 50, 0.2), seed=1)
    reverse = Pair(dev[0].target, dev[0].source, "text")
    dropped = Counter()
    train = list(training_pairs([*SENTENCES, reverse], dev + test, set(), keys_of(dev + test), dropped))
    assert not keys_of(dev) & keys_of(test)
    assert not keys_of(train) & keys_of(dev + test)
    assert (len(train), dropped) == (200, {"in a dev or test split": 101})


def test_a_test_sentence_goes_in_any_casing_or_tokenisation():
    pairs = [Pair("x", "it is n't ( really ) so .", "p"), Pair("y", "it is so.", "p")]
    dropped = Counter()
    assert list(training_pairs(pairs, [], {sentence_key("It isn't (really) so.")}, set(), dropped)) == pairs[1:]
    assert dropped == {"in a test set": 1}
