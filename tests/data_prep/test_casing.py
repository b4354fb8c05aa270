import pytest

from data_prep.casing import learn_casing, restore_casing

USUAL = learn_casing(["Dus neem de pil in Nederland.", "Dat is bijv. zo.", "Of bijv. anders."])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Dien 5 mL en 10 IE toe.", "Geef 10 IE en 5mL."),
        ("De pH daalt.", "pH daalt."),
        ("Geef Mg als 5 mg tablet.", "Neem Mg als pil van 5 mg."),
        ("Ascal remt stolling.", "Gebruik Ascal. Het helpt!"),
        ("Neem NSAID's bij COVID-19.", "Bij COVID-19: neem NSAID's."),
        ("Dat mag hier.", "Dat mag in Nederland, bijv. hier."),
        ("Neem ca. twee tabletten.", "Neem ca. twee pillen."),
        ("Ferro helpt.", "IJzer helpt. 's Avonds niet."),
        ("Dien 5 mg toe.", "5 mg is genoeg."),
    ],
)
def test_casing_comes_back(source, expected):
    assert restore_casing(expected.lower(), source, "nl", USUAL) == expected
