"""What the remedies add to a plan: other corpora for a direction, and made-up pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from data_prep.corpora import DataSettings
from data_prep.errors import UserError, check_choice, check_range
from data_prep.mixing import MixSettings
from nmt_simplify.engines.task import Direction
from nmt_simplify.systems.plan import SystemSettings


@dataclass
class AugmentSettings:
    # The weight of each kind of pair. At 0 none is made.
    denoise: float
    backtranslate: float
    translate: float
    ready_made: float
    sentences: int
    min_overlap: float

    def __post_init__(self) -> None:
        check_range("augment", self, "denoise backtranslate translate ready_made", 0, 100)
        check_range("augment", self, "sentences", 1)
        check_range("augment", self, "min_overlap", 0, 1)

    @property
    def joins_the_goal(self) -> bool:
        return bool(self.backtranslate or self.translate or self.ready_made)

    @property
    def active(self) -> bool:
        return bool(self.denoise) or self.joins_the_goal

    def check(self, system: SystemSettings, data: DataSettings) -> None:
        languages = [data.varieties[variety] for variety in data.route]
        if self.active and (system.name != "zeroshot" or languages[0] != languages[-1]):
            raise UserError("`augment` needs system=zeroshot, and a data.route that ends in its first language.")
        if self.translate and (len(languages) != 4 or languages[1] != languages[2]):
            raise UserError("augment.translate needs a data.route that translates, simplifies and translates back.")
        if self.ready_made and not data.ready_made:
            raise UserError("augment.ready_made needs pairs: name their files in data.ready_made.NAME.files.")


class Reading(NamedTuple):
    corpus: str
    direction: Direction
    reverse: bool
    weight: float


def mixture(own: Sequence[tuple[str, Direction]], data: DataSettings, mix: MixSettings) -> Iterator[Reading]:
    """A model's own corpora, and those that its directions borrow."""
    for direction in dict.fromkeys(direction for _, direction in own):
        weights = {name: 1.0 for name, one in own if one == direction}
        reverse = {name: data.corpora[name].source != direction.source for name in weights}
        wanted = direction.source_language, direction.target_language
        for name, corpus in data.corpora.items():
            languages = data.varieties[corpus.source], data.varieties[corpus.target]
            if name not in weights and wanted in (languages, languages[::-1]):
                weights[name], reverse[name] = 0 if direction.within_language else mix.borrowed, wanted != languages
        for name in mix.weights.get(direction.name, {}):
            check_choice(f"A corpus in mix.weights.{direction.name}", name, weights)
        weights |= mix.weights.get(direction.name, {})
        yield from (Reading(name, direction, reverse[name], weight) for name, weight in weights.items() if weight)
