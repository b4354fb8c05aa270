"""Turns the similarities into a selection, and writes it with the reason for each pair."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from data_prep.io.files import write_lines
from data_prep.pairs import Pair
from data_prep.selection.nearest import top_k_mask
from data_prep.selection.search import Shard
from data_prep.selection.settings import SelectSettings


def choose(shards: Sequence[Path], settings: SelectSettings) -> NDArray[np.void]:
    """Return the selected matches, in line order."""
    stored = (Shard(**np.load(path)) for path in shards)
    per_seed = settings.method == "per_seed"
    matches = np.concatenate([shard.top_k(settings.top_k) if per_seed else shard.matches for shard in stored])
    matches = matches[matches["line"].argsort()]
    if settings.method == "global":
        matches = matches[top_k_mask(matches["score"][None], settings.pairs)[0]]
    elif settings.method == "threshold":
        matches = matches[matches["score"] >= settings.threshold]
    return matches


def write_similarities(path: Path, matches: NDArray[np.void], pairs: Iterator[Pair], seeds: Sequence[str]) -> None:
    rows = (
        {
            "line": int(match["line"]) + 1,
            "similarity": round(float(match["score"]), 4),
            "source": pair.source,
            "target": pair.target,
            "nearest_seed": seeds[match["seed"]],
        }
        for match, pair in zip(matches, pairs, strict=True)
    )
    write_lines(path, (json.dumps(row, ensure_ascii=False) for row in rows))
