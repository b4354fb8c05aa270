"""The `lexical` settings name the resources, and the `babelfish` settings say how they are used."""

from dataclasses import dataclass, field

from data_prep.corpora import DataSettings, Source
from data_prep.io.errors import UserError, check_choice, check_range
from nmt_simplify.lexical.lexicons.lexicon import CURATED, INVENTORIES

LANGUAGES = ("en", "nl")
LEXICON_KINDS = (*CURATED, "umls", "uts", "chv", "cdisc", "hpo", *INVENTORIES)


@dataclass
class LexiconSource:
    """Where one lexicon is, and in which format."""

    kind: str
    file: str = ""
    encoding: str = "utf-8"
    trust: float | None = None  # how many times likelier a replacement is than the word itself; default by kind


@dataclass
class LexicalSettings:
    """The `lexical` settings: the language, the corpus and the lexicons."""

    lang: str
    data: str  # the `data` option with its test and dev sets, unless `data=` is given
    note: str
    corpus: dict[str, Source]
    drugs: str
    lexicons: dict[str, LexiconSource]  # all that can be asked
    stack: list[str]  # those that are, in order
    arpa: str | None = None  # a ready language model
    write_arpa: bool = False
    tune_on: str | None = None  # one of data.dev_sets; by default the first

    def __post_init__(self) -> None:
        check_choice("lexical.lang", self.lang, LANGUAGES)
        if not self.stack:
            raise UserError("lexical.stack is empty. Name one or more of lexical.lexicons.")
        for name in self.stack:
            check_choice("An entry of lexical.stack", name, self.lexicons)
            source = self.lexicons[name]
            check_choice(f"lexical.lexicons.{name}.kind", source.kind, LEXICON_KINDS)
            check_range(f"lexical.lexicons.{name}", source, "trust", 1e-9)
            if not source.file and source.kind != "uts":
                raise UserError(f"lexical.stack has {name}, so set lexical.lexicons.{name}.file to your file.")


@dataclass
class Grid:
    """The values that tuning tries. Of equally good ones, the first wins."""

    threshold: list[int] = field(default_factory=list)
    k: list[int] = field(default_factory=list)
    r: list[float] = field(default_factory=list)


@dataclass
class Method:
    """The `babelfish` settings: the paper's parameters, and a switch for each extension."""

    threshold: int | None  # None is tuned, as are k and r
    k: int | None
    r: float | None
    grid: Grid
    order: int
    beam_size: int
    phrases: bool
    shorthand: bool
    priors: bool
    word_classes: bool
    length_correction: float
    simpler_only: bool
    agreement: bool
    margin: float

    def __post_init__(self) -> None:
        check_range("babelfish", self, "threshold", 0)
        check_range("babelfish", self, "k r beam_size margin", 1)
        check_range("babelfish", self, "order", 1, 10)
        check_range("babelfish", self, "length_correction", 0, 1)
        for name, values in vars(self.grid).items():
            if min(values, default=-1) < (least := int(name != "threshold")):
                raise UserError(f"babelfish.grid.{name} needs one or more values, each {least} or more.")

    @property
    def fixed(self) -> "Tuned | None":
        """The setting, if nothing is left to tune."""
        return Tuned(self.threshold, self.k, self.r) if self.threshold is not None and self.k and self.r else None


@dataclass
class CrossvalSettings:
    """The `crossval` settings: how a test set is cut into folds."""

    folds: int
    tuning_share: float
    metamap: dict[str, str]  # by test set: MetaMap's JSON output for its sources

    def __post_init__(self) -> None:
        if self.folds < 0 or self.folds == 1:
            raise UserError(f"crossval.folds is {self.folds}; it must be 2 or more, or 0 for no cross-validation.")
        check_range("crossval", self, "tuning_share", 0.01, 1)


@dataclass(frozen=True)
class Tuned:
    """The three parameters that tuning chooses."""

    threshold: int
    k: int
    r: float


def check_data(data: DataSettings, lexical: LexicalSettings, method: Method, crossval: CrossvalSettings) -> None:
    for variety in data.route[0], data.route[-1]:
        if data.varieties[variety] != lexical.lang:
            raise UserError(
                f"lexical.lang is {lexical.lang}, but the data's {variety} is {data.varieties[variety]}. "
                "Choose another `lexical=` or `data=`."
            )
    if lexical.tune_on:
        check_choice("lexical.tune_on", lexical.tune_on, data.dev_sets)
    elif not data.dev_sets and not method.fixed:
        raise UserError("Tuning needs one of data.dev_sets. Add one, or set babelfish.threshold, k and r.")
    for name in crossval.metamap:
        check_choice("A key of crossval.metamap", name, [*data.test_sets, *data.built_test_sets])
