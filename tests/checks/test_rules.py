import random

import pytest

from nmt_simplify import score
from nmt_simplify.checks.findings import TextPair
from nmt_simplify.checks.rules.check import apply_rules


def problems(source, output, source_lang="nl", lang="nl"):
    results = apply_rules(TextPair(source, source_lang, output, lang))
    return {kind: problem for kind, problem in results.items() if problem}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("0,5 mg", "0.5 mg"),
        ("0,50 mg", ".5mg"),
        ("5 mg", "5 milligram"),
        ("5 µg", "5 microgram"),
        ("5 \u03bcg", "5 mcg"),
        ("2 tabletten", "twee pillen"),
        ("22 druppels", "tweee\u0308ntwintig druppels"),
        ("1 tablet", "een tablet"),
        ("1 tablet", "één tablet"),
        ("½ tablet", "een halve tablet"),
        ("1/2 tablet", "0,5 tablet"),
        ("1½ tablet", "anderhalve tablet"),
        ("2,5 uur", "tweeënhalf uur"),
        ("1.000 IE", "duizend internationale eenheden"),
        ("10 000 IE", "10000 eenheden"),
        ("2 miljoen cellen", "2.000.000 cellen"),
        ("5-10 mg", "5 mg tot 10 mg"),
        ("5 - 10 mg", "vijf tot tien milligram"),
        ("driemaal daags 5 mg", "3 keer per dag 5 mg"),
        ("2dd 5 mg", "elke dag 2x 5 mg"),
        ("eenmaal daags", "elke dag"),
        ("5 mg/kg", "5 mg per kilo"),
        ("38,5 °C", "38,5 graden"),
        ("10%", "tien procent"),
        ("de 3e dosis", "de derde dosis"),
        ("1 op de 10", "een op de tien"),
        ("14 dagen", "twee weken"),
        ("1 g", "1000 mg"),
        ("30 minuten", "een half uur"),
    ],
)
def test_spellings_of_one_quantity_are_equal(one, other):
    assert problems(f"Neem dan {one}.", f"Neem dan {other}.") == {}
    assert problems(f"Neem dan {other}.", f"Neem dan {one}.") == {}


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("0,5 mg", "5 mg", "number lost: 0.5; number added: 5"),
        ("1.500 mg", "1,5 mg", "number lost: 1500"),
        ("5 mg", "5 g", "quantity lost: 5 mg; quantity added: 5 g"),
        ("5 mg", "5 microgram", "quantity lost: 5 mg"),
        ("5 mg", "5", "quantity lost: 5 mg"),
        ("5 mg", "het middel", "number lost: 5"),
        ("1 mg", "een middel", "number lost: 1"),
        ("een tablet", "twee tabletten", "number added: 2"),
        ("het een week", "het een maand", "quantity lost: 1 weeks"),
        ("2 keer 2 tabletten", "2 tabletten", "number lost: 2"),
        ("2 keer 3 tabletten", "3 keer 2 tabletten", "quantity lost: 2 times, 3 tablets"),
        ("10 mg per week", "10 mg per dag", "quantity lost: per weeks; quantity added: per days"),
        ("het wekelijks", "het dagelijks", "quantity lost: per weeks"),
        ("5 mg/kg", "5 mg", "quantity lost: per kg"),
        ("het bij -20 °C", "het bij 20 °C", "number lost: -20"),
        ("het bij 10⁹/l", "het bij 109/l", "number added: 109"),
        ("vitamine B12", "vitamine B6", "number lost: 12"),
        ("1½ tablet", "½ tablet", "number lost: 1.5"),
    ],
)
def test_a_changed_quantity_is_named(source, output, message):
    assert message in "; ".join(problems(f"Neem dan {source}.", f"Neem dan {output}.").values())


