"""The value of a number as it is written, in digits or as a word."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit

from nmt_simplify.checks.rules.wordlists import Words

FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRACTION_VALUES = {mark: Decimal(f"{unicodedata.numeric(mark):.3f}") for mark in FRACTIONS.values()}


def is_fraction(token: str) -> bool:
    return token in _FRACTION_VALUES


@lru_cache(maxsize=2**16)
def values_of(token: str, words: Words) -> tuple[Decimal, ...]:
    """Return a word's numeric values: none if it is no number, and several for a date or list such as `1.2.2020`."""
    if is_fraction(token):
        return (_FRACTION_VALUES[token],)
    if token[0] in SUPERSCRIPTS:
        return (Decimal(unicodedata.normalize("NFKC", token)),)
    if token[-1].isdecimal():
        return _digits(token.replace("−", "-"), words.thousands_mark)
    if listed := words.numbers.get(token) or words.possible_numbers.get(token):
        return (listed,)
    if words.known and len(token) > 2 and (number := re.match(r"\d+", alpha2digit(token, words.lang, 0))):
        return (Decimal(number[0]),)
    return ()


def _digits(token: str, thousands_mark: str) -> tuple[Decimal, ...]:
    """`1.500` is a thousand and a half where the full stop groups thousands. `0.500` and `1.5` never are."""
    other_mark = "," if thousands_mark == "." else "."
    if grouped := _without_groups(token, thousands_mark, other_mark):
        return (Decimal(grouped),)
    if token.count(".") + token.count(",") <= 1:
        return (Decimal(token.replace(",", ".")),)
    if grouped := _without_groups(token, other_mark, thousands_mark):
        return (Decimal(grouped),)
    return tuple(map(Decimal, re.findall(r"\d+", token)))


def _without_groups(token: str, thousands_mark: str, decimal_mark: str) -> str | None:
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}(?:[{thousands_mark}]\d{{3}})+(?:[{decimal_mark}]\d+)?", token):
        return token.replace(thousands_mark, "").replace(decimal_mark, ".")
    return None
