import json

import numpy as np
import pytest
import snowballstemmer
from sacrebleu.metrics import BLEU

from data_prep.errors import UserError
from nmt_simplify.metrics.baselines import truncate
from nmt_simplify.metrics.scoring import check_language, corpus_scores, score
from nmt_simplify.metrics.stemming import SNOWBALL_ALGORITHMS

METRICS = ["sari", "bleu", "meteor", "pinc", "copy_rate"]
SOURCES = ["De arts diende de medicatie toe.", "Staak het gebruik bij koorts.", "Hypertensie komt frequent voor."]
OUTPUTS = ["De arts gaf de medicatie.", "Staak het gebruik bij koorts.", "Hoge bloeddruk komt veel voor."]
REFERENCES = [
    ["De arts gaf de medicijnen.", "Stop het gebruik bij koorts.", "Hoge bloeddruk komt vaak voor."],
    ["De dokter gaf de medicatie.", "Stop bij koorts.", "Een hoge bloeddruk komt veel voor."],
]


def test_report_holds_scores_baselines_and_signatures():
    report = score(SOURCES, OUTPUTS, REFERENCES)
    assert json.loads(json.dumps(report)) == report
    assert list(report.pop("signatures")) == list(report["scores"]) == METRICS
    assert report == {
        "format_version": 1,
        "lang": "nl",
        "sentences": 3,
        "references": 2,
        "scores": corpus_scores(SOURCES, OUTPUTS, REFERENCES, "nl"),
        "baselines": {
            "copy": corpus_scores(SOURCES, SOURCES, REFERENCES, "nl"),
            "truncate": corpus_scores(SOURCES, truncate(SOURCES), REFERENCES, "nl"),
        },
    }


def test_bleu_and_its_signature_are_sacrebleus():
    bleu = BLEU(lowercase=True)
    report = score(SOURCES, OUTPUTS, REFERENCES)
    assert report["scores"]["bleu"] == pytest.approx(bleu.corpus_score(OUTPUTS, REFERENCES).score)
    assert report["signatures"]["bleu"] == str(bleu.get_signature())


def test_a_perfect_output_scores_exactly_100():
    assert corpus_scores(SOURCES, OUTPUTS, [OUTPUTS], "nl", ["bleu", "meteor"]) == {"bleu": 100, "meteor": 100}


def test_blank_text_is_scored():
    assert score([""], [""], [[""]])["scores"] == {"sari": 0, "bleu": 0, "meteor": 0, "pinc": 0, "copy_rate": 100}


def test_case_does_not_matter():
    sources, references = ["Neem acetylsalicylzuur."], [["Neem aspirine."]]
    assert score(sources, ["neem aspirine."], references) == score(sources, ["Neem aspirine."], references)


def test_the_meteor_programs_separator_is_ordinary_text():
    sentence = ["Neem ||| aspirine."]
    assert score(sentence, sentence, [sentence])["scores"]["meteor"] == 100
    assert 0 < score(sentence, sentence, [["Neem aspirine."]])["scores"]["meteor"] < 100


def test_tokenised_text_draws_no_warning(caplog):
    sentences = ["neem een tablet ."] * 120
    corpus_scores(sentences, sentences, [sentences], "nl", ["bleu"])
    assert not caplog.records


def test_arrays_are_accepted():
    assert score(np.array(SOURCES), np.array(OUTPUTS), np.array(REFERENCES)) == score(SOURCES, OUTPUTS, REFERENCES)


@pytest.mark.parametrize(
    ("sources", "outputs", "references", "message"),
    [
        (SOURCES, OUTPUTS[:2], REFERENCES, r"outputs \(2\).*sources \(3\)"),
        (SOURCES, OUTPUTS, [REFERENCES[0], REFERENCES[1][:2]], r"set 2 of 2 \(2\).*sources \(3\)"),
        (SOURCES, OUTPUTS, list(zip(*REFERENCES, strict=True)), "sentence by sentence"),
        (SOURCES, OUTPUTS, [[reference] for reference in REFERENCES[0]], "sentence by sentence"),
        (SOURCES, OUTPUTS, REFERENCES[0], r"pass \[references\]"),
        (SOURCES, OUTPUTS, "abc", "references must be a list of lists"),
        (SOURCES, OUTPUTS, None, "references must be a list of lists"),
        (SOURCES, OUTPUTS, [], "no references"),
        ("abc", OUTPUTS, REFERENCES, "sources must be a list"),
        (SOURCES, "abc", REFERENCES, "outputs must be a list"),
        (SOURCES, set(OUTPUTS), REFERENCES, "outputs must be a list"),
        (SOURCES, ["a", None, "c"], REFERENCES, r"outputs\[1\] is NoneType"),
        ([], [], [[]], "no sentences"),
    ],
)
def test_wrong_shapes_are_refused(sources, outputs, references, message):
    with pytest.raises(UserError, match=message):
        score(sources, outputs, references)
    with pytest.raises(UserError, match=message):
        corpus_scores(sources, outputs, references, "nl")


def test_transposed_references_of_a_valid_shape_draw_a_warning(caplog):
    references = [reference_set[:2] for reference_set in REFERENCES]
    score(SOURCES[:2], OUTPUTS[:2], references)
    assert not caplog.records
    score(SOURCES[:2], OUTPUTS[:2], list(zip(*references, strict=True)))
    assert "sentence by sentence" in caplog.text


@pytest.mark.parametrize(("metrics", "message"), [(["blue"], "'blue'.*sari, bleu"), ("bleu", r"Pass \['bleu'\]")])
def test_wrong_metric_names_are_refused(metrics, message):
    with pytest.raises(UserError, match=message):
        corpus_scores(SOURCES, OUTPUTS, REFERENCES, "nl", metrics)


@pytest.mark.parametrize(
    ("lang", "output", "reference"),
    [("nl", "tabletten", "tablet"), ("en", "walking", "walked"), ("de", "Häuser", "Haus")],
)
def test_meteor_stems_in_the_given_language(lang, output, reference):
    assert corpus_scores(["x"], [output], [[reference]], lang)["meteor"] == 50
    assert corpus_scores(["x"], [output], [[reference]], "ru")["meteor"] == 0


def test_every_snowball_language_can_be_scored():
    assert set(SNOWBALL_ALGORITHMS.values()) == set(snowballstemmer.algorithms()) - {"porter"}
    for lang in SNOWBALL_ALGORITHMS:
        check_language(lang)
        assert corpus_scores(SOURCES, OUTPUTS, REFERENCES, lang, ["meteor"])["meteor"] > 0


@pytest.mark.parametrize("lang", ["zh", "dutch", "NL", ""])
def test_other_languages_are_refused_with_the_list_of_codes(lang):
    with pytest.raises(UserError, match="de, el, en"):
        check_language(lang)
    with pytest.raises(UserError, match="de, el, en"):
        score(SOURCES, OUTPUTS, REFERENCES, lang)
