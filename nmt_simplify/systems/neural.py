"""What the pivot and the zero-shot system share: they train sequence-to-sequence models along a route."""

from abc import ABC, abstractmethod
from dataclasses import asdict

from data_prep.io.errors import UserError, check_choice, naming
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.settings.conversion import typed
from nmt_simplify.settings.schema import Config
from nmt_simplify.steps.seq2seq import simplifying_hop
from nmt_simplify.systems.mixture import mixture
from nmt_simplify.systems.plan import Plan
from nmt_simplify.systems.system import System

_DATA_SETTINGS = ("clean", "select", "split", "subword")
_MODEL_SETTINGS = ("needs_gpu", "model", "engine", "train", "hops", "decode")
_REMEDY_SETTINGS = ("mix", "filter", "augment", "control")


class NeuralSystem(System, ABC):
    """A system whose steps are trained models. A subclass says which models, and what each one learns."""

    own_settings = (*_DATA_SETTINGS, *_MODEL_SETTINGS, *_REMEDY_SETTINGS)

    @abstractmethod
    def plan(self) -> Plan:
        """Return the models and hops, or refuse a route that the corpora cannot serve."""

    @abstractmethod
    def _check_hops(self, plan: Plan) -> None:
        """Refuse an entry of the `hops` setting that this system cannot use."""

    def recipes(self) -> dict[str, Recipe]:
        """Return how each model is made, and each teacher that the `hops` setting names."""
        return {name: self._recipe(name) for name in (*self.plan().models, *self.config.hops)}

    def settled_config(self) -> Config:
        plan, recipes = self.plan(), self.recipes()
        self._check_augment()
        self._check_hops(plan)
        self._check_mix(plan, recipes)
        self._check_controls(plan, recipes)
        return super().settled_config()

    def _recipe(self, name: str) -> Recipe:
        config = self.config
        if name not in config.hops:
            return Recipe(config.model, config.train, config.engine)
        shared = {"model": asdict(config.model), "train": asdict(config.train), "engine": asdict(config.engine)}
        with naming(f"hops.{name}"):
            if not isinstance(config.hops[name], dict):
                raise UserError("It must hold `model`, `engine` or `train` settings.")
            return typed(Recipe, shared, config.hops[name])

    def _check_joined(self, source: str, target: str) -> None:
        if not self.config.data.corpora_joining(source, target):
            raise UserError(
                f"data.route goes from {source} to {target}, but none of data.corpora joins them. "
                "Only system=lexical, system=custom and a pretrained hop with train.steps=0 do without."
            )

    def _check_augment(self) -> None:
        if self.config.augment.active and not (self.multilingual and self.input_language == self.output_language):
            raise UserError("`augment` needs system=zeroshot, and a data.route that ends in its first language.")

    def _check_mix(self, plan: Plan, recipes: dict[str, Recipe]) -> None:
        config = self.config
        for name in config.mix.weights:
            check_choice("A key of mix.weights", name, learned_directions(plan))
        for name, corpora in plan.models.items():
            if not list(mixture(corpora, config.data, config.mix)) and not recipes[name].frozen:
                raise UserError(f"mix.weights leaves {name} nothing to train on.")

    def _check_controls(self, plan: Plan, recipes: dict[str, Recipe]) -> None:
        control = self.config.control
        if control.features and recipes[simplifying_hop(plan.hops).model].frozen:
            raise UserError("Control tokens must be learned, but train.steps is 0. Raise it, or set control=none.")
        if set(control.features) - set(control.values) and not self.config.data.dev_sets:
            raise UserError("Control tokens are searched on data.dev_sets. Name one, or set all control.values.")


def learned_directions(plan: Plan) -> list[str]:
    """Return the names of the directions for which the plan has a corpus."""
    return sorted({direction.name for corpora in plan.models.values() for _, direction in corpora})
