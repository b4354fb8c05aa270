"""Turns Hydra overrides into typed settings. Hydra and OmegaConf stop here."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar, cast

from hydra import compose, initialize_config_module
from hydra._internal.core_plugins.basic_sweeper import BasicSweeper
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from data_prep.cleaning import CleanSettings
from data_prep.controls import ControlSettings
from data_prep.corpora import DataSettings
from data_prep.errors import UserError, check_choice, check_range, naming
from data_prep.mixing import FilterSettings, MixSettings
from data_prep.selection.settings import SelectSettings
from data_prep.splits import SplitSettings
from data_prep.subwords.vocabulary import SubwordSettings
from nmt_simplify.consistency import check_neural
from nmt_simplify.engines.settings import DecodeSettings, EngineSettings, ModelSettings, Recipe, TrainSettings
from nmt_simplify.lexical.settings import CrossvalSettings, LexicalSettings, Method, check_data
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.metrics.stemming import snowball_algorithm
from nmt_simplify.systems.guard import GuardSettings
from nmt_simplify.systems.plan import Plan, SystemSettings, plan_system
from nmt_simplify.systems.remedies import AugmentSettings

T = TypeVar("T")
STAGES = ("sources", "clean", "select", "split", "subword", "train", "decode", "score")
# These say where and how far a run goes, not what comes out of it.
PLACE_KEYS = ("until", "run_dir", "cache_dir", "workers")
_NEURAL_KEYS = ("needs_gpu", "clean", "select", "split", "subword", "model", "engine", "train", "decode")
_REMEDY_KEYS = ("hops", "mix", "filter", "augment", "control")
_LEXICAL_KEYS = ("lexical", "babelfish", "crossval")
_OPEN_GROUPS = ("data.", "lexical.", "crossval.metamap.", "hops.", "mix.weights.", "control.values.", "engine.lang")
_NOT_ZERO_SHOT = "A run that trains on synthetic simplification pairs is no longer zero-shot."
_MAX_SUFFIX = 80


@dataclass
class NeuralBaselines(Recipe):
    kinds: list[str]
    seeds: int
    subword: SubwordSettings
    decode: DecodeSettings

    def __post_init__(self) -> None:
        check_range("crossval.neural", self, "seeds", 1)
        for kind in self.kinds:
            Recipe(replace(self.model, kind=kind), self.train, self.engine)


@dataclass
class Crossval(CrossvalSettings):
    neural: NeuralBaselines | None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.neural and self.tuning_share > 0.9:
            raise UserError("crossval.tuning_share leaves the neural baselines nothing to train on. Lower it.")


@dataclass
class Config:
    name: str
    note: str
    needs_gpu: bool
    seed: int
    until: str
    run_dir: str
    cache_dir: str
    workers: int
    system: SystemSettings
    data: DataSettings
    clean: CleanSettings
    select: SelectSettings
    split: SplitSettings
    subword: SubwordSettings
    model: ModelSettings
    engine: EngineSettings
    train: TrainSettings
    hops: dict[str, Any]  # direction: its own `model`, `engine` and `train` settings
    mix: MixSettings
    filter: FilterSettings
    augment: AugmentSettings
    control: ControlSettings
    decode: DecodeSettings
    guard: GuardSettings
    lexical: LexicalSettings
    babelfish: Method
    crossval: Crossval
    score: ScoreSettings

    def __post_init__(self) -> None:
        check_choice("until", self.until, STAGES)
        if self.workers < 1:
            raise UserError(f"workers is {self.workers}; it must be 1 or more.")
        if self.system.name == "lexical":
            self.data = replace(self.data, corpora={}, seeds=None, exclude={})
            self.note = self.lexical.note
            if self.system.then:
                raise UserError("system.then is for neural systems. Add a second lexicon with lexical.stack instead.")
            check_data(self.data, self.lexical, self.babelfish, self.crossval)
        else:
            check_neural(self)
            if self.augment.joins_the_goal and _NOT_ZERO_SHOT not in self.note:
                self.note = f"{self.note} {_NOT_ZERO_SHOT}".strip()
        for language in self.data.varieties.values():
            snowball_algorithm(language)  # refuses a language that cannot be scored

    @property
    def zero_shot(self) -> bool:
        return self.system.name == "zeroshot" and not self.augment.joins_the_goal

    def plan(self) -> Plan:
        return plan_system(self.system, self.data, [name for name in self.hops if self._recipe(name).as_it_is])

    def recipes(self) -> dict[str, Recipe]:
        """Of each model, and of each teacher of `augment`."""
        return {name: self._recipe(name) for name in (*self.plan().models, *self.hops)}

    def _recipe(self, name: str) -> Recipe:
        if name not in self.hops:
            return Recipe(self.model, self.train, self.engine)
        shared = {"model": asdict(self.model), "train": asdict(self.train), "engine": asdict(self.engine)}
        with naming(f"hops.{name}"):
            if not isinstance(self.hops[name], dict):
                raise UserError("It must hold `model`, `engine` or `train` settings.")
            return typed(Recipe, shared, self.hops[name])

    def in_effect(self) -> dict[str, Any]:
        """The settings that decide what comes out of this system's run."""
        unused = (*PLACE_KEYS, *(_NEURAL_KEYS + _REMEDY_KEYS if self.system.name == "lexical" else _LEXICAL_KEYS))
        return {key: value for key, value in asdict(self).items() if key not in unused}


