"""Plurals and articles that agree with a replacement."""

import re
from collections.abc import Container

from nmt_simplify.lexical.lexicons.lexicon import Wording
from nmt_simplify.lexical.terms import Line, Term
from nmt_simplify.lexical.tokens import SLOT

_ONE = re.compile(r"0*1|0,\d+|1/[2-4]|3/4|[¼½¾]|a|an|one|i|half|each|every|per|een|één|halve|elke|iedere")
_SEVERAL = re.compile(r"two|three|four|five|six|seven|eight|nine|ten|twelve|ii|iii|few|twee|drie|vier|vijf|zes")
_DETERMINER = re.compile("a|an|one|two|three|four")
_FORM = re.compile("(tab|tablet|cap|capsule|pill|dose|vial|bolus)s?|patch|suppository")
_VOWEL_SOUND = re.compile(r"(?i:(?!uni[^m]|u[rst][aeio]|eu|once|one\b)[aeiou]|hour|x-)|[FHLMNRSX][A-Z]")
_DE_AND_HET = [("de", "het"), ("deze", "dit"), ("elke", "elk"), ("iedere", "ieder"), ("onze", "ons")]


def counted(wording: Wording, line: Line, term: Term, words: Container[str]) -> str:
    """Return the singular or the plural, as the number before it asks."""
    slots = [place for place in range(term.first, term.after) if line.kind(place) == "number" and SLOT in term.key]
    place = slots[-1] if slots else term.first - 1
    if line.key(term.after) == "(" and line.key(term.after + 1) == "s":
        several = False
    elif line.kind(place) == "number" and (
        _DETERMINER.fullmatch(line.key(place - 1)) or _FORM.fullmatch(line.key(term.after))
    ):
        several = False  # one 500 milligram tablet
    elif _ONE.fullmatch(line.key(place)):
        several = "/" in line.key(place) and line.kind(place - 1) == "number"  # 1 1/2
    elif line.kind(place) == "number" or _SEVERAL.fullmatch(line.key(place)):
        several = True
    else:
        return wording.plural if wording.plural and term.key.endswith("s") else wording.text
    if several and wording.plural:
        return wording.plural
    return f"{wording.text}s" if several and f"{wording.text.lower()}s" in words else wording.text


def article(line: Line, term: Term, wording: Wording, text: str, lang: str) -> tuple[int, str] | None:
    """Return the place of an article that has to change, and its new form."""
    place = term.first - 1
    if lang == "en":
        written = line.tokens[place].text if place >= 0 else ""
        # A capital A within a sentence is a letter: vitamin A, hepatitis A.
        letter = written == "A" and line.kind(place - 1) == "word" and not line.tokens[place - 1].text.isupper()
        wanted = "an" if _VOWEL_SOUND.match(text) else "a"
        return (place, wanted) if written.lower() in ("a", "an") and not letter and written.lower() != wanted else None
    if wording.article:
        forms = dict(_DE_AND_HET) if wording.article == "het" else {het: de for de, het in _DE_AND_HET}
        if line.key(place) not in forms and line.key(place).endswith("e") and line.key(place) != "de":
            place -= 1  # an adjective
        if line.key(place) in forms:
            return place, forms[line.key(place)]
    return None
