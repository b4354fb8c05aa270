"""A user's own object as a step."""

import pytest

from nmt_simplify import Simplifier, UserError, load, score

SOURCES = ["Staak de behandeling bij hypertensie.", "Gebruik maximaal 5 mg.", ""]


class Mine:
    def simplify(self, sentences):
        return [sentence.replace("Staak", "Stop").replace("5", "50") for sentence in sentences]


class Returning:
    def __init__(self, answer):
        self.answer = answer

    def simplify(self, sentences):
        return self.answer


def test_it_is_guarded():
    good, bad, blank = load(Mine(), lang="nl").trace(SOURCES)
    assert (good.output, good.flags) == ("Stop de behandeling bij hypertensie.", [])
    assert (bad.output, bad.refused, blank.output) == (SOURCES[1], True, "")
    assert bad.flags[0].startswith("Mine refused: number lost: 5")
    assert load(Mine(), lang="nl", guard=False).simplify(SOURCES) == Mine().simplify(SOURCES)


def test_it_is_chained_before_or_after_a_model():
    expected = ["Stop de behandeling bij hoge bloeddruk."]
    assert load(Mine(), lang="nl", then="lexical-nl").simplify(SOURCES[:1]) == expected
    assert load("lexical-nl", then=Mine()).simplify(SOURCES[:1]) == expected
    (trace,) = load(Mine(), lang="nl", then=Mine()).trace(SOURCES[:1])
    assert list(trace.hops) == ["Mine", "Mine_2"]


def test_it_is_scored_as_its_outputs_are():
    sources, references = SOURCES[:2], [["Stop de behandeling bij hoge bloeddruk.", "Neem hoogstens 5 mg."]]
    for system in Mine(), load(Mine(), lang="nl"):
        assert isinstance(system, Simplifier)
        outputs = system.simplify(sources)
        assert score(sources, system, references, resamples=100) == score(sources, outputs, references, resamples=100)


@pytest.mark.parametrize(
    ("answer", "message"),
    [(["een"], "1 output.* for 3 sentence"), ("abc", "a list of strings"), (["a", None, "c"], "a list of strings")],
)
def test_an_answer_that_would_misalign_the_sentences_is_refused(answer, message):
    with pytest.raises(UserError, match=f"Returning.simplify .*{message}"):
        load(Returning(answer), lang="nl").simplify(SOURCES)


def test_mistakes_are_named():
    with pytest.raises(UserError, match="lang='nl'"):
        load(Mine())
    with pytest.raises(UserError, match="is no system"):
        load(len)
    with pytest.raises(UserError, match="reads 'nl', not 'en'"):
        load("lexical-nl", lang="en")
