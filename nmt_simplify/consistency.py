"""Refuses settings of different groups that cannot work together, before any stage starts."""

from typing import TYPE_CHECKING

from data_prep.errors import UserError, check_choice
from nmt_simplify.systems.plan import BUNDLED_MODELS, simplifying_hop
from nmt_simplify.systems.remedies import mixture

if TYPE_CHECKING:
    from nmt_simplify.config import Config


def check_neural(config: "Config") -> None:
    plan, recipes, data = config.plan(), config.recipes(), config.data
    config.augment.check(config.system, data)
    directions = {direction.name for corpora in plan.models.values() for _, direction in corpora}
    for name in config.hops:
        check_choice("A key of `hops`", name, sorted(directions if config.system.name == "zeroshot" else plan.models))
        if config.system.name == "zeroshot" and not recipes[name].as_it_is:
            raise UserError(f"With system=zeroshot, hops.{name} must be a pretrained teacher, at train.steps=0.")
    for name in config.mix.weights:
        check_choice("A key of mix.weights", name, sorted(directions))
    for name, corpora in plan.models.items():
        if not list(mixture(corpora, data, config.mix)) and not recipes[name].as_it_is:
            raise UserError(f"mix.weights leaves {name} nothing to train on.")
    if config.control.features and recipes[simplifying_hop(plan.hops).model].as_it_is:
        raise UserError("Control tokens must be learned, but train.steps is 0. Raise it, or set control=none.")
    if set(config.control.features) - set(config.control.values) and not data.dev_sets:
        raise UserError("Control tokens are searched on data.dev_sets. Name one, or set all control.values.")
    if config.system.then and BUNDLED_MODELS[config.system.then] != data.varieties[data.route[-1]]:
        raise UserError(f"system.then is {config.system.then}, but the system writes another language.")
