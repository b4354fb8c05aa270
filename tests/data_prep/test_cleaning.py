from collections import Counter
from dataclasses import replace

import pytest

from data_prep.cleaning import filter_pairs
from data_prep.pairs import Pair
from data_prep.subtitles import clean_subtitles
from data_prep.text import TextSettings, normalise

CASED = TextSettings(lowercase=False, strip_punctuation=True)


@pytest.mark.parametrize(
    "text",
    ["10⁹/l", "1½ tablet", "5 µg", "koorts ≥ 39", "0,5 mg", "take .5 mg", "'s avonds", "neem 's avonds twee auto's"]
    + ["'t is 's nachts, zo'n pil", "de jaren '90 en Thomas' pil", "-20 °C", "pH < 7 en > 5"],
)
def test_meaningful_characters_stay(text):
    assert normalise(text, "nl", CASED) == text


@pytest.mark.parametrize(
    ("language", "raw", "clean"),
    [
        ("nl", "patie\u0308nt", "patiënt"),
        ("nl", "Hij zei: “neem ’s avonds ‘de pil’”.", "Hij zei: neem 's avonds de pil."),
        ("nl", "'Neem 's avonds auto's'", "Neem 's avonds auto's"),
        ("nl", "• een\u2028twee\x85drie\xa0vier\tvij\xadf", "een twee drie vier vijf"),
        ("en", "Minsk -LRB- a city -RRB- , and\\/or more .", "Minsk (a city), and/or more."),
        ("en", "It is n't the muscle 's `` job . ''", "It isn't the muscle's job."),
        ("en", "a ` small ' dose -lrb- 1 -rrb- ?", "a small dose (1)?"),
    ],
)
def test_one_form_for_all_corpora(language, raw, clean):
    assert normalise(raw, language, CASED) == clean


def test_switches():
    assert normalise('"Neem"', "nl", TextSettings(lowercase=True, strip_punctuation=False)) == '"neem"'


def test_every_drop_is_counted_by_reason(settings):
    clean = settings().clean
    kept = [("de patiënt", "the patient"), ("ja.", "certainly."), ("a " * 159 + ".", "at the limit")]
    bad = [("De patie\u0308nt", "The patient"), ("", "something"), ("prima.", "fine."), ("short", "a " * 160 + ".")]
    pairs = [Pair(normalise(a, "nl", clean), normalise(b, "en", clean), "p") for a, b in kept + bad]
    pairs[2] = pairs[2]._replace(source=kept[2][0])
    dropped = Counter()
    assert list(filter_pairs(pairs, clean, dropped)) == pairs[:3]
    assert dropped == {"duplicate": 1, "empty": 1, "too short": 1, "too long": 1}
    assert len(list(filter_pairs(pairs, replace(clean, deduplicate=False), Counter()))) == 4


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("- ready? -yes.", "ready? yes."),
        ("<i>- take it</i>.", "take it."),
        ("{\\an8}<font color=red>take it</font>", "take it"),
        ("[sighs] fine (laughs), go. ♪ la la ♪", "fine, go."),
        ("-5 is cold - a well-known fact", "-5 is cold - a well-known fact"),
    ],
)
def test_subtitle_lines(raw, clean):
    assert list(clean_subtitles([Pair(raw, clean, "s")], ["s"], 2, Counter())) == [Pair(clean, clean, "s")]


def test_subtitle_drops_leave_other_parts_alone():
    lines = [
        ("subtitles by tulip", "tot ziens allemaal"),
        ("see you all later", "vertaling: tulp"),
        ("[door closes]", "(deur)"),
        ("wait.", "dit is een veel langere zin over heel iets anders."),
    ]
    dropped = Counter()
    other = [Pair(*line, "other") for line in lines]
    assert list(clean_subtitles([Pair(*line, "s") for line in lines] + other, ["s"], 2, dropped)) == other
    assert dropped == {"credits": 2, "no speech": 1, "misaligned": 1}
