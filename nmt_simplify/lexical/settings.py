"""The `lexical` settings name the resources, and the `babelfish` settings say how they are used."""

from dataclasses import dataclass, field

from data_prep.corpora import Source
from data_prep.errors import UserError, check_choice, check_range

LANGUAGES = ("en", "nl")
LEXICON_KINDS = ("sheet", "table", "umls", "uts", "chv", "cdisc", "hpo", "vanderbilt", "stetson", "berman", "wikipedia")


@dataclass
class LexiconSource:
    kind: str
    file: str = ""
    encoding: str = "utf-8"
    trust: float | None = None  # how many times likelier a replacement is than the word itself; default by kind


@dataclass
class LexicalSettings:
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


@dataclass(frozen=True)
class Tuned:
    threshold: int
    k: int
    r: float
