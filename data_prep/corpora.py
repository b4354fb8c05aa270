"""The `data` settings: varieties, the corpora that join them, and where their files are."""

import re
from dataclasses import dataclass, field

from data_prep.io.errors import UserError, check_choice, check_range


@dataclass
class Download:
    """A public file: its place in the data folder, its address and its checksum."""

    path: str  # within the data folder
    url: str
    sha256: str | None = None


@dataclass
class Source:
    """Rows of text: line-aligned files, or the chosen columns of one table or translation memory."""

    files: list[str]
    format: str | None = None  # moses, tsv, csv, xlsx, tmx or medquad; by default from the first file's name
    columns: list[str] = field(default_factory=list)  # header names, numbers from 1, or TMX language codes
    header: bool = False  # needed only with numbered columns
    where: dict[str, str] = field(default_factory=dict)  # column: a regular expression that it must start with
    delimiter: str = ","
    encoding: str = "utf-8"
    terms: bool = False  # a term list, which gives no dev or test pairs
    subtitles: bool = False
    subset: str = ""  # a test set's column that names each row's subset
    label: str = ""  # shown beside a test set's scores


@dataclass
class Corpus:
    """Parallel text that joins two varieties, made of one or more parts."""

    source: str
    target: str
    parts: dict[str, Source]
    select_on: str | None = None  # the variety whose side is compared with the seeds


@dataclass
class DataSettings:
    """The `data` settings: the varieties, the route through them, and all the text that a run reads."""

    varieties: dict[str, str]  # name: language code
    route: list[str]
    corpora: dict[str, Corpus] = field(default_factory=dict)
    test_sets: dict[str, Source] = field(default_factory=dict)
    built_test_sets: dict[str, str] = field(default_factory=dict)  # name: a folder from `nmt-simplify testset`
    dev_sets: dict[str, Source] = field(default_factory=dict)
    exclude: dict[str, Source] = field(default_factory=dict)  # further sentences to keep out of training
    monolingual: dict[str, Source] = field(default_factory=dict)  # variety: running text, for `augment`
    ready_made: dict[str, Source] = field(default_factory=dict)  # pairs from the route's start to its end, likewise
    seeds: Source | None = None
    downloads: dict[str, Download] = field(default_factory=dict)
    synthetic_pairs: int = 8000
    seed: int = 1  # for the sample, the splits and the synthetic corpus

    def __post_init__(self) -> None:
        check_range("data", self, "synthetic_pairs", 100, 40_000)
        check_range("data", self, "seed", 0)
        sets = [*self.test_sets, *self.built_test_sets, *self.dev_sets]
        for name in *self.varieties, *self.corpora, *sets:
            if not re.fullmatch(r"\w+", name):
                raise UserError(f"The name {name!r} in `data` names files: use letters, digits and _ only.")
        if twice := [name for name in sets if sets.count(name) > 1]:
            raise UserError(f"Two of the test and dev sets in `data` are named {twice[0]!r}; rename one.")
        for name, corpus in self.corpora.items():
            check_choice(f"data.corpora.{name}.source", corpus.source, self.varieties)
            check_choice(f"data.corpora.{name}.target", corpus.target, self.varieties)
            if corpus.select_on is not None:
                check_choice(f"data.corpora.{name}.select_on", corpus.select_on, [corpus.source, corpus.target])
                if self.seeds is None:
                    raise UserError(f"data.corpora.{name} is selected from, so data.seeds must name seed sentences.")
        if len(self.route) < 2 or len(set(self.route)) < len(self.route):
            raise UserError("data.route must name two or more varieties, each once.")
        for variety in self.monolingual:
            check_choice("A key of data.monolingual", variety, self.varieties)
        for variety in self.route:
            check_choice("An entry of data.route", variety, self.varieties)

    def corpora_joining(self, one: str, other: str) -> list[str]:
        return [name for name, corpus in self.corpora.items() if {corpus.source, corpus.target} == {one, other}]
