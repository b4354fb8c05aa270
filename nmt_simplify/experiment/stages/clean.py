"""The stage that cleans a corpus."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from data_prep.cleaning import CleanSettings, filter_pairs
from data_prep.corpora import Corpus, DataSettings
from data_prep.io.progress import track
from data_prep.pairs import Pair, write_pairs
from data_prep.readers import read_rows
from data_prep.text import normalise
from nmt_simplify.experiment.cache import Cache, Counts, Result, funnel
from nmt_simplify.experiment.stages.sources import paths_of, without_paths

PAIRS = "pairs.tsv"


def clean_stage(cache: Cache, name: str, data: DataSettings, settings: CleanSettings) -> Result:
    """Normalise the corpus's pairs, and drop those that are empty, repeated, too short or too long."""
    corpus, text = data.corpora[name], settings.text
    source_language, target_language = corpus_languages(corpus, data)

    def normalised() -> Iterator[Pair]:
        for part, source in corpus.parts.items():
            for left, right in track(read_rows(source), f"cleaning {part}"):
                yield Pair(normalise(left, source_language, text), normalise(right, target_language, text), part)

    def build(folder: Path) -> Counts:
        dropped: Counter[str] = Counter()
        return funnel(write_pairs(folder / PAIRS, filter_pairs(normalised(), settings, dropped)), dropped)

    rules = [text, settings.deduplicate, settings.short_characters, settings.max_tokens]
    return cache.stage("clean", name, [rules, corpus_identity(corpus, data)], paths_of(*corpus.parts.values()), build)


def corpus_languages(corpus: Corpus, data: DataSettings) -> tuple[str, str]:
    """Return the languages of the corpus's source and target."""
    return data.varieties[corpus.source], data.varieties[corpus.target]


def corpus_identity(corpus: Corpus, data: DataSettings) -> object:
    """Return how the corpus is read, for a cache key."""
    return [corpus_languages(corpus, data), {part: without_paths(source) for part, source in corpus.parts.items()}]
