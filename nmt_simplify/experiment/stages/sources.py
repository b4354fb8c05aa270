"""The first stage: finds every file and checks that it can be read, before anything long starts."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from data_prep.built_set import BuiltSet
from data_prep.corpora import DataSettings, Source
from data_prep.downloads import fetch
from data_prep.io.checksums import sha256
from data_prep.io.errors import UserError, check_choice, naming
from data_prep.io.files import check_size, file_on_disk
from data_prep.io.limits import check_sentence_length
from data_prep.io.progress import track
from data_prep.readers import read_rows
from data_prep.synthetic.generator import write_corpus
from nmt_simplify.experiment.cache import Cache, Counts, funnel
from nmt_simplify.resources import BUNDLED
from nmt_simplify.settings.schema import AugmentSettings

# The source sentences, and the references set by set.
TestSet = tuple[list[str], list[list[str]]]


def paths_of(*sources: Source) -> list[Path]:
    return [Path(file) for source in sources for file in source.files]


def without_paths(source: Source) -> Source:
    """Return the source as a cache key has it. A key covers a file's content, and not its place."""
    return replace(source, files=[], label="")


def read_test_set(source: Source) -> TestSet:
    """Read a test set. Rows that are blank throughout are no sentences."""
    check_size(*paths_of(source))
    rows = []
    for number, row in enumerate(read_rows(source), 1):
        texts = [" ".join(text.split()) for text in row]
        check_sentence_length(max(texts, key=len), f"{source.files[0]}, sentence {number}")
        if len(texts) >= 2 and all(texts):
            rows.append(texts)
        elif any(texts):
            raise UserError(
                f"{source.files[0]}, sentence {number}: a test set needs a source and one or more references, "
                "none of them empty. Check the row, and the `files` and `columns` settings."
            )
    sentences, *references = map(list, zip(*rows, strict=True))
    return sentences, references


def read_subsets(source: Source) -> list[str]:
    """Return the subset of each sentence of a test set."""
    rows = read_rows(replace(source, columns=[*source.columns, source.subset]))
    return [subset.strip() for *texts, subset in rows if any(text.strip() for text in texts)]


def _count(source: Source, width: int | None) -> Counts:
    """Read to the end, so that a bad byte or a missing line shows now."""
    dropped: Counter[str] = Counter()
    rows, has_text = 0, False
    for row in track(read_rows(source, dropped), f"checking {Path(source.files[0]).name}"):
        if width is not None and len(row) != width:
            raise UserError(
                f"A row must have {width} text(s), but {source.files[0]} gives {len(row)}. "
                "Check the `files`, `format` and `columns` settings."
            )
        rows, has_text = rows + 1, has_text or any(text.strip() for text in row)
    if not has_text:
        raise UserError(f"{source.files[0]} has no text. Check the file, and the `where` setting.")
    return funnel(rows, dropped)


class Sources:
    """Finds and checks a run's files, and resolves `download:`, `bundled:`, `package:` and `synthetic:` to paths."""

    def __init__(self, data: DataSettings, cache: Cache) -> None:
        self._data, self._cache = data, cache
        self.checksums: dict[str, str] = {}

    def check(self, needs_seeds: bool) -> DataSettings:
        """Check every file of the data settings, and return the settings with a real path for every file."""
        data = self._data
        corpora = {
            name: replace(corpus, parts=self.group(f"data.corpora.{name}.parts", corpus.parts, width=2))
            for name, corpus in data.corpora.items()
        }
        built = {name: BuiltSet(Path(folder).expanduser()) for name, folder in data.built_test_sets.items()}
        test_sets = data.test_sets | {name: one.test_source() for name, one in built.items()}
        exclude = data.exclude | {f"{name}.originals": Source([str(one.originals)]) for name, one in built.items()}
        located = replace(
            data,
            corpora=corpora,
            built_test_sets={},
            test_sets=self.group("data.test_sets", test_sets),
            dev_sets=self.group("data.dev_sets", data.dev_sets),
            exclude=self.group("data.exclude", exclude),
            seeds=self._source("data.seeds", data.seeds, 1) if data.seeds and needs_seeds else data.seeds,
        )
        check_size(*paths_of(*located.exclude.values(), *([located.seeds] if located.seeds and needs_seeds else [])))
        for source in (located.test_sets | located.dev_sets).values():
            read_test_set(source)
            if source.subset:
                read_subsets(source)
        return located

    def for_augmenting(self, data: DataSettings, augment: AugmentSettings) -> DataSettings:
        """Adds the text that only `augment` reads."""
        monolingual = data.monolingual if augment.denoise or augment.backtranslate else {}
        return replace(
            data,
            monolingual=self.group("data.monolingual", monolingual, width=1),
            ready_made=self.group("data.ready_made", data.ready_made if augment.ready_made else {}, width=2),
        )

    def group(self, setting: str, sources: dict[str, Source], width: int | None = None) -> dict[str, Source]:
        """Check that each source reads to its end, with `width` texts a row, and return them with real paths."""
        return {name: self._source(f"{setting}.{name}", source, width) for name, source in sources.items()}

    def file(self, setting: str, name: str, or_folder: bool = False) -> Path:
        """Return the real path of one file that a setting names, and note its checksum."""
        with naming(setting):
            path = self._locate(name)
            if or_folder and path.is_dir():
                self.checksums |= {f"{name}/{one.name}": sha256(one) for one in sorted(path.iterdir()) if one.is_file()}
            elif file_on_disk(path).is_file():
                self.checksums[name] = sha256(file_on_disk(path))
            else:
                raise UserError(f"There is no file {path}. Check the path.")
        return path

    def _source(self, setting: str, source: Source, width: int | None) -> Source:
        located = replace(source, files=[str(self.file(setting, name)) for name in source.files])
        identity, subject = [without_paths(source), width], setting.removeprefix("data.")
        with naming(setting):
            self._cache.stage("sources", subject, identity, paths_of(located), lambda _: _count(located, width))
        return located

    def _locate(self, file: str) -> Path:
        scheme, _, rest = file.partition(":")
        if scheme == "download":
            name, _, member = rest.partition("/")
            check_choice("The download", name, self._data.downloads)
            return fetch(self._data.downloads[name]) / member
        if scheme == "bundled":
            return BUNDLED / rest
        if scheme == "package":
            name, _, member = rest.partition("/")
            # Found, not imported. A dotted name would import its parent.
            if not (name.isidentifier() and (package := find_spec(name)) and package.origin):
                raise UserError(f"The package {name!r} is not installed. Install it, or name a file.")
            return Path(package.origin).parent / member
        if scheme == "synthetic":
            return self._synthetic_corpus / rest
        return Path(file).expanduser()

    @cached_property
    def _synthetic_corpus(self) -> Path:
        seed, pairs = self._data.seed, self._data.synthetic_pairs

        def build(folder: Path) -> Counts:
            write_corpus(folder, seed, pairs)
            return {"out": pairs}

        grammar = sorted(Path(str(files("data_prep.synthetic"))).glob("*.yaml"))
        return self._cache.stage("synthesise", "corpus", [seed, pairs], grammar, build).folder
