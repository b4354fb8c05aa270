"""A rating survey's key: what each rater is shown, under which code. Raters never see it."""

import hashlib
import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from data_prep.errors import UserError
from data_prep.files import expecting_layout, read_versioned, write_json
from nmt_simplify.metrics.baselines import BASELINES

FORMAT_VERSION = 1
KEY = "key.json"
SCALES = {"meaning": range(1, 6), "grammar": range(1, 6), "simplicity": range(-2, 3)}
# Letters alone, without vowels: a spreadsheet reads no number, date or word in such a code.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjklmnpqrstvwxz", 10


class Item(NamedTuple):
    rater: str
    system: str
    place: int  # in the survey's lists of sentences


@dataclass
class Survey:
    lang: str  # of the sentences
    columns: list[str]  # of an answer sheet: the code, the two texts, then one for each scale
    sentences: list[int]  # each sentence's number in its test set
    sources: list[str]
    references: list[list[str]]
    outputs: dict[str, list[str]]
    items: dict[str, Item]  # by code, each rater's in the order shown

    @property
    def raters(self) -> list[str]:
        return list(dict.fromkeys(item.rater for item in self.items.values()))

    def codes(self, rater: str) -> list[str]:
        return [code for code, item in self.items.items() if item.rater == rater]

    def texts(self, code: str) -> tuple[str, str]:
        _, system, place = self.items[code]
        return self.sources[place], self.outputs[system][place]

    def save(self, folder: Path) -> None:
        write_json(folder / KEY, {"format_version": FORMAT_VERSION, "survey": asdict(self)})


@dataclass(frozen=True)
class Design:
    raters: Sequence[str]
    sentences: int | None  # None for all
    baselines: bool
    seed: int

    def __post_init__(self) -> None:
        for rater in self.raters:
            if not re.fullmatch(r"\w[\w-]{0,59}", rater):
                raise UserError(f"The rater {rater!r} names files: use up to 60 letters, digits, _ and - only.")
        if len({rater.lower() for rater in self.raters}) < len(self.raters):
            raise UserError("Two raters have the same name. Give each their own.")


def draw_survey(
    sources: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    lang: str,
    columns: list[str],
    design: Design,
) -> Survey:
    """Every rater gets every system's output for the same sample of sentences, in an order of their own."""
    size = len(sources) if design.sentences is None else design.sentences
    if not 1 <= size <= len(sources):
        raise UserError(f"Cannot draw {size} sentences from the {len(sources)} that there are. Change --sentences.")
    if design.baselines:
        if taken := systems.keys() & BASELINES.keys():
            raise UserError(f"{min(taken)!r} is the name of a baseline. Give that system or file another name.")
        systems = {**systems, **{name: baseline(sources) for name, baseline in BASELINES.items()}}
    drawn = sorted(random.Random(design.seed).sample(range(len(sources)), size))

    def sample(texts: Sequence[str]) -> list[str]:
        return [texts[place] for place in drawn]

    outputs = {name: sample(texts) for name, texts in systems.items()}
    # The texts seed the codes too, so that answers to another survey are never taken for this one's.
    content = hashlib.sha256(json.dumps([sample(sources), outputs, columns]).encode()).hexdigest()
    items: dict[str, Item] = {}
    for rater in design.raters:
        generator = random.Random(f"{design.seed} {rater} {content}")
        own = [Item(rater, system, place) for system in outputs for place in range(size)]
        generator.shuffle(own)
        for item in own:
            while (code := "".join(generator.choices(_CODE_LETTERS, k=_CODE_LENGTH))) in items:
                continue
            items[code] = item
    numbers = [place + 1 for place in drawn]
    return Survey(lang, columns, numbers, sample(sources), list(map(sample, references)), outputs, items)


def open_survey(folder: Path) -> Survey:
    if not (folder / KEY).is_file():
        raise UserError(f"{folder} has no {KEY}. Name the folder that `nmt-simplify survey export` made.")
    with expecting_layout(folder / KEY, "Export the survey again, with the same runs, raters and seed."):
        stored = read_versioned(folder / KEY, FORMAT_VERSION)["survey"]
        return Survey(**stored | {"items": {code: Item(*item) for code, item in stored["items"].items()}})
