import math
import random
from itertools import product

import pytest

from data_prep.io.errors import UserError
from nmt_simplify.lexical.candidates import Candidate
from nmt_simplify.lexical.drugs import Drugs
from nmt_simplify.lexical.ngrams.arpa import read_arpa, write_arpa
from nmt_simplify.lexical.ngrams.model import END, START, load_ngrams
from nmt_simplify.lexical.patient_language import learn_language
from nmt_simplify.lexical.search import Choice, beam_search

WORDS = [f"{one}{other}" for one in "abcdé" for other in "vwxyz"]


def text(seed, count):
    generator = random.Random(seed)
    weights = [1 / rank**2 for rank in range(1, len(WORDS) + 1)]
    return [generator.choices(WORDS, weights, k=generator.randint(1, 12)) for _ in range(count)]


def learn(sentences, order=6):
    return learn_language(map(" ".join, sentences), Drugs([]), order, word_classes=False).ngrams


@pytest.fixture(scope="module")
def model():
    return learn(text(1, 600))


def test_kenlm_gives_the_same_scores_for_the_arpa_file(model, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    write_arpa(tmp_path / "model.arpa", model)
    model.save(tmp_path)
    peer, read, loaded = (
        kenlm.Model(str(tmp_path / "model.arpa")),
        read_arpa(tmp_path / "model.arpa"),
        load_ngrams(tmp_path),
    )
    assert peer.order == 6
    for sentence in [*text(1, 50), *text(2, 200), [], ["av", "unseen", "av"]]:
        scores = [one.score(sentence) for one in (model, read, loaded)]
        assert scores == pytest.approx([peer.score(" ".join(sentence))] * 3, abs=1e-4)


@pytest.mark.parametrize("order", [1, 2, 6])
@pytest.mark.parametrize("sentences", [1, 600])
def test_the_probabilities_after_any_context_sum_to_one(order, sentences):
    model = learn(text(1, sentences), order)
    for context in [[], *text(1, 3), *text(3, 5)]:
        state = model.extend(model.start, [model.ids.get(word, 0) for word in context])[1]
        total = sum(10 ** model.step(state, word)[0] for word in range(len(model.words)) if word != START)
        assert total == pytest.approx(1, abs=1e-5)


def test_the_discounts_are_those_of_modified_kneser_ney():
    counts = {"a": 1, "b": 1, "c": 1, "d": 2, "e": 2, "f": 3, "g": 4}
    model = learn([[word for word, count in counts.items() for _ in range(count)]], order=1)
    # With the end mark, n1 to n4 are 4, 2, 1 and 1, so Y is 1/2 and the discounts are 0.5, 1.25 and 1.
    spread = (4 * 0.5 + 2 * 1.25 + 2 * 1) / 15 / 9
    for word, kept in ("a", 0.5), ("d", 0.75), ("g", 3), ("<unk>", 0):
        assert model.step((), model.ids[word])[0] == pytest.approx(math.log10(kept / 15 + spread))


def test_a_lower_order_counts_contexts_and_not_uses():
    model = learn([["blood", "pressure"]] * 9 + [[word, "dose"] for word in ("one", "each", "last")], order=2)
    assert model.step((), model.ids["dose"])[0] > model.step((), model.ids["pressure"])[0]


def test_an_arpa_file_from_another_program(tmp_path):
    lines = ["\ufeff", "\\data\\", "ngram 1=3", "ngram  2 = 1", "", "\\1-grams:", "-1 </s>", "-99 <s> -0.5", "-2 pil"]
    (tmp_path / "a").write_bytes("\r\n".join([*lines, "\\2-grams:", "-0.25\t<s> pil", "\\end\\"]).encode())
    assert read_arpa(tmp_path / "a").score(["pil"]) == pytest.approx(-1.25)
    for content, message in (lines, "no whole ARPA file"), ([*lines, "-1"], "line 10"):
        (tmp_path / "a").write_text("\n".join(content))
        with pytest.raises(UserError, match=message):
            read_arpa(tmp_path / "a")


@pytest.mark.parametrize("seed", range(5))
def test_a_wide_beam_finds_the_best_combination(model, seed):
    generator = random.Random(seed)

    def phrase():
        return tuple(generator.choices(range(3, 8), k=generator.randint(1, 2)))

    choices = [
        Choice([Candidate("", 0, phrase(), -generator.random()) for _ in range(3)], following)
        for following in ([], phrase(), [], [END])
    ]

    def score(places):
        picked = [(choice.candidates[place], choice.following) for choice, place in zip(choices, places, strict=True)]
        words = [word for candidate, following in picked for word in (*candidate.ids, *following)]
        return sum(candidate.weight for candidate, _ in picked) + model.extend(model.start, words)[0]

    best = max(map(score, product(range(3), repeat=4)))
    assert score(beam_search(model, model.start, choices, 100)) == pytest.approx(best)
