"""Generate leaflet-like parallel corpora in formal and plain Dutch and English.

A meaning is a sentence shape plus its slot fillers, and renders in all four varieties. Meanings and sentences map
one-to-one, so holding out a meaning holds out its sentence in every variety.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib import resources
from pathlib import Path
from random import Random

import yaml

DEV_ROWS = 100
TEST_ROWS = 200
SEED_ROWS = 400
DIRT_SHARE = 0.04
OVERLONG_WORDS = 160

Renderings = tuple[str, ...]  # indexed by Variety
Row = tuple[str, str]
Spoiler = Callable[[Row], Row]


class Variety(IntEnum):
    """The four varieties of the synthetic corpus."""

    NLMED = 0
    ENMED = 1
    ENSIMP = 2
    NLSIMP = 3


@dataclass(frozen=True)
class Meaning:
    """A sentence shape with its slots filled, which can be written in any variety."""

    shape: Renderings
    fillers: tuple[tuple[str, Renderings], ...]

    def render(self, variety: Variety) -> str:
        return self.shape[variety].format_map({slot: filler[variety] for slot, filler in self.fillers})


@dataclass(frozen=True)
class Grammar:
    """All the sentence shapes, from which distinct meanings are drawn."""

    # Per shape, the fillers that each of its slots can take.
    shapes: dict[Renderings, dict[str, list[Renderings]]]

    @property
    def capacity(self) -> int:
        """The largest sample. Rejection sampling crawls as the meanings run out, so this leaves a margin."""
        return sum(math.prod(map(len, slots.values())) for slots in self.shapes.values()) * 4 // 5

    def draw(self, rng: Random) -> Meaning:
        shape = rng.choice(list(self.shapes))
        while True:
            fillers = {slot: rng.choice(options) for slot, options in self.shapes[shape].items()}
            if len(set(fillers.values())) == len(fillers):  # no "fever and fever"
                return Meaning(shape, tuple(fillers.items()))

    def sample(self, rng: Random, count: int, allowed: Callable[[Meaning], bool] = lambda _: True) -> list[Meaning]:
        """Draw `count` distinct meanings."""
        if count > self.capacity:
            raise ValueError(f"cannot draw {count} distinct meanings; at most {self.capacity} are supported")
        drawn: dict[Meaning, None] = {}  # a set's order would depend on PYTHONHASHSEED
        while len(drawn) < count:
            meaning = self.draw(rng)
            if allowed(meaning):
                drawn[meaning] = None
        return list(drawn)


def _expand(entry: Sequence[str]) -> Renderings:
    """Spell out the data files' shorthands: one text for all varieties, or one for each language."""
    if len(entry) == 1:
        return tuple(entry) * len(Variety)
    if len(entry) == 2:
        dutch, english = entry
        return dutch, english, english, dutch
    return tuple(entry)


def load_grammar(topic: str) -> Grammar:
    """Load the "medical" or the "dialogue" grammar."""
    folder = resources.files(__package__)
    terms = yaml.safe_load(folder.joinpath("terms.yaml").read_text(encoding="utf-8"))[topic]
    shapes = yaml.safe_load(folder.joinpath("shapes.yaml").read_text(encoding="utf-8"))[topic]
    fillers = {slot: [_expand(entry) for entry in entries] for slot, entries in terms.items()}
    return Grammar(
        {
            _expand(shape): {slot: fillers[slot.removesuffix("2")] for slot in re.findall(r"{(\w+)}", shape[0])}
            for shape in shapes
        }
    )


def _selection_seeds(grammar: Grammar, rng: Random, held_out: Collection[Meaning]) -> list[Meaning]:
    """Draw meanings that cover every shape and filler, so that the selection knows every medical word."""
    unseen = set(grammar.shapes)
    unseen.update(filler for slots in grammar.shapes.values() for options in slots.values() for filler in options)
    seeds: list[Meaning] = []
    while unseen:
        meaning = grammar.draw(rng)
        parts = {meaning.shape, *(filler for _, filler in meaning.fillers)}
        if parts & unseen and meaning not in held_out:
            seeds.append(meaning)
            unseen -= parts
    taken = {*held_out, *seeds}
    return seeds + grammar.sample(rng, SEED_ROWS - len(seeds), lambda meaning: meaning not in taken)


def _tokenise(text: str) -> str:
    return re.sub(r"([.,])(?= |$)", r" \1", text)


