"""All the settings of a run. Most groups are defined beside the code that reads them."""

from dataclasses import dataclass, replace
from typing import Any

from data_prep.cleaning import CleanSettings
from data_prep.controls import ControlSettings
from data_prep.corpora import DataSettings
from data_prep.io.errors import UserError, check_choice, check_range
from data_prep.mixing import FilterSettings, MixSettings
from data_prep.selection.settings import SelectSettings
from data_prep.splits import SplitSettings
from data_prep.subwords.vocabulary import SubwordSettings
from nmt_simplify.checks.settings import GuardSettings
from nmt_simplify.engines.settings import DecodeSettings, EngineSettings, ModelSettings, Recipe, TrainSettings
from nmt_simplify.lexical.settings import CrossvalSettings, LexicalSettings, Method
from nmt_simplify.metrics.settings import ScoreSettings
from nmt_simplify.metrics.stemming import snowball_algorithm
from nmt_simplify.resources import BUNDLED_MODELS

STAGES = ("sources", "clean", "select", "split", "subword", "train", "decode", "score")


@dataclass
class SystemSettings:
    """The `system` settings: which system a run makes."""

    name: str
    tag_position: str  # where a zero-shot model is told the target variety
    then: str = ""  # a bundled lexical model that ends the chain

    def __post_init__(self) -> None:
        check_choice("system.tag_position", self.tag_position, ["source", "target", "both"])
        if self.then:
            check_choice("system.then", self.then, BUNDLED_MODELS)


@dataclass
class AugmentSettings:
    """The `augment` settings: the synthetic pairs that a zero-shot model gets within its own language."""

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
        """Whether any pairs go from the route's start to its end, so that the model is no longer zero-shot."""
        return bool(self.backtranslate or self.translate or self.ready_made)

    @property
    def active(self) -> bool:
        return bool(self.denoise) or self.joins_the_goal


@dataclass
class NeuralBaselines(Recipe):
    """The `crossval.neural` settings: the supervised models that Dr. Babel Fish is compared with."""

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
    """The `crossval` settings, together with those of the neural baselines."""

    neural: NeuralBaselines | None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.neural and self.tuning_share > 0.9:
            raise UserError("crossval.tuning_share leaves the neural baselines nothing to train on. Lower it.")


@dataclass
class Config:
    """The settings of one run. Each group checks its own values, and the system checks how they fit together."""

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
    hops: dict[str, Any]  # by direction: its own `model`, `engine` and `train` settings
    steps: dict[str, Any]  # by name: the `kind` and the settings of a step that follows the system's own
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
        for language in self.data.varieties.values():
            snowball_algorithm(language)  # refuses a language that cannot be scored
