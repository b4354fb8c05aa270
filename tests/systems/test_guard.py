from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from data_prep.corpora import Source
from nmt_simplify import load
from nmt_simplify.checks.findings import TextPair
from nmt_simplify.checks.rules.check import check_rules
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.experiment.stages.sources import read_test_set
from nmt_simplify.resources import BUNDLED
from nmt_simplify.steps.step import Candidate
from nmt_simplify.systems.chain import Chain

SOURCE = "Gebruik bij hypertensie niet meer dan 5 mg per dag."
GOOD = "Gebruik bij hoge bloeddruk niet meer dan 5 mg per dag."


@dataclass
class Scripted:
    offers: list
    name: str = "NLSimp"
    language: str = "nl"
    rewrites_freely: bool = True

    def candidates(self, texts, sources, n_best):
        self.read = list(texts)
        return [list(map(Candidate, self.offers[:n_best])) for _ in texts]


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


def dev_set():
    sources, (references,) = read_test_set(
        Source([str(BUNDLED / "medical_nl/dev.tsv")], columns=["source", "reference_1"])
    )
    return sources, references


def test_whatever_a_model_writes_the_guarded_output_is_faithful(pivot_run):
    sources = dev_set()[0][:30]

    def faults(**options):
        outputs = load(pivot_run.path, **options).simplify(sources)
        return sum(
            map(bool, check_rules([TextPair(one, "nl", two, "nl") for one, two in zip(sources, outputs, strict=True)]))
        )

    assert faults(guard=False) > 5
    assert faults() == faults(then="lexical-nl") == 0


def test_the_guard_takes_most_good_rewritings_and_few_unrelated_ones():
    sources, references = dev_set()

    def taken(outputs):
        traces = load(SimpleNamespace(simplify=lambda _: outputs), lang="nl").trace(sources)
        return sum(trace.output == output for trace, output in zip(traces, outputs, strict=True)) / len(sources)

    assert taken(references) > 0.8
    assert taken([*references[50:], *references[:50]]) < 0.15


def test_each_sentence_of_a_batch_gets_its_own_first_passing_candidate():
    sources = [f"Gebruik niet meer dan {dose} mg." for dose in (1, 2, 3, 4)]
    offers = [f"Neem niet meer dan {dose} mg." for dose in (3, 1, 2)]
    traces = Chain([Scripted(offers)], "nl", GuardSettings()).trace(sources)
    assert [trace.output for trace in traces] == [offers[1], offers[2], offers[0], sources[3]]
    assert [[one.text for one in trace.steps[0].rejected] for trace in traces] == [offers[:1], offers[:2], [], offers]