def _by_system(pivot: Any, zeroshot: Any, *, _root_: DictConfig) -> Any:
    return zeroshot if _root_.system.name == "zeroshot" else pivot


OmegaConf.register_new_resolver("by_system", _by_system, replace=True)


def load_configs(overrides: Sequence[str], sweep: bool = False, own_folders: bool = False) -> list[Config]:
    """One config, or one for each point of a sweep. All are checked here, before any of them runs.

    With several, or with `own_folders`, `run_dir` names the folder that holds the runs' folders.
    """
    parser = OverridesParser.create()
    parsed = []
    for override in overrides:
        try:
            parsed.append(parser.parse_override(override))
        except HydraException as error:
            raise UserError(
                f"Cannot read the override {override}. Write KEY=VALUE. A value with brackets, accents or other "
                "marks needs quotes inside the shell's own, as in \"run_dir='runs/patiënt (v2)'\" or "
                "\"data.seeds.files=['data/patiënt (v2).txt']\"."
            ) from error
        if parsed[-1].is_sweep_override() and not sweep:
            raise UserError(f"{override} has several values. Add -m to run each, or quote it if it is one value.")
    jobs = [list(job) for job in BasicSweeper.split_arguments(parsed, None)[0]]
    return [_load(job, one_of_many=own_folders or len(jobs) > 1) for job in jobs]


@contextmanager
def naming_bad_settings() -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException, YAMLError) as error:
        cause = "".join(f"{part}\n" for part in (error, error.__cause__) if part).partition("Config search path")[0]
        lines = [line.strip() for line in cause.splitlines() if not re.search(r"_type=|^To append|^\s*$", line)]
        raise UserError(f"Bad setting: {' '.join(lines)} (docs/configuration.md lists the settings.)") from error


def parse_mapping(text: str) -> DictConfig:
    try:
        parsed = OmegaConf.create(text)
    except YAMLError as error:
        raise UserError(f"It is not YAML ({' '.join(str(error).split())}).") from error
    except (AssertionError, OmegaConfBaseException):
        parsed = None
    if not isinstance(parsed, DictConfig):
        raise UserError("It must be a mapping of names to values.")
    return parsed


def typed(kind: type[T], *layers: dict[str, Any] | DictConfig) -> T:
    """Each layer's values replace those of the one before."""
    with naming_bad_settings():
        return cast(T, OmegaConf.to_object(OmegaConf.merge(kind, *layers)))


def _load(overrides: list[str], one_of_many: bool) -> Config:
    # The YAML leaves a source's optional keys out, so they may be set without Hydra's `+`. The schema catches typos.
    adding = [f"++{override}" if override.startswith(_OPEN_GROUPS) else override for override in overrides]
    with naming_bad_settings(), initialize_config_module("nmt_simplify.conf", version_base="1.3"):
        composed = compose("config", adding)
        if composed.system.name == "lexical" and not any(one.startswith("data=") for one in overrides):
            composed = compose("config", [f"data={composed.lexical.data}", *adding])
        config = cast(Config, OmegaConf.to_object(OmegaConf.merge(Config, composed)))
    folder = f"{config.name}-{config.system.name}{_suffix(overrides)}"
    if not config.run_dir:
        config.run_dir = f"runs/{folder}"
    elif one_of_many:
        config.run_dir = f"{config.run_dir}/{folder}"
    return config


def _suffix(overrides: list[str]) -> str:
    unnamed = ("profile", "system", "hydra.searchpath", *PLACE_KEYS)
    exact = "+".join(sorted(override for override in overrides if override.partition("=")[0] not in unnamed))
    readable = re.sub(r"[^\w.=+-]+", "_", exact)[:_MAX_SUFFIX]
    if readable != exact:
        readable += "-" + hashlib.sha256(exact.encode()).hexdigest()[:8]
    return f"-{readable}" if readable else ""