_COMMON_DIRT: tuple[Spoiler, ...] = (
    lambda row: (row[0], ""),
    lambda row: ("", row[1]),
    lambda row: (f'"{row[0]}"', f'"{row[1]}"'),
)
_MEDICAL_DIRT: tuple[Spoiler, ...] = (lambda _: ("Ja.", "Yes."), lambda _: ("Nee.", "No."))
_WIKI_DIRT: tuple[Spoiler, ...] = (
    lambda _: ("Notes", "Notes"),
    lambda row: (_tokenise(row[0]), _tokenise(row[1])),
)
_SUBTITLE_DIRT: tuple[Spoiler, ...] = (
    lambda _: ("Yes.", "Ja."),
    lambda row: (f"- {row[0]}", f"- {row[1]}"),
    lambda row: (f"<i>{row[0]}</i>", f"<i>{row[1]}</i>"),
    lambda row: (f"[sighs] {row[0]}", row[1]),
    lambda row: (row[0], f"(LACHT) {row[1]}"),
    lambda row: (f"♪ {row[0]} ♪", f"♪ {row[1]} ♪"),
    lambda _: ("Subtitles by Studio Tulip", "Ondertiteling: Studio Tulip"),
    lambda row: (row[0], "Wacht."),  # misaligned
)


def _soil(rows: list[Row], rng: Random, extra: Sequence[Spoiler]) -> list[Row]:
    """Give the cleaner work: spoil some rows, repeat some, add an overlong one, and shuffle."""
    spoilers = (*_COMMON_DIRT, *extra)
    # Even a small corpus gets every kind of dirt; the duplicates count as one kind.
    each = max(1, round(DIRT_SHARE * len(rows) / (len(spoilers) + 1)))
    soiled = list(rows)
    for turn, index in enumerate(rng.sample(range(len(rows)), min(len(rows), each * len(spoilers)))):
        soiled[index] = spoilers[turn % len(spoilers)](rows[index])
    soiled += rng.sample(soiled, each)
    source, target = rng.choice(rows)
    while min(len(source.split()), len(target.split())) <= OVERLONG_WORDS:
        more = rng.choice(rows)
        source, target = f"{source} {more[0]}", f"{target} {more[1]}"
    soiled.append((source, target))
    rng.shuffle(soiled)
    return soiled


def _rows(meanings: Iterable[Meaning], source: Variety, target: Variety) -> list[Row]:
    return [(meaning.render(source), meaning.render(target)) for meaning in meanings]


def _write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def write_corpus(folder: Path, seed: int, pairs: int) -> None:
    """Write the three training corpora of about `pairs` medical rows, the selection seeds and the held-out sets."""
    if pairs < 1:
        raise ValueError(f"pairs must be positive, not {pairs}")
    rng = Random(seed)
    medical, dialogue = load_grammar("medical"), load_grammar("dialogue")

    # Drawn first, so that dev and test do not change with `pairs`.
    evaluation = medical.sample(
        rng, DEV_ROWS + TEST_ROWS, lambda meaning: meaning.render(Variety.NLMED) != meaning.render(Variety.NLSIMP)
    )
    held_out = set(evaluation)
    seeds = _selection_seeds(medical, rng, held_out)

    def training(source: Variety, target: Variety) -> list[Row]:
        return _rows(medical.sample(rng, pairs, lambda meaning: meaning not in held_out), source, target)

    leaflets = training(Variety.NLMED, Variety.ENMED)
    wiki = training(Variety.ENMED, Variety.ENSIMP)
    subtitles = training(Variety.ENSIMP, Variety.NLSIMP)
    subtitles += _rows(dialogue.sample(rng, min(pairs, dialogue.capacity)), Variety.ENSIMP, Variety.NLSIMP)

    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "medical.tsv", _soil(leaflets, rng, _MEDICAL_DIRT))
    _write(folder / "wiki.tsv", _soil(wiki, rng, _WIKI_DIRT))
    _write(folder / "subtitles.tsv", _soil(subtitles, rng, _SUBTITLE_DIRT))
    _write(folder / "seeds.txt", ([meaning.render(Variety.ENSIMP)] for meaning in seeds))
    _write(folder / "dev.tsv", _rows(evaluation[:DEV_ROWS], Variety.NLMED, Variety.NLSIMP))
    _write(folder / "test.tsv", _rows(evaluation[DEV_ROWS:], Variety.NLMED, Variety.NLSIMP))
