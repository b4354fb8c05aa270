"""Turns a command line's Hydra overrides into the typed settings of one run, or of a sweep."""

import hashlib
import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from hydra import compose, initialize_config_module
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf

from data_prep.io.errors import UserError
from nmt_simplify.settings.conversion import naming_bad_settings, typed
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.table import system_named, system_of

# These say where and how far a run goes, not what comes out of it, so they stay out of its folder's name.
_PLACE_KEYS = ("until", "run_dir", "cache_dir", "workers", "hydra.searchpath")
_OPEN_GROUPS = (
    "data.",
    "lexical.",
    "crossval.metamap.",
    "hops.",
    "steps.",
    "mix.weights.",
    "control.values.",
    "engine.lang",
)
_MAX_SUFFIX = 80


def _by_system(for_each_hop: Any, for_one_multilingual_model: Any, *, _root_: DictConfig) -> Any:
    return for_one_multilingual_model if system_named(_root_.system.name).multilingual else for_each_hop


OmegaConf.register_new_resolver("by_system", _by_system, replace=True)


def load_configs(overrides: Sequence[str], sweep: bool = False, own_folders: bool = False) -> list[Config]:
    """Return one config, or one for each point of a sweep. All are checked here, before any of them runs.

    With several, or with `own_folders`, `run_dir` names the folder that holds the runs' folders.
    """
    values_by_key = dict(_parse(override, sweep) for override in overrides)
    choices = [[f"{key}={value}" for value in values] for key, values in values_by_key.items()]
    jobs = [list(job) for job in product(*choices)]
    return [_load(job, one_of_many=own_folders or len(jobs) > 1) for job in jobs]


def _parse(override: str, sweep: bool) -> tuple[str, list[str]]:
    """The override's key, and each of its values."""
    try:
        parsed = OverridesParser.create().parse_override(override)
    except HydraException as error:
        raise UserError(
            f"Cannot read the override {override}. Write KEY=VALUE. A value with brackets, accents or other "
            "marks needs quotes inside the shell's own, as in \"run_dir='runs/patiënt (v2)'\" or "
            "\"data.seeds.files=['data/patiënt (v2).txt']\"."
        ) from error
    if not parsed.is_sweep_override():
        return parsed.get_key_element(), [parsed.get_value_element_as_str()]
    if not sweep:
        raise UserError(f"{override} has several values. Add -m to run each, or quote it if it is one value.")
    if not parsed.is_discrete_sweep():
        raise UserError(f"{override} has endless values. List them, as in KEY=1,2,3 or KEY=range(1,4).")
    return parsed.get_key_element(), list(parsed.sweep_string_iterator())


def _load(overrides: list[str], one_of_many: bool) -> Config:
    # The YAML leaves a source's optional keys out, so they may be set without Hydra's `+`. The schema catches typos.
    adding = [f"++{override}" if override.startswith(_OPEN_GROUPS) else override for override in overrides]
    with naming_bad_settings(HydraException), initialize_config_module("nmt_simplify.conf", version_base="1.3"):
        composed = compose("config", adding)
        data_setting = system_named(composed.system.name).default_data_setting
        if data_setting and not any(override.startswith("data=") for override in overrides):
            composed = compose("config", [f"data={OmegaConf.select(composed, data_setting)}", *adding])
    config = system_of(typed(Config, composed)).settled_config()
    folder = f"{config.name}-{config.system.name}{_suffix(overrides)}"
    if not config.run_dir:
        config.run_dir = f"runs/{folder}"
    elif one_of_many:
        config.run_dir = f"{config.run_dir}/{folder}"
    return config


def _suffix(overrides: list[str]) -> str:
    unnamed = ("profile", "system", *_PLACE_KEYS)
    exact = "+".join(sorted(override for override in overrides if override.partition("=")[0] not in unnamed))
    readable = re.sub(r"[^\w.=+-]+", "_", exact)[:_MAX_SUFFIX]
    if readable != exact:
        readable += "-" + hashlib.sha256(exact.encode()).hexdigest()[:8]
    return f"-{readable}" if readable else ""
