import io
import logging
import random
from collections import Counter

import pytest
from subword_nmt.learn_bpe import learn_bpe

from data_prep.subwords import merges
from data_prep.subwords.vocabulary import SubwordSettings, Vocabulary, learn_vocabulary
from data_prep.text import TextSettings, normalise

TAG = "<2NLSimp>"
RAW = ["Neem één tablet.\u2028Niet kauwen.", "Bel\x85de arts (huisarts).", f"{TAG} de tabletten, 10 mg"] * 7
TEXT = [normalise(line, "nl", TextSettings(True, True)) for line in RAW]


@pytest.fixture(params=["subword_nmt", "sentencepiece"])
def method(request):
    return request.param


@pytest.fixture
def vocabulary(method, tmp_path):
    learn_vocabulary(TEXT, {TAG: ["bel de arts"]}, SubwordSettings(method, 50_000), tmp_path)
    return Vocabulary(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "10⁹/l",
        "1½ tablet",
        "5 µg",
        "koorts ≥ 39",
        "0,5 mg",
        "'s avonds (auto's)...",
        "a@@ b ￭ c￭d",
        "<0xE2> </s> _ a_b",
    ],
)
def test_round_trip_of_unseen_characters(vocabulary, text):
    pieces = vocabulary.encode(text)
    assert set(pieces) <= set(vocabulary.pieces[4:])
    assert vocabulary.decode(pieces) == text


def test_round_trip_of_random_text(vocabulary):
    generator = random.Random(1)
    parts = [*"aetn10 .,-_'(@⁹½≥ë😀￭", "tablet", "arts", " "]
    for _ in range(2000):
        text = " ".join("".join(generator.choices(parts, k=10)).split())
        pieces = vocabulary.encode(text)
        assert vocabulary.decode(pieces) == text
        assert all(piece in vocabulary.ids for piece in pieces)


def test_a_tag_is_one_piece_that_text_cannot_give(vocabulary):
    assert vocabulary.pieces.count(TAG) == 1
    assert TAG not in vocabulary.encode(f"{TAG} neem")
    assert vocabulary.tags[TAG] == sorted(vocabulary.encode("bel de arts"))


@pytest.mark.parametrize("text", [TEXT, ["a b c"], ["ab"]])
def test_too_little_text_gives_a_smaller_vocabulary_and_a_note(method, text, tmp_path, caplog):
    with caplog.at_level(logging.INFO):
        learn_vocabulary(text, {}, SubwordSettings(method, 50_000), tmp_path)
    assert "allows only" in caplog.text
    vocabulary = Vocabulary(tmp_path)
    assert len(vocabulary.pieces) < 1000
    assert vocabulary.decode(vocabulary.encode("ab c")) == "ab c"


@pytest.mark.parametrize("letters", ["ab", "abcé", "abcdefghijkl"])
def test_the_merges_are_those_of_subword_nmt(letters):
    generator = random.Random(letters)
    tokens = Counter("".join(generator.choices(letters, k=generator.randint(1, 9))) for _ in range(3000))
    learn_bpe([f"{token} {count}" for token, count in tokens.items()], codes := io.StringIO(), 800, is_dict=True)
    expected = codes.getvalue().splitlines()[1:]
    assert len(expected) > 300
    assert list(map(" ".join, merges.learn_merges(tokens, 800, "test"))) == expected


def test_learning_merges_reports_its_progress_without_a_terminal(monkeypatch, caplog):
    monkeypatch.setattr(merges, "_REPORT_SECONDS", 0)
    with caplog.at_level(logging.INFO):
        merges.learn_merges({"tablet": 5}, 3, "NL-EN")
    assert "subword NL-EN: 2 of 3 merges" in caplog.text
