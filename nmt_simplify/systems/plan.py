"""Which models a neural system needs, and in which order it uses them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from data_prep.corpora import DataSettings
from data_prep.errors import UserError, check_choice, check_range
from nmt_simplify.engines.task import Direction

if TYPE_CHECKING:
    from data_prep.mixing import MixSettings

BUNDLED_MODELS = {"lexical-en": "en", "lexical-nl": "nl"}


@dataclass
class SystemSettings:
    name: str
    tag_position: str  # for zeroshot
    then: str = ""  # a bundled lexical model, to follow a neural system

    def __post_init__(self) -> None:
        check_choice("system.name", self.name, ["pivot", "zeroshot", "lexical"])
        check_choice("system.tag_position", self.tag_position, ["source", "target", "both"])
        if self.then:
            check_choice("system.then", self.then, BUNDLED_MODELS)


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


@dataclass(frozen=True)
class Hop:
    model: str
    direction: Direction


@dataclass(frozen=True)
class Plan:
    models: dict[str, list[tuple[str, Direction]]]  # each model's corpora, and the directions it reads them in
    hops: list[Hop]
    tag_position: str | None


class Reading(NamedTuple):
    corpus: str
    direction: Direction
    reverse: bool
    weight: float


def direction_of(data: DataSettings, source: str, target: str) -> Direction:
    return Direction(source, target, data.varieties[source], data.varieties[target])


def simplifying_hop(hops: Sequence[Hop]) -> Hop:
    """The one that control tokens steer: the first within a language, or else the last."""
    return next((hop for hop in hops if hop.direction.within_language), hops[-1])


def mixture(own: Sequence[tuple[str, Direction]], data: DataSettings, mix: "MixSettings") -> Iterator[Reading]:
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


def plan_system(system: SystemSettings, data: DataSettings, ready: Collection[str] = ()) -> Plan:
    """The `ready` hops are pretrained models, used as they are, so they need no corpus."""
    direction = partial(direction_of, data)
    for source, target in pairwise(data.route):
        if not data.corpora_joining(source, target) and (system.name != "pivot" or f"{source}-{target}" not in ready):
            raise UserError(
                f"data.route goes from {source} to {target}, but none of data.corpora joins them. "
                "Only system=lexical and a pretrained hop with train.steps=0 do without."
            )
    if system.name == "pivot":
        steps = [direction(*varieties) for varieties in pairwise(data.route)]
        models = {
            step.name: [(name, step) for name in data.corpora_joining(step.source, step.target)] for step in steps
        }
        return Plan(models, [Hop(step.name, step) for step in steps], None)

    goal = direction(data.route[0], data.route[-1])
    if direct := data.corpora_joining(goal.source, goal.target):
        raise UserError(
            f"data.corpora.{direct[0]} joins {goal.source} and {goal.target}, so the model would not be zero-shot. "
            "Remove that corpus, or use system=pivot."
        )
    both_ways = [
        (name, direction(*varieties))
        for name, corpus in data.corpora.items()
        for varieties in ((corpus.source, corpus.target), (corpus.target, corpus.source))
    ]
    return Plan({"zeroshot": both_ways}, [Hop("zeroshot", goal)], system.tag_position)
