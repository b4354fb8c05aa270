"""The stage that notes each word's usual casing, before cleaning loses it."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from data_prep.casing import learn_casing
from data_prep.corpora import DataSettings
from data_prep.io.files import write_json
from data_prep.io.progress import track
from data_prep.readers import read_rows
from data_prep.text import TextSettings, normalise
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.clean import corpus_identity, corpus_languages
from nmt_simplify.experiment.stages.sources import paths_of

_CASING_ROWS = 200_000


def casing_stage(cache: Cache, data: DataSettings) -> Path:
    """Return a file with each language's usual word forms."""
    corpora = data.corpora.values()

    def sentences(language: str) -> Iterator[str]:
        for corpus in corpora:
            sides = [side for side, code in enumerate(corpus_languages(corpus, data)) if code == language]
            for source in corpus.parts.values() if sides else ():
                for row in islice(read_rows(source), _CASING_ROWS):
                    yield from (normalise(row[side], language, TextSettings(False, True)) for side in sides)

    def build(folder: Path) -> Counts:
        usual = {language: learn_casing(track(sentences(language), "casing")) for language in languages}
        write_json(folder / "casing.json", usual)
        return {"out": sum(map(len, usual.values()))}

    languages = sorted(set(data.varieties.values()))
    inputs = [path for corpus in corpora for path in paths_of(*corpus.parts.values())]
    identity = [languages, [corpus_identity(corpus, data) for corpus in corpora]]
    return cache.stage("casing", "words", identity, inputs, build).folder / "casing.json"
