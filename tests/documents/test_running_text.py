import random

import pytest

from nmt_simplify.documents.running_text import put_back, sentence_spans, sentences_at


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("nl", "Neem bijv. 2 tabl. per dag. |Bel dr. Jansen i.v.m. de uitslag. |Ca. 0,5 mg is genoeg."),
        ("nl", "Neem max. 3 tabletten, o.a. bij pijn. |Prof. A. de Vries weet het. |'s Avonds rust u."),
        ("nl", "Mevr. Bos heeft vit. D nodig (d.w.z. 10 µg). |Is dat veel? |Nee."),
        ("nl", "Geef 5 mg. |Op 1 jan. 2020 kwam E. coli voor. |Neem 1 tabl. |Drink water."),
        ("en", "Take 2 tabs p.o. b.i.d. with food. |Call Dr. Smith, e.g. on Jan. 5. |Wait approx. 10 hours."),
        ("nl", "Bijwerkingen\n|Neem het middel\nniet in bij koorts.\n\n|Bel de arts."),
        ("en", "Do not take this medicine if you have ever had a bad reaction to\nAspirin. |Ask first."),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(language, marked):
    text = marked.replace("|", "")
    assert sentences_at(text, sentence_spans(text, language)) == [" ".join(one.split()) for one in marked.split("|")]


def test_layout_and_list_markers_stay_outside_the_sentences():
    text = "# Gebruik\n\n  1. Schud het.  Wacht.\n  - niet kauwen\n• 5 mg is\ngenoeg.\n\n"
    spans = sentence_spans(text, "nl")
    assert put_back(text, spans, "ABCDE") == "# A\n\n  1. B  C\n  - D\n• E\n\n"
    assert put_back(text, spans, sentences_at(text, spans)) == text


def test_no_text_is_lost_or_doubled():
    generator, parts = (
        random.Random(0),
        ["Één", "mg", "dr.", ". ", "!", "\n", "\n\n", " ", "'s", '"', "😀", "\u2028", "(", "\t"],
    )
    for _ in range(500):
        text = "".join(generator.choices(parts, k=generator.randint(0, 25)))
        spans = sentence_spans(text, "nl")
        assert "".join("".join(sentences_at(text, spans)).split()) == "".join(text.split())
        assert all(start < end for start, end in spans)
