"""The one table of the systems that the `system` setting can name."""

from data_prep.io.errors import check_choice
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.custom import Custom
from nmt_simplify.systems.lexical import Lexical
from nmt_simplify.systems.pivot import Pivot
from nmt_simplify.systems.system import System
from nmt_simplify.systems.zeroshot import ZeroShot

SYSTEMS: dict[str, type[System]] = {"pivot": Pivot, "zeroshot": ZeroShot, "lexical": Lexical, "custom": Custom}


def system_named(name: str) -> type[System]:
    """Return the recipe with this name."""
    check_choice("system.name", name, SYSTEMS)
    return SYSTEMS[name]


def system_of(config: Config) -> System:
    """Return the system that a run's settings describe."""
    return system_named(config.system.name)(config)
