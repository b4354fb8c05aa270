"""Finds a sentence's numbers, each with its unit, and its rates, such as `per day` and `per kg`."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from nmt_simplify.checks.rules.numerals import FRACTIONS, SUPERSCRIPTS, is_fraction, values_of
from nmt_simplify.checks.rules.wordlists import Words, words_of

_LETTERS = rf"[^\W\d_{SUPERSCRIPTS}{''.join(FRACTIONS.values())}]+"
_TOKEN = re.compile(
    rf"""(?:(?<![^ (])(?<!\d\ )[-−])?\d+(?:[.,]\d+)*  # a minus sign, but not a range's dash
    |(?<![^ (])[.,]\d+
    |[{SUPERSCRIPTS}]+
    |°[cf]\b
    |{_LETTERS}(?:[-']{_LETTERS})*
    |\S""",
    re.VERBOSE,
)
_FRACTION = re.compile(rf"(?<![\d/.,])(?:{'|'.join(FRACTIONS)})(?![\d/]|[.,]\d)")
_SPACED_THOUSANDS = re.compile(r"\b\d{1,3}(?: \d{3}){0,3} 000\b")
_PERIODS = ("minutes", "hours", "days", "weeks", "months", "years")
_ONE = Decimal(1)
_LOOKAHEAD = 4


class Quantity(NamedTuple):
    """A number with its unit, or a rate. One that is not `certain` may be an ordinary word."""

    value: Decimal | None  # None for a rate
    unit: str | None
    # An uncertain one, such as `een tablet`, may stand for a quantity, but is never missed or called invented.
    certain: bool

    def __str__(self) -> str:
        return " ".join(filter(None, ["per" if self.value is None else f"{self.value.normalize():f}", self.unit]))


@lru_cache(maxsize=2**16)
def find_quantities(text: str, lang: str) -> tuple[Quantity, ...]:
    words = words_of(lang)
    text = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), words.standardise(text))
    tokens = _TOKEN.findall(_FRACTION.sub(lambda fraction: FRACTIONS[fraction[0]], text))
    tokens += [" "] * _LOOKAHEAD
    return (*_numbers(tokens, words), *_rates(tokens, words))


def in_units_of(quantities: Sequence[Quantity], others: Sequence[Quantity], lang: str) -> list[Quantity]:
    """Return each quantity as `others` states it, where that is the same amount: `twee weken` becomes `14 dagen`."""
    conversions = words_of(lang).conversions

    def amount(quantity: Quantity) -> tuple[Decimal, str] | None:
        if quantity.value is None or quantity.unit not in conversions:
            return None
        base, factor = conversions[quantity.unit]
        return quantity.value * factor, base

    as_stated, by_amount = {other[:2] for other in others}, {amount(other): other for other in others if amount(other)}
    return [
        one if one[:2] in as_stated else by_amount.get(amount(one), one)._replace(certain=one.certain)
        for one in quantities
    ]


def _numbers(tokens: Sequence[str], words: Words) -> Iterator[Quantity]:
    place = 0
    while place < len(tokens) - _LOOKAHEAD:
        token, start = tokens[place], place
        place += 1
        is_article = token in words.articles
        if not (values := (_ONE,) if is_article else values_of(token, words)):
            continue
        *others, value = values
        yield from (Quantity(other, None, True) for other in others)
        while is_fraction(tokens[place]) or tokens[place] in words.multipliers:
            if is_fraction(tokens[place]):
                value += values_of(tokens[place], words)[0]
            else:
                value *= words.multipliers[tokens[place]]
            place += 1
        unit = _unit(tokens[place : place + _LOOKAHEAD], words)
        if place > start + 1:
            yield Quantity(value, unit, True)
        elif not is_article:
            yield Quantity(value, unit, token not in words.possible_numbers or unit is not None)
        elif (unit or tokens[place] in words.proportions) and not _is_rate(tokens, start, words):
            yield Quantity(value, unit, unit in _PERIODS)


def _unit(following: Sequence[str], words: Words) -> str | None:
    """The unit that these tokens begin with. In `5 tot 10 mg`, both numbers have it."""
    first, second, third, _ = following
    if first in words.ranges and values_of(second, words):
        return words.units.get(third)
    return words.units.get(second.partition("-")[0] if first == "-" else first)


def _is_rate(tokens: Sequence[str], place: int, words: Words) -> bool:
    """Whether the article here is that of `3 times a day`."""
    return tokens[place - 1] in words.units and words.units.get(tokens[place + 1]) in _PERIODS


def _rates(tokens: Sequence[str], words: Words) -> Iterator[Quantity]:
    for place, token in enumerate(tokens[:-_LOOKAHEAD]):
        unit = words.units.get(tokens[place + 1])
        if unit and (token in words.per or (token in words.articles and _is_rate(tokens, place, words))):
            yield Quantity(None, unit, unit != "times")
        elif unit and token in words.every and unit not in _PERIODS:
            yield Quantity(None, unit, False)
        elif token in words.possible_frequencies:
            yield Quantity(None, words.possible_frequencies[token], False)
        elif period := unit if token in words.every else words.frequencies.get(token):
            yield Quantity(None, period, True)
            if words.units.get(tokens[place - 1]) != "times":
                yield Quantity(_ONE, "times", False)  # `every day` may stand for `once a day`
