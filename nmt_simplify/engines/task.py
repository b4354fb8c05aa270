"""What an engine is asked to learn: directions, their text, and how a model is told the direction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

from data_prep.controls import Controls, measure
from data_prep.pairs import read_pairs
from nmt_simplify.engines.settings import EngineSettings, ModelSettings, TrainSettings


@dataclass(frozen=True)
class Direction:
    """From one variety to another, such as NLMed to ENMed, with the language of each."""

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
    weight: float = 1.0  # how often an epoch shows each pair

    def __iter__(self) -> Iterator[tuple[str, str]]:
        for source, target, _ in read_pairs(self.path):
            yield (target, source) if self.reverse else (source, target)

    def controls(self, features: Sequence[str]) -> Iterator[Controls]:
        """Yield the control values that describe each pair, for the given features."""
        if not features:
            return repeat({})
        measured = measure(self, (self.direction.source_language, self.direction.target_language), features)
        return (dict(zip(features, row.tolist(), strict=True)) for row in measured)

    def sides(self) -> tuple[list[str], list[str]]:
        pairs = list(self)
        return [source for source, _ in pairs], [target for _, target in pairs]


@dataclass(frozen=True)
class Task:
    """What one model learns: its training and dev text, its vocabulary, and how a sentence is framed."""

    name: str
    train: Sequence[Bitext]
    dev: Sequence[Bitext]
    vocabulary: Path
    tag_position: str | None  # source, target or both; None for a model of one direction
    controls: Sequence[str] = ()
    subword_dropout: float = 0.0
    samples: int = 1  # how many times the training text is cut into pieces


@dataclass(frozen=True)
class Job:
    """One model to train."""

    task: Task
    examples: Path  # the task's pairs as piece ids
    model: ModelSettings
    train: TrainSettings
    engine: EngineSettings
    seed: int
    start_from: Path | None = None  # a trained model's weights

    @property
    def fine_tunes(self) -> bool:
        return self.start_from is not None or self.engine.kind.pretrained