@pytest.mark.parametrize(
    ("dutch", "english"),
    [
        ("Neem tweemaal daags 1.500 mg in.", "Take 1,500 milligrams twice a day."),
        ("Neem eenmaal per week anderhalve tablet.", "Take one and a half tablets once weekly."),
        ("Rijd niet binnen 25 uur.", "Don’t drive within twenty-five hours."),
        ("Het is een van de ernstige vormen.", "It is one of the serious ones."),
    ],
)
def test_a_hop_in_another_language_is_checked_against_the_source(dutch, english):
    assert problems(dutch, english, "nl", "en") == problems(english, dutch, "en", "nl") == {}


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        ("U mag de tablet niet kauwen.", "U mag de tablet kauwen.", "negation lost"),
        ("Niet kauwen en niet breken.", "Niet kauwen en wel breken.", "negation lost"),
        ("U mag de tablet kauwen.", "U mag de tablet nooit kauwen.", "negation added"),
        ("Het is gecontra-indiceerd bij koorts.", "Het wordt gebruikt bij koorts.", "negation lost"),
        ("Het is gecontra-indiceerd bij koorts.", "Gebruik het niet bij koorts.", None),
        ("Vermijd het drinken van alcohol.", "Drink geen alcohol.", None),
        ("De oorzaak is onbekend.", "We kennen de oorzaak niet.", None),
        ("De oorzaak is niet bekend.", "De oorzaak is onbekend.", None),
        ("De oorzaak is onbekend.", "De oorzaak is niet onbekend.", "negation added"),
        ("Hoofdpijn kan voorkomen.", "Hoofdpijn komt niet voor.", "negation added"),
        ("Er is geen koorts of pijn.", "Er is geen koorts. Er is ook geen pijn.", None),
        ("Het helpt niet alleen nu maar ook later.", "Het helpt nu en later.", None),
        ("Laat het kind niet alleen.", "Laat het kind alleen.", "negation lost"),
    ],
)
def test_negation(source, output, expected):
    assert problems(source, output).get("negation") == expected


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("Stop met het middel bij koorts.", {}),
        ("Stop taking the medicine if you have a fever.", {"language": "language is en, not nl"}),
        (" . ", {"language": "empty"}),
        ("Stop bij koorts koorts koorts.", {"loop": "repeats “koorts”"}),
        ("Stop bij hoge koorts, bij hoge koorts.", {"loop": "repeats “bij hoge koorts”"}),
        ("Stop met de tabletletletlet.", {"loop": "repeats “letletletlet”"}),
        ("Ik weet dat dat niet kan als je je ziek voelt.", {"negation": "negation added"}),
    ],
)
def test_language_and_loops(output, expected):
    assert problems("Gebruik het geneesmiddel tot er koorts is.", output) == expected


def test_a_copy_is_always_faithful():
    pieces = [*"1.,-/½⁹٣(x", "0,5", "000", "9e9", "°C", "een", "twee", "half", "miljoen", "mg", "per", "dag", "niet"]
    generator = random.Random(1)
    for lang in "nl", "en", "de", "yi":
        for _ in range(300):
            text = "".join(generator.choice(pieces) + generator.choice(["", " "]) for _ in range(12))
            assert problems(text, text, lang, lang) == {}, text
    assert problems(*["9" * 5000 + " mg ha" * 5000] * 2) == {}


def test_sentences_without_numbers_do_not_hide_a_lost_one():
    sources = ["Neem nu 5 mg.", "Neem nu 6 mg.", *["Bel de arts."] * 8]
    scores = score(sources, ["Neem nu iets.", *sources[1:]], [sources])["scores"]
    assert (scores["numbers_kept"], scores["units_kept"], scores["faithful"]) == (50, 50, 90)


@pytest.mark.parametrize(
    ("shorthand", "right", "wrong"),
    [
        ("1 tab b.i.d.", "1 tablet twice a day", "1 tablet once a day"),
        ("5 mg TDS", "5 mg three times a day", "5 mg four times a day"),
        ("5mg OD", "5 milligrams once a day", "5 milligrams once a week"),
        ("1 gtt OD qid", "1 drop in the right eye four times a day", "1 drop in the right eye once a day"),
    ],
)
def test_shorthand_is_read(shorthand, right, wrong):
    assert problems(shorthand, right, "en", "en") == {}
    assert problems(shorthand, wrong, "en", "en") != {}
