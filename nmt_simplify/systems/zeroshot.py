"""The zero-shot system of Evers (2021): one tagged model is asked for a direction that it has never seen."""

from dataclasses import replace
from itertools import pairwise

from data_prep.io.errors import UserError, check_choice
from nmt_simplify.settings.schema import Config
from nmt_simplify.steps.seq2seq import Hop
from nmt_simplify.systems.neural import NeuralSystem, learned_directions
from nmt_simplify.systems.plan import Plan, direction_of

_MODEL = "zeroshot"
_NOT_ZERO_SHOT = "A run that trains on synthetic simplification pairs is no longer zero-shot."


class ZeroShot(NeuralSystem):
    """Trains one model on every corpus in both directions, and uses it from the route's start straight to its end."""

    multilingual = True

    @property
    def zero_shot(self) -> bool:
        return not self.config.augment.joins_the_goal

    def plan(self) -> Plan:
        data = self.config.data
        for source, target in pairwise(data.route):
            self._check_joined(source, target)
        goal = direction_of(data, data.route[0], data.route[-1])
        if direct := data.corpora_joining(goal.source, goal.target):
            raise UserError(
                f"data.corpora.{direct[0]} joins {goal.source} and {goal.target}, so the model would not be zero-shot. "
                "Remove that corpus, or use system=pivot."
            )
        both_ways = [
            (name, direction_of(data, source, target))
            for name, corpus in data.corpora.items()
            for source, target in ((corpus.source, corpus.target), (corpus.target, corpus.source))
        ]
        return Plan({_MODEL: both_ways}, [Hop(_MODEL, goal)], self.config.system.tag_position)

    def settled_config(self) -> Config:
        config = super().settled_config()
        if self.zero_shot or _NOT_ZERO_SHOT in config.note:
            return config
        return replace(config, note=f"{config.note} {_NOT_ZERO_SHOT}".strip())

    def _check_hops(self, plan: Plan) -> None:
        for name in self.config.hops:
            check_choice("A key of `hops`", name, learned_directions(plan))
            if not self._recipe(name).frozen:
                raise UserError(f"With system=zeroshot, hops.{name} must be a pretrained teacher, at train.steps=0.")

    def _check_augment(self) -> None:
        super()._check_augment()
        augment, data = self.config.augment, self.config.data
        languages = [data.varieties[variety] for variety in data.route]
        if augment.translate and (len(languages) != 4 or languages[1] != languages[2]):
            raise UserError("augment.translate needs a data.route that translates, simplifies and translates back.")
        if augment.ready_made and not data.ready_made:
            raise UserError("augment.ready_made needs pairs: name their files in data.ready_made.NAME.files.")
