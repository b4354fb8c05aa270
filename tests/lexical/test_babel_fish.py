"""The method and each switch, on lexicons and corpora small enough to see through."""

import pytest

from data_prep.io.errors import UserError
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.steps.lexical import LexicalStep
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.explanation import explain

DOSING = [f"take {number} tablets by mouth twice a day ." for number in range(4)] + ["we flew to portugal ."] * 2


@pytest.fixture
def umls(layer, mrconso):
    rows = [("C1", "Portugal", True), ("C1", "PO"), ("C1", "Portuguese Republic"), ("C1", "PRT"), ("C1", "PT")]
    rows += [("C2", "Oral", True), ("C2", "PO"), ("C2", "By mouth"), ("C3", "Twice a day", True), ("C3", "BID")]
    return layer("umls", "".join(mrconso(*row) for row in rows))


def one(model, sentence):
    return model.simplify([sentence])[0]


def test_the_language_model_overrules_the_lexicons_ranking(toy, umls):
    assert one(toy([umls], DOSING, "paper"), "Take 3 tablets PO BID.") == "Take 3 tablets by mouth twice a day."
    assert one(toy([umls], DOSING, "paper"), "We flew to PO.") == "We flew to portugal."


def test_concepts_weigh_one_over_r_to_their_rank_and_the_word_itself_as_the_first(toy, umls):
    def weights(**setting):
        (decision,) = toy([umls], DOSING, "paper", **setting).explain("PO")[1]
        return {candidate.text: 10**candidate.weight for candidate in decision.candidates}

    first = dict.fromkeys(["PO", "portugal", "portuguese republic", "PRT", "PT"], 1)
    assert weights(k=1) == first
    assert weights(r=4) == pytest.approx(first | {"oral": 0.25, "by mouth": 0.25})


def test_a_word_is_hard_below_the_threshold(toy, umls):
    corpus = [*DOSING, "bid high", "bid low"]
    assert toy([umls], corpus, "paper", threshold=2).explain("bid")[1] == []
    assert len(toy([umls], corpus, "paper", threshold=3).explain("bid")[1]) == 1


@pytest.mark.parametrize(
    ("switch", "table", "source", "on", "off"),
    [
        ("phrases", "per os\tby mouth", "take per os", "take by mouth", "take per os"),
        ("shorthand", "q _ h\tevery _ hour{,s}\nmg\tgrains", "5mg q4-6h", "5 grains every 4-6 hours", "5mg q4-6h"),
        ("shorthand", "bid\ttwice a day", "b.i.d. then", "twice a day then", "b.i.d. then"),
        ("agreement", "tab\ttablet{,s}", "take 2 tab", "take 2 tablets", "take 2 tablet"),
        ("agreement", "analgesic\tpainkiller", "An analgesic", "A painkiller", "An painkiller"),
    ],
)
def test_a_switch(toy, layer, switch, table, source, on, off):
    layers = [layer("table", table)]
    assert [one(toy(layers, DOSING, **{switch: value}), source) for value in (True, False)] == [on, off]


def test_sense_frequencies_are_priors(toy, layer):
    inventory = layer("stetson", "xx\tknee\t0.02\nxx\thip\t0.98\n")
    corpus = ["the knee hurts"] * 3 + ["the hip hurts"] * 2
    outputs = [
        one(toy([inventory], corpus, priors=priors, margin=1, length_correction=0), "the xx hurts")
        for priors in (True, False)
    ]
    assert outputs == ["the hip hurts", "the knee hurts"]


def test_the_length_correction_lets_a_long_replacement_win(toy, layer):
    layers = [layer("table", "xx\thigh blood pressure in the lungs\t9\nxx\tpain\t1")]
    corpus = ["high heels", "blood test", "pressure sore", "in bed", "the lungs", "pain"] * 2
    outputs = [one(toy(layers, corpus, length_correction=value), "new xx today") for value in (1, 0)]
    assert outputs == ["new high blood pressure in the lungs today", "new pain today"]


def test_the_original_is_kept_when_no_sense_clearly_wins(toy, layer):
    layers, corpus = [layer("table", "ad\tleft\nad\tright")], ["turn left", "turn right", "left ear", "right arm"] * 2
    output, (decision,) = toy(layers, corpus).explain("turn AD")
    assert output == "turn AD"
    assert decision.undecided
    (trace,) = Chain([LexicalStep("lexical", toy(layers, corpus))], "en", GuardSettings()).trace(["turn AD"])
    assert next(explain(trace)).startswith("AD kept: no sense clearly wins  [left 0.00; right 0.00; (itself) -")
    assert one(toy(layers, corpus), "AD ear") == "Left ear"
    assert one(toy(layers, corpus, margin=1), "turn AD") != "turn AD"


def test_only_a_commoner_word_replaces_one_from_a_terminology(toy, layer, mrconso):
    layers = [layer("umls", mrconso("C1", "Pyrexia", True) + mrconso("C1", "fever"))]
    corpus = ["fever"] * 4 + ["with pyrexia"] * 3
    outputs = [one(toy(layers, corpus, threshold=9, simpler_only=value), "with fever") for value in (True, False)]
    assert outputs == ["with fever", "with pyrexia"]


@pytest.mark.parametrize("method", ["paper", "extended"])
def test_numbers_and_drugs_are_never_replaced(toy, layer, mrconso, method):
    rows = [("C1", "atenolol"), ("C2", "5"), ("C3", "MS"), ("C4", "Zyx"), ("C5", "qid"), ("C5", "4 times")]
    rows += [(concept, "by mouth", True) for concept in ("C1", "C2", "C3", "C4")]
    umls = layer("umls", "".join(mrconso(*row) for row in rows) + mrconso("C4", "Zyx", source="RXNORM", kind="BN"))
    source = "take 5 atenolol, MS Contin, Zyx qid"
    assert one(toy([umls], [*DOSING, *["zyx 4 times"] * 9], method, threshold=99), source) == source


def test_an_inventory_does_not_take_an_ordinary_word_for_an_abbreviation(toy, layer):
    model = toy([layer("berman", "pet = by mouth")], [*DOSING * 3, *["my pet"] * 5], threshold=9)
    assert model.simplify(["tablets pet twice", "tablets PET twice"]) == ["tablets pet twice", "tablets by mouth twice"]


def test_dutch_articles_agree(toy, layer):
    model = toy([layer("table", "cor\thart\t1\thet\nabdomen\tbuik\t1\tde")], ["niets"], lang="nl")
    assert one(model, "De cor en het gehele abdomen, dit abdomen") == "Het hart en de gehele buik, deze buik"


def test_one_string_is_refused(toy, umls):
    with pytest.raises(UserError, match="list of sentences"):
        toy([umls], DOSING).simplify("PO")
