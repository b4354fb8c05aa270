"""The first stage: finds every file and checks that it can be read, before anything long starts."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from data_prep.built_set import BuiltSet
from data_prep.corpora import DataSettings, Source
from data_prep.downloads import fetch, sha256
from data_prep.errors import UserError, check_choice
from data_prep.files import file_on_disk
from data_prep.progress import track
from data_prep.readers import read_rows
from data_prep.synthetic.generator import write_corpus
from nmt_simplify.pipeline.cache import Cache, Counts, funnel


def paths_of(*sources: Source) -> list[Path]:
    return [Path(file) for source in sources for file in source.files]


def without_paths(source: Source) -> Source:
    """For cache keys, which cover a file's content and not its place."""
    return replace(source, files=[], label="")


def read_test_set(source: Source) -> tuple[list[str], list[list[str]]]:
    """The source sentences, and the references set by set. Rows that are blank throughout are no sentences."""
    rows = []
    for number, row in enumerate(read_rows(source), 1):
        texts = [" ".join(text.split()) for text in row]
        if len(texts) >= 2 and all(texts):
            rows.append(texts)
        elif any(texts):
            raise UserError(
                f"{source.files[0]}, sentence {number}: a test set needs a source and one or more references, "
                "none of them empty. Check the row, and the `files` and `columns` settings."
            )
    sentences, *references = map(list, zip(*rows, strict=True))
    return sentences, references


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
    """Resolves `download:`, `bundled:` and `synthetic:` to paths."""

    def __init__(self, data: DataSettings, cache: Cache) -> None:
        self._data, self._cache = data, cache
        self.checksums: dict[str, str] = {}

    def check(self, needs_seeds: bool) -> DataSettings:
        """The data settings, with a real path for every file."""
        data = self._data
        corpora = {
            name: replace(corpus, parts=self._group(f"corpora.{name}.parts", corpus.parts, width=2))
            for name, corpus in data.corpora.items()
        }
        built = {name: BuiltSet(Path(folder).expanduser()) for name, folder in data.built_test_sets.items()}
        test_sets = data.test_sets | {name: one.test_source() for name, one in built.items()}
        exclude = data.exclude | {f"{name}.originals": Source([str(one.originals)]) for name, one in built.items()}
        located = replace(
            data,
            corpora=corpora,
            built_test_sets={},
            test_sets=self._group("test_sets", test_sets),
            dev_sets=self._group("dev_sets", data.dev_sets),
            exclude=self._group("exclude", exclude),
            seeds=self._source("seeds", data.seeds, 1) if data.seeds and needs_seeds else data.seeds,
        )
        for source in (located.test_sets | located.dev_sets).values():
            read_test_set(source)
        return located

    def _group(self, setting: str, sources: dict[str, Source], width: int | None = None) -> dict[str, Source]:
        return {name: self._source(f"{setting}.{name}", source, width) for name, source in sources.items()}

    def _source(self, setting: str, source: Source, width: int | None) -> Source:
        try:
            located = replace(source, files=[str(self._locate(file)) for file in source.files])
            for name, path in zip(source.files, paths_of(located), strict=True):
                if not file_on_disk(path).is_file():
                    raise UserError(f"There is no file {path}. Check the path.")
                self.checksums[name] = sha256(file_on_disk(path))
            self._cache.stage(
                "sources", setting, [without_paths(source), width], paths_of(located), lambda _: _count(located, width)
            )
        except UserError as error:
            raise UserError(f"data.{setting}: {error}") from error
        return located

    def _locate(self, file: str) -> Path:
        scheme, _, rest = file.partition(":")
        if scheme == "download":
            name, _, member = rest.partition("/")
            check_choice("The download", name, self._data.downloads)
            return fetch(self._data.downloads[name]) / member
        if scheme == "bundled":
            return Path(str(files("data_prep"))) / "bundled" / rest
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
