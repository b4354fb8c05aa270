"""Which models a neural system needs, and in which order it uses them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from data_prep.corpora import DataSettings
from data_prep.errors import UserError, check_choice
from nmt_simplify.engines.task import Direction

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


@dataclass(frozen=True)
class Hop:
    model: str
    direction: Direction


@dataclass(frozen=True)
class Plan:
    models: dict[str, list[tuple[str, Direction]]]  # each model's corpora, and the directions it reads them in
    hops: list[Hop]
    tag_position: str | None


def direction_of(data: DataSettings, source: str, target: str) -> Direction:
    return Direction(source, target, data.varieties[source], data.varieties[target])


def simplifying_hop(hops: Sequence[Hop]) -> Hop:
    """The one that control tokens steer: the first within a language, or else the last."""
    return next((hop for hop in hops if hop.direction.within_language), hops[-1])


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
