from collections import Counter
from random import Random

import pytest

from data_prep.controls import FEATURES, as_controls, measure
from data_prep.io.errors import UserError
from data_prep.mixing import FilterSettings, simplification_pairs
from data_prep.noise import add_noise
from data_prep.pairs import Pair
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, learn_vocabulary
from data_prep.text import TextSettings, normalise


def test_controls_within_a_language_are_plain_ratios():
    hard = "Concomitant hypertension necessitates pharmacotherapy."
    pairs = [(hard, hard), (hard, "You need pills for it too.")]
    same, simpler = measure(pairs, ("en", "en"), FEATURES).tolist()
    assert same == [100, 100, 100]
    assert simpler[0] == 50 and simpler[1] < 40 and simpler[2] < 70


def test_an_ordinary_translation_has_the_controls_of_a_copy():
    pairs = [("the doctor comes", "de dokter komt er zo aan")] * 4 + [("the doctor comes", "dokter komt.")]
    usual, *_, shorter = measure(pairs, ("en", "nl"), FEATURES).tolist()
    assert usual == [100, 100, 100]
    assert shorter[0] == 50


@pytest.mark.parametrize("ratios", [{"length": 80}, {"length": 0}, {"length": float("nan")}, {"edit": 0.8}])
def test_a_control_that_the_model_lacks_is_refused(ratios):
    assert as_controls({"length": 0.82}, ["length"]) == {"length": 80}
    with pytest.raises(UserError, match=next(iter(ratios))):
        as_controls(ratios, ["length"])


def test_the_filter_drops_copies_and_strangers_but_not_deletions():
    source = "The vaccine, licensed in 1995, prevents chickenpox."
    targets = [source.upper(), "He was born near Paris.", "The vaccine prevents chickenpox."]
    dropped = Counter()
    kept = simplification_pairs([Pair(source, one, "") for one in targets], FilterSettings(True, 0.4), dropped)
    assert [pair.target for pair in kept] == targets[2:]
    assert dropped == {"identical": 1, "misaligned": 1}


def test_noise_moves_and_drops_words_but_keeps_numbers():
    words = ["neem", "elke", "dag", "0,5", "mg", "van", "dit", "middel", "met", "water"]
    noised = [add_noise(" ".join(words), Random(seed)).split() for seed in range(200)]
    assert all("0,5" in one and set(one) <= set(words) for one in noised)
    assert 0.85 < sum(map(len, noised)) / 2000 < 0.95
    assert sum(one != sorted(one, key=words.index) for one in noised) > 100


@pytest.mark.parametrize("method", ["subword_nmt", "sentencepiece"])
def test_subword_dropout_cuts_the_same_text_in_other_ways(method, tmp_path):
    text = "de behandeling (0,5 mg) van patiënten met hypertensie."
    learn_vocabulary([text] * 50, {}, SubwordSettings(method, 400), tmp_path)
    vocabulary = Vocabulary(tmp_path)
    usual, text = vocabulary.encode(text + " ≥"), text + " ≥"
    cuts, again = (list(map(vocabulary.sampler(0.2, Random(1)), [text] * 20)) for _ in range(2))
    assert cuts == again and len(set(map(tuple, cuts))) > 5
    assert all(vocabulary.decode(cut) == text and set(cut) <= set(vocabulary.pieces) for cut in cuts)
    assert vocabulary.encode(text) == vocabulary.sampler(0, Random(1))(text) == usual


def test_tokenised_quotes_become_ordinary_ones_when_quotes_are_kept():
    text = "A `` high '' demon , or ` mitho lolo ' ."
    assert normalise(text, "en", TextSettings(False, False)) == "A \"high\" demon, or 'mitho lolo'."
