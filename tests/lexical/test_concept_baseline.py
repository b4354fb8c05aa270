import json

import pytest

from data_prep.io.errors import UserError
from nmt_simplify.lexical.concept_baseline import ConceptBaseline
from nmt_simplify.lexical.settings import Tuned

SOURCES = ["take renal calculus PO", "pain in thorax"]


def document(text, *candidates):
    mapped = [
        {"CandidateCUI": concept, "CandidatePreferred": name}
        | {"ConceptPIs": [{"StartPos": str(start), "Length": str(length)} for start, length in spans]}
        for concept, name, *spans in candidates
    ]
    phrases = [{"Mappings": []}, {"Mappings": [{"MappingCandidates": mapped}, {"MappingCandidates": mapped[:1]}]}]
    return {"Document": {"Utterances": [{"UttText": text, "Phrases": phrases}]}}


DOCUMENTS = [
    document(SOURCES[0], ("C9", "Taking", (0, 4)), ("C3", "Portugal", (20, 2)), ("C1", "Nephrolith", (5, 14))),
    document(SOURCES[1], ("C4", "Chest pain", (0, 4), (8, 6))),
]


@pytest.fixture
def resources(toy, layer, mrconso):
    rows = [("C1", "Nephrolith", True), ("C1", "renal calculus"), ("C2", "Kidney", True), ("C2", "renal")]
    umls = layer("umls", "".join(mrconso(*row) for row in [*rows, ("C3", "Portugal", True), ("C3", "PO")]))
    chv = layer("chv", "\t".join(["C1", "nephrolith", "nephrolith", "kidney stone", "", "no", "no", "no", *["-1"] * 7]))
    return lambda with_chv=True: toy([umls, chv][: 1 + with_chv], ["take renal"] * 2).resources


def test_longest_match_says_what_it_is(resources):
    with_chv, without = (ConceptBaseline(resources(value), SOURCES, None) for value in (True, False))
    assert (with_chv.name, without.name) == ("Longest match + CHV", "Longest match + preferred names")
    assert with_chv.outputs(Tuned(1, 1, 1)) == ["take kidney stone Portugal", SOURCES[1]]
    assert without.outputs(Tuned(1, 1, 1))[0] == "take Nephrolith Portugal"
    assert without.outputs(Tuned(0, 1, 1)) == SOURCES


@pytest.mark.parametrize("batches", [[DOCUMENTS], [DOCUMENTS[:1], DOCUMENTS[1:]]])
def test_metamaps_easy_and_gapped_phrases_are_left(resources, tmp_path, batches):
    objects = [json.dumps({"AllDocuments": batch}, indent=1) for batch in batches]
    (tmp_path / "out").write_text("\n".join(["metamap20.BINARY.Linux --sldi --JSONn", *objects]))
    baseline = ConceptBaseline(resources(), SOURCES, tmp_path / "out")
    assert baseline.name == "MetaMap + CHV"
    assert baseline.outputs(Tuned(1, 1, 1)) == ["take kidney stone Portugal", SOURCES[1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"AllDocuments": DOCUMENTS[:1]}), "1 documents for 2 sentences"),
        (json.dumps({"AllDocuments": DOCUMENTS[::-1]}), "document 1 is not about"),
        (json.dumps({"AllDocuments": DOCUMENTS})[:-9], "not MetaMap's JSON"),
        ("USER|MMI|5.18|Kidney|C0022646", "--JSONn"),
    ],
)
def test_other_output_is_refused(resources, tmp_path, content, message):
    (tmp_path / "out").write_text(content)
    with pytest.raises(UserError, match=message):
        ConceptBaseline(resources(), SOURCES, tmp_path / "out")
