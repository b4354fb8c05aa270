"""Which corpora a model reads for each of its directions, and how often."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from data_prep.corpora import DataSettings
from data_prep.io.errors import check_choice
from data_prep.mixing import MixSettings
from nmt_simplify.engines.task import Direction


class Reading(NamedTuple):
    """One corpus as training text for one direction."""

    corpus: str
    direction: Direction
    reverse: bool  # its target side is the direction's source
    weight: float


def mixture(own: Sequence[tuple[str, Direction]], data: DataSettings, mix: MixSettings) -> Iterator[Reading]:
    """Yield a model's own corpora, and those in the same two languages that its directions borrow."""
    for direction in dict.fromkeys(direction for _, direction in own):
        weights = {name: 1.0 for name, one in own if one == direction}
        reverse = {name: data.corpora[name].source != direction.source for name in weights}
        wanted = direction.source_language, direction.target_language
        for name, corpus in data.corpora.items():
            languages = data.varieties[corpus.source], data.varieties[corpus.target]
            if name not in weights and wanted in (languages, languages[::-1]):
                weights[name] = 0 if direction.within_language else mix.borrowed
                reverse[name] = wanted != languages
        for name in mix.weights.get(direction.name, {}):
            check_choice(f"A corpus in mix.weights.{direction.name}", name, weights)
        weights |= mix.weights.get(direction.name, {})
        yield from (Reading(name, direction, reverse[name], weight) for name, weight in weights.items() if weight)
