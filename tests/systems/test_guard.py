from dataclasses import dataclass

import pytest

from data_prep.corpora import Source
from data_prep.files import BUNDLED
from nmt_simplify import load
from nmt_simplify.metrics.faithfulness.checks import Faithfulness
from nmt_simplify.pipeline.sources import read_test_set
from nmt_simplify.systems.chain import Chain
from nmt_simplify.systems.guard import GuardSettings

SOURCE = "Gebruik bij hypertensie niet meer dan 5 mg per dag."
GOOD = "Gebruik bij hoge bloeddruk niet meer dan 5 mg per dag."


@dataclass
class Scripted:
    offers: list
    name: str = "NLSimp"
    language: str = "nl"
    neural: bool = True

    def candidates(self, texts, sources, best, lines):
        self.read = list(texts)
        return [self.offers[:best] for _ in texts]


def trace(*steps, **guard):
    (one,) = Chain(steps, "nl", GuardSettings(**guard)).trace([SOURCE])
    return one


@pytest.mark.parametrize(
    ("bad", "flag"),
    [
        (GOOD.replace("5", "50"), "number"),
        (GOOD.replace("mg", "g"), "quantity"),
        (GOOD.replace("niet ", ""), "negation lost"),
        ("With high blood pressure, do not use more than 5 mg per day.", "language is en"),
        ("", "empty"),
    ],
)
def test_an_unfaithful_output_gives_way_to_the_next_or_to_the_source(bad, flag):
    passed, refused = trace(Scripted([bad, GOOD])), trace(Scripted([bad]))
    assert (passed.output, passed.flags, passed.refused) == (GOOD, [], False)
    assert (refused.output, refused.refused) == (SOURCE, True)
    assert flag in refused.flags[0]
    assert trace(Scripted([bad, GOOD]), enabled=False).output == bad


def test_an_unrelated_sentence_is_refused_though_it_breaks_no_rule():
    source, step = "Atherosclerose vernauwt de slagaders.", Scripted(["Ik heb een hond."])
    assert Chain([step], "nl", GuardSettings()).simplify([source]) == [source]
    assert Chain([step], "nl", GuardSettings(min_kept=0)).simplify([source]) == step.offers


def test_the_simpler_of_two_faithful_outputs_wins_unless_rank_is_dear():
    assert trace(Scripted([SOURCE, GOOD]), rank_cost=0.01).output == GOOD
    assert trace(Scripted([SOURCE, GOOD]), rank_cost=1).output == SOURCE


def test_each_hop_of_a_pivot_is_guarded():
    english = "In hypertension, do not use more than 5 mg per day."
    first = Scripted([english.replace("5", "6"), english], "ENMed", "en")
    second, third = Scripted(["Do not use it."], "ENSimp", "en"), Scripted([GOOD])
    result = trace(first, second, third)
    assert third.read == [english]
    assert result.hops == {"ENMed": english, "ENSimp": english, "NLSimp": GOOD}
    assert result.flags[0].startswith("ENSimp refused")


def test_a_translation_is_flagged_and_not_replaced_by_its_source():
    result = trace(Scripted(["Do not use more than 6 mg per day."], "EN", "en"))
    assert "6 mg" in result.output and result.flags and not result.refused


def test_a_lexical_model_leaves_out_only_the_replacement_that_breaks_a_rule(tmp_path):
    (sheet := tmp_path / "terms.csv").write_text("term,plain\nkelvarose,geen ziekte\n")
    sentence = "Bij kelvarose ontstaat hypertensie."
    bare, guarded = (load("lexical-nl", lexicons=[sheet], guard=on).simplify([sentence])[0] for on in (False, True))
    assert "geen ziekte" in bare
    assert "kelvarose" in guarded and "hoge bloeddruk" in guarded


def test_whatever_a_model_writes_the_guarded_output_is_faithful(pivot_run):
    sources, _ = read_test_set(Source([str(BUNDLED / "medical_nl/dev.tsv")], columns=["source", "reference_1"]))
    checks, sources = Faithfulness("nl", "nl"), sources[:30]

    def faults(**options):
        return sum(map(bool, map(checks.problems, sources, load(pivot_run.path, **options).simplify(sources))))

    assert faults(guard=False) > 5
    assert faults() == faults(then="lexical-nl") == 0
