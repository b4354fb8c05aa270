import json

import numpy as np
import pytest
import snowballstemmer
from sacrebleu.metrics import BLEU, CHRF

from data_prep.io.errors import UserError
from nmt_simplify.metrics.baselines import truncate
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.meteor import Meteor
from nmt_simplify.metrics.scoring import score
from nmt_simplify.metrics.segments import build_segments
from nmt_simplify.metrics.stemming import SNOWBALL_ALGORITHMS

SOURCES = ["De arts diende de medicatie toe.", "Staak het gebruik bij koorts.", "Hypertensie komt frequent voor."]
OUTPUTS = ["De arts gaf de medicatie.", "Staak het gebruik bij koorts.", "Hoge bloeddruk komt veel voor."]
REFERENCES = [
    ["De arts gaf de medicijnen.", "Stop het gebruik bij koorts.", "Hoge bloeddruk komt vaak voor."],
    ["De dokter gaf de medicatie.", "Stop bij koorts.", "Een hoge bloeddruk komt veel voor."],
]


def meteor(outputs, references, lang):
    return Meteor(lang).corpus_scores(build_segments(outputs, outputs, references))["meteor"]


def test_report_holds_scores_baselines_and_signatures():
    report = score(SOURCES, OUTPUTS, REFERENCES)
    assert json.loads(json.dumps(report, allow_nan=False)) == report
    assert {"format_version": 1, "lang": "nl", "sentences": 3, "references": 2}.items() <= report.items()
    assert report["baselines"] == {
        "copy": score(SOURCES, SOURCES, REFERENCES)["scores"],
        "truncate": score(SOURCES, truncate(SOURCES), REFERENCES)["scores"],
    }
    assert all(0 <= value <= 100 for value in report["scores"].values())
    every_metric = [*report["scores"], *report["features"]["output"]]
    assert list(report["signatures"]) == every_metric
    assert [list(report["intervals"][name]) for name in ("output", "copy", "truncate")] == [every_metric] * 3
    assert [list(report["p_values"][name]) for name in ("copy", "truncate")] == [every_metric] * 2


@pytest.mark.parametrize(("name", "metric"), [("bleu", BLEU(lowercase=True)), ("chrf", CHRF(lowercase=True))])
def test_score_and_signature_are_sacrebleus(name, metric):
    report = score(SOURCES, OUTPUTS, REFERENCES)
    assert report["scores"][name] == pytest.approx(metric.corpus_score(OUTPUTS, REFERENCES).score)
    assert report["baselines"]["copy"][name] == pytest.approx(metric.corpus_score(SOURCES, REFERENCES).score)
    assert report["signatures"][name] == str(metric.get_signature())


def test_a_perfect_output_scores_exactly_100():
    assert {"bleu": 100, "meteor": 100, "chrf": 100}.items() <= score(SOURCES, OUTPUTS, [OUTPUTS])["scores"].items()


def test_blank_text_is_scored():
    expected = {"sari": 0, "bleu": 0, "meteor": 0, "pinc": 0, "copy_rate": 100}
    assert expected.items() <= score([""], [""], [[""]])["scores"].items()


def test_dutch_reading_ease_is_textstats_flesch_douma():
    from textstat.backend.metrics import flesch_reading_ease

    text = "Hypertensie komt frequent voor bij oudere patiënten. Staak het gebruik bij koorts."
    report = score([text], [text], [[text]])
    assert report["features"]["output"]["reading_ease"] == pytest.approx(flesch_reading_ease(text, "nl"))
    assert "flesch-douma" in report["signatures"]["reading_ease"]


def test_english_reading_ease():
    features = score(["x"], ["The doctor is here."], [["x"]], "en")["features"]["output"]
    assert features["reading_ease"] == pytest.approx(206.835 - 1.015 * 4 - 84.6 * 5 / 4)


def test_a_language_without_word_lists_gets_no_made_up_scores():
    report = score(["Nehmen Sie nicht 5 mg."], ["Nehmen Sie 50 mg."], [["Keine 5 mg."]], "de")
    assert not {"negation_kept", "reading_ease"} & report["signatures"].keys()
    assert report["scores"]["numbers_kept"] == 0


def test_meaning_similarity_tells_a_paraphrase_from_another_sentence(embedding_model):
    def meaning(output):
        return score(["The physician gave the drug."], [output], [["x"]], "en", meaning_model=embedding_model)

    paraphrase, other = meaning("The doctor gave the medicine."), meaning("It rains in Spain.")
    assert paraphrase["scores"]["meaning"] > 70 > 20 > other["scores"]["meaning"]
    assert paraphrase["baselines"]["copy"]["meaning"] == pytest.approx(100, abs=1e-3)
    assert embedding_model in paraphrase["signatures"]["meaning"]


def test_case_does_not_matter():
    sources, references = ["Neem acetylsalicylzuur."], [["Neem aspirine."]]
    assert score(sources, ["neem aspirine."], references) == score(sources, ["Neem aspirine."], references)


def test_the_meteor_programs_separator_is_ordinary_text():
    sentence = ["Neem ||| aspirine."]
    assert score(sentence, sentence, [sentence])["scores"]["meteor"] == 100
    assert 0 < score(sentence, sentence, [["Neem aspirine."]])["scores"]["meteor"] < 100


def test_tokenised_text_draws_no_warning(caplog):
    sentences = ["neem een tablet ."] * 120
    Bleu().corpus_scores(build_segments(sentences, sentences, [sentences]))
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


def test_transposed_references_of_a_valid_shape_draw_a_warning(caplog):
    references = [reference_set[:2] for reference_set in REFERENCES]
    score(SOURCES[:2], OUTPUTS[:2], references)
    assert not caplog.records
    score(SOURCES[:2], OUTPUTS[:2], list(zip(*references, strict=True)))
    assert "sentence by sentence" in caplog.text


@pytest.mark.parametrize(
    ("lang", "output", "reference"),
    [("nl", "tabletten", "tablet"), ("en", "walking", "walked"), ("de", "Häuser", "Haus")],
)
def test_meteor_stems_in_the_given_language(lang, output, reference):
    assert meteor([output], [[reference]], lang) == 50
    assert meteor([output], [[reference]], "ru") == 0


def test_every_snowball_language_can_be_scored():
    assert set(SNOWBALL_ALGORITHMS.values()) == set(snowballstemmer.algorithms()) - {"porter"}
    for lang in SNOWBALL_ALGORITHMS:
        assert meteor(OUTPUTS, REFERENCES, lang) > 0


@pytest.mark.parametrize("lang", ["zh", "dutch", "NL", ""])
def test_other_languages_are_refused_with_the_list_of_codes(lang):
    with pytest.raises(UserError, match="de, el, en"):
        score(SOURCES, OUTPUTS, REFERENCES, lang)


def test_accents_in_two_unicode_forms_are_named_as_a_cause():
    def warned(output, reference):
        warnings = score(["Stop.", "De zieke."], ["Stop.", output], [["Stop.", reference]], resamples=100)["warnings"]
        return any("two Unicode forms, first in sentence 2" in warning for warning in warnings)

    assert warned("De patiënt.", "Een patie\u0308nt.")
    assert not warned("De patie\u0308nt.", "Een patie\u0308nt.")
