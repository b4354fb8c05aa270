"""The pivot of Evers (2021): translate into a language that has simplification data, simplify, and translate back."""

from itertools import pairwise

from data_prep.io.errors import check_choice
from nmt_simplify.steps.seq2seq import Hop
from nmt_simplify.systems.neural import NeuralSystem
from nmt_simplify.systems.plan import Plan, direction_of


class Pivot(NeuralSystem):
    """Trains one model for each hop of the route, named after the hop's direction."""

    def plan(self) -> Plan:
        data = self.config.data
        directions = [direction_of(data, source, target) for source, target in pairwise(data.route)]
        for direction in directions:
            is_frozen = direction.name in self.config.hops and self._recipe(direction.name).frozen
            if not is_frozen:
                self._check_joined(direction.source, direction.target)
        models = {
            direction.name: [(corpus, direction) for corpus in data.corpora_joining(direction.source, direction.target)]
            for direction in directions
        }
        return Plan(models, [Hop(direction.name, direction) for direction in directions], tag_position=None)

    def _check_hops(self, plan: Plan) -> None:
        for name in self.config.hops:
            check_choice("A key of `hops`", name, sorted(plan.models))
