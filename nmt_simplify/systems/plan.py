"""Which models a neural system needs, and in which order it uses them."""

from dataclasses import dataclass

from data_prep.corpora import DataSettings
from nmt_simplify.engines.task import Direction
from nmt_simplify.steps.seq2seq import Hop


@dataclass(frozen=True)
class Plan:
    """The models to train, and the hops that a sentence takes through them."""

    models: dict[str, list[tuple[str, Direction]]]  # each model's corpora, and the directions it reads them in
    hops: list[Hop]
    tag_position: str | None  # None if each model knows only one direction

    def directions(self, model: str) -> list[Direction]:
        """Return every direction in which the model is trained or used."""
        used = [hop.direction for hop in self.hops if hop.model == model]
        return [*(direction for _, direction in self.models[model]), *used]


def direction_of(data: DataSettings, source: str, target: str) -> Direction:
    """Return the direction from one variety to another, with their languages."""
    return Direction(source, target, data.varieties[source], data.varieties[target])
