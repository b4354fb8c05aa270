"""What every survey's key has: the items that each rater is shown, under codes. Raters never see it."""

import random
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any, Protocol

from data_prep.io.errors import UserError
from data_prep.io.files import read_versioned

FORMAT_VERSION = 1
KEY = "key.json"
# Letters alone, without vowels: a spreadsheet reads no number, date or word in such a code.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjklmnpqrstvwxz", 10


class Shown(Protocol):
    """An item that is shown to one rater."""

    @property
    def rater(self) -> str: ...


class Key:
    """What the forms and the import need from a survey of either kind."""

    lang: str  # of the sentences
    columns: list[str]  # of an answer sheet: the code, the texts, then one for each answer
    items: Mapping[str, Shown]  # by code, each rater's in the order shown

    @property
    def raters(self) -> list[str]:
        return list(dict.fromkeys(item.rater for item in self.items.values()))

    def codes(self, rater: str) -> list[str]:
        return [code for code, item in self.items.items() if item.rater == rater]

    def allowed(self, code: str) -> dict[str, range]:
        """Return the values of each answer that an item asks for."""
        raise NotImplementedError

    def save(self, folder: Path) -> None:
        raise NotImplementedError


def new_code(generator: random.Random, taken: Container[str]) -> str:
    while (code := "".join(generator.choices(_CODE_LETTERS, k=_CODE_LENGTH))) in taken:
        continue
    return code


def read_key(folder: Path) -> dict[str, Any]:
    if not (folder / KEY).is_file():
        raise UserError(f"{folder} has no {KEY}. Name the folder that `nmt-simplify survey export` made.")
    return read_versioned(folder / KEY, FORMAT_VERSION)
