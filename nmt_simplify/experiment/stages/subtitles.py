"""The stage that cleans subtitles. It comes after selection, as in the thesis."""

from collections import Counter
from pathlib import Path

from data_prep.cleaning import CleanSettings, filter_pairs
from data_prep.corpora import Corpus
from data_prep.io.progress import track
from data_prep.pairs import read_pairs, write_pairs
from data_prep.subtitles import clean_subtitles
from nmt_simplify.experiment.cache import Cache, Counts, Result, funnel
from nmt_simplify.experiment.stages.clean import PAIRS


def subtitles_stage(cache: Cache, name: str, corpus: Corpus, pairs: Result, settings: CleanSettings) -> Result:
    """Strip the markup from the corpus's subtitle parts, and drop credits and misaligned lines."""
    parts = [part for part, source in corpus.parts.items() if source.subtitles]
    if not parts or not settings.subtitles:
        return pairs

    def build(folder: Path) -> Counts:
        dropped: Counter[str] = Counter()
        rows = track(read_pairs(pairs.folder / PAIRS), "cleaning subtitles", pairs.counts["out"])
        spoken = clean_subtitles(rows, parts, settings.max_length_ratio, dropped)
        return funnel(write_pairs(folder / PAIRS, filter_pairs(spoken, settings, dropped)), dropped)

    return cache.stage("subtitles", name, [settings, parts], [pairs.folder / PAIRS], build)
