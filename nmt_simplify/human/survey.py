"""A rating survey's key: which output of which sentence each item is."""

import hashlib
import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from data_prep.io.errors import UserError
from data_prep.io.files import expecting_layout, write_json
from nmt_simplify.human.key import FORMAT_VERSION, KEY, Key, new_code, read_key
from nmt_simplify.metrics.baselines import BASELINES

SCALES = {"meaning": range(1, 6), "grammar": range(1, 6), "simplicity": range(-2, 3)}


class Item(NamedTuple):
    """One system's output for one sentence, as given to one rater."""

    rater: str
    system: str
    place: int  # in the survey's lists of sentences


@dataclass
class Survey(Key):
    """The key of a rating survey, with all of its texts."""

    lang: str
    columns: list[str]
    sentences: list[int]  # each sentence's number in its test set
    sources: list[str]
    references: list[list[str]]
    outputs: dict[str, list[str]]
    items: dict[str, Item]

    def allowed(self, code: str) -> dict[str, range]:
        return SCALES

    def texts(self, code: str) -> tuple[str, str]:
        _, system, place = self.items[code]
        return self.sources[place], self.outputs[system][place]

    def save(self, folder: Path) -> None:
        write_json(folder / KEY, {"format_version": FORMAT_VERSION, "survey": asdict(self)})


@dataclass(frozen=True)
class Design:
    """The choices that a researcher makes for a rating survey."""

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
    """Draw a survey's items.

    Every rater gets every system's output for the same sample of sentences, in an order of their own.
    """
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
            items[new_code(generator, items)] = item
    numbers = [place + 1 for place in drawn]
    return Survey(lang, columns, numbers, sample(sources), list(map(sample, references)), outputs, items)


def open_survey(folder: Path) -> Survey:
    if "survey" not in (key := read_key(folder)):
        raise UserError(f"{folder} is no rating survey. A comprehension study's answers are in its answers.csv.")
    with expecting_layout(folder / KEY, "Export the survey again, with the same runs, raters and seed."):
        stored = key["survey"]
        return Survey(**stored | {"items": {code: Item(*item) for code, item in stored["items"].items()}})
