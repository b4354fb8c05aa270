"""The stages that clean a corpus, and the one that notes its casing before that is lost."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from data_prep.casing import learn_casing
from data_prep.cleaning import CleanSettings, filter_pairs
from data_prep.corpora import Corpus, DataSettings
from data_prep.files import write_json
from data_prep.pairs import Pair, read_pairs, write_pairs
from data_prep.progress import track
from data_prep.readers import read_rows
from data_prep.subtitles import clean_subtitles
from data_prep.text import TextSettings, normalise
from nmt_simplify.pipeline.cache import Cache, Counts, Result, funnel
from nmt_simplify.pipeline.sources import paths_of, without_paths

PAIRS = "pairs.tsv"
_CASING_ROWS = 200_000


def clean_stage(cache: Cache, name: str, data: DataSettings, settings: CleanSettings) -> Result:
    corpus, text = data.corpora[name], settings.text
    source_language, target_language = _languages(corpus, data)

    def normalised() -> Iterator[Pair]:
        for part, source in corpus.parts.items():
            for left, right in track(read_rows(source), f"cleaning {part}"):
                yield Pair(normalise(left, source_language, text), normalise(right, target_language, text), part)

    def build(folder: Path) -> Counts:
        dropped: Counter[str] = Counter()
        return funnel(write_pairs(folder / PAIRS, filter_pairs(normalised(), settings, dropped)), dropped)

    rules = [text, settings.deduplicate, settings.short_characters, settings.max_tokens]
    return cache.stage("clean", name, [rules, _identity(corpus, data)], paths_of(*corpus.parts.values()), build)


def subtitles_stage(cache: Cache, name: str, corpus: Corpus, pairs: Result, settings: CleanSettings) -> Result:
    parts = [part for part, source in corpus.parts.items() if source.subtitles]
    if not parts or not settings.subtitles:
        return pairs

    def build(folder: Path) -> Counts:
        dropped: Counter[str] = Counter()
        rows = track(read_pairs(pairs.folder / PAIRS), "cleaning subtitles", pairs.counts["out"])
        spoken = clean_subtitles(rows, parts, settings.max_length_ratio, dropped)
        return funnel(write_pairs(folder / PAIRS, filter_pairs(spoken, settings, dropped)), dropped)

    return cache.stage("subtitles", name, [settings, parts], [pairs.folder / PAIRS], build)


def casing_stage(cache: Cache, data: DataSettings) -> Path:
    """A file with each language's usual word forms."""
    corpora = data.corpora.values()

    def sentences(language: str) -> Iterator[str]:
        for corpus in corpora:
            sides = [side for side, code in enumerate(_languages(corpus, data)) if code == language]
            for source in corpus.parts.values() if sides else ():
                for row in islice(read_rows(source), _CASING_ROWS):
                    yield from (normalise(row[side], language, TextSettings(False, True)) for side in sides)

    def build(folder: Path) -> Counts:
        usual = {language: learn_casing(track(sentences(language), "casing")) for language in languages}
        write_json(folder / "casing.json", usual)
        return {"out": sum(map(len, usual.values()))}

    languages = sorted(set(data.varieties.values()))
    inputs = [path for corpus in corpora for path in paths_of(*corpus.parts.values())]
    identity = [languages, [_identity(corpus, data) for corpus in corpora]]
    return cache.stage("casing", "words", identity, inputs, build).folder / "casing.json"


def _languages(corpus: Corpus, data: DataSettings) -> tuple[str, str]:
    return data.varieties[corpus.source], data.varieties[corpus.target]


def _identity(corpus: Corpus, data: DataSettings) -> object:
    return [_languages(corpus, data), {part: without_paths(source) for part, source in corpus.parts.items()}]
