"""The words that the checks know, from this folder's YAML files. A language without a file gets the symbols only."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any
from unicodedata import normalize

import yaml

LANGUAGES = ("en", "nl")


class Words:
    """One language's units, number words and negations."""

    def __init__(self, lang: str) -> None:
        symbols, own = _read("symbols"), _read(lang) if lang in LANGUAGES else {}

        def listed(key: str) -> set[str]:
            return {*own.get(key, "").split(), *symbols.get(key, "").split()}

        def values(key: str) -> dict[str, Decimal]:
            return {word: Decimal(str(value)) for word, value in own.get(key, {}).items()}

        self.lang, self.known = lang, bool(own)
        self.thousands_mark: str = own.get("thousands_mark", ".")
        self.units: dict[str, str] = {
            spelling: unit
            for table in (symbols["units"], own.get("units", {}))
            for unit, spellings in table.items()
            for spelling in spellings.split()
        }
        self.conversions: dict[str, tuple[str, int]] = {
            unit: (next(iter(kind)), factor) for kind in symbols["conversions"] for unit, factor in kind.items()
        }
        self._phrases = [(re.compile(pattern), meaning) for pattern, meaning in own.get("phrases", {}).items()]
        self.numbers, self.multipliers = values("numbers"), values("multipliers")
        # A number only before a unit: `half` and `one` have other uses.
        self.possible_numbers = values("possible_numbers")
        self.articles, self.ranges, self.proportions = listed("articles"), listed("ranges"), listed("proportions")
        self.per, self.every = listed("per"), listed("every")
        self.frequencies: dict[str, str] = own.get("frequencies", {})
        self.possible_frequencies: dict[str, str] = own.get("possible_frequencies", {})
        self.negations = _whole_words(listed("negations"))
        self.not_negations = re.compile(own.get("not_negations", "$^"))
        self.implied_negations = _whole_words(listed("implied_negations"))

    def standardise(self, text: str) -> str:
        """Return the text as lower-cased NFC, with phrases such as `twice` rewritten to a form that the checks read."""
        text = " ".join(normalize("NFC", text).lower().split())
        for pattern, meaning in self._phrases:
            text = pattern.sub(meaning, text)
        return text


def _whole_words(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(patterns)) or '$^'})\b")


def _read(name: str) -> dict[str, Any]:
    content: dict[str, Any] = yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_bytes())
    return content


words_of = cache(Words)
