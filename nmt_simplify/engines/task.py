"""What an engine is asked to learn: directions, their text, and how a model is told the direction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from data_prep.pairs import read_pairs
from data_prep.subwords.vocabulary import END, START
from nmt_simplify.engines.settings import EngineSettings, ModelSettings, TrainSettings


@dataclass(frozen=True)
class Direction:
    source: str
    target: str
    source_language: str
    target_language: str

    @property
    def name(self) -> str:
        return f"{self.source}-{self.target}"

    @property
    def tag(self) -> str:
        return f"<2{self.target}>"

    @property
    def within_language(self) -> bool:
        return self.source_language == self.target_language


@dataclass(frozen=True)
class Bitext:
    """A file of pairs, read in one direction."""

    direction: Direction
    path: Path
    reverse: bool = False

    def __iter__(self) -> Iterator[tuple[str, str]]:
        for source, target, _ in read_pairs(self.path):
            yield (target, source) if self.reverse else (source, target)

    def sides(self) -> tuple[list[str], list[str]]:
        pairs = list(self)
        return [source for source, _ in pairs], [target for _, target in pairs]


@dataclass(frozen=True)
class Task:
    name: str
    train: Sequence[Bitext]
    dev: Sequence[Bitext]
    vocabulary: Path
    tag_position: str | None  # source, target or both; None for a model of one direction


@dataclass(frozen=True)
class Job:
    """One model to train."""

    task: Task
    examples: Path  # the task's pairs as piece ids
    model: ModelSettings
    train: TrainSettings
    engine: EngineSettings
    seed: int


def frame(pieces: list[str], direction: Direction, tag_position: str | None) -> tuple[list[str], str]:
    """The encoder's input, and the piece that the decoder starts from."""
    tag = [direction.tag] if tag_position in ("source", "both") else []
    return [*tag, *pieces, END], direction.tag if tag_position in ("target", "both") else START
