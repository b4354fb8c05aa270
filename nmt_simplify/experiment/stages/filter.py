"""The stage that drops the training pairs that are no simplification."""

from collections import Counter
from pathlib import Path

from data_prep.io.errors import UserError
from data_prep.mixing import FilterSettings, simplification_pairs
from data_prep.pairs import read_pairs, write_pairs
from nmt_simplify.experiment.cache import Cache, Counts, funnel
from nmt_simplify.experiment.stages.clean import PAIRS


def filter_stage(cache: Cache, corpus: str, pairs: Path, settings: FilterSettings) -> Path:
    """Return a file with the pairs that pass the `filter` settings."""

    def build(folder: Path) -> Counts:
        dropped: Counter[str] = Counter()
        if not (kept := write_pairs(folder / PAIRS, simplification_pairs(read_pairs(pairs), settings, dropped))):
            raise UserError(f"The `filter` settings leave nothing of data.corpora.{corpus}. Loosen them.")
        return funnel(kept, dropped)

    return cache.stage("filter", corpus, settings, [pairs], build).folder / PAIRS
