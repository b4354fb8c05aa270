"""The corpus that is selected from, and how its sampled sentences are read."""

from collections.abc import Iterator, Mapping
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from data_prep.io.progress import track
from data_prep.pairs import Pair

Lines = NDArray[np.int64]

_BLOCK_BYTES = 2**24


class Pool(NamedTuple):
    """One side of a file of pairs. The cleaning stage wrote it, so its lines are known to be sound."""

    path: Path
    size: int
    side: int

    def deal(self, shards: Mapping[Path, Lines]) -> None:
        """Write the sentences on each shard's lines to its file, in one reading of the corpus."""
        for path in shards:
            path.write_bytes(b"")
        start = 0
        for rows in track(_blocks(self.path), "sampling"):
            for path, lines in shards.items():
                first, end = lines.searchsorted([start, start + len(rows)])
                sentences = [rows[line].split(b"\t")[self.side] for line in (lines[first:end] - start).tolist()]
                with path.open("ab") as shard:
                    shard.write(b"\n".join([*sentences, b""]))
            start += len(rows)


def sample_lines(corpus_size: int, sample: int, seed: int) -> Lines:
    return np.random.default_rng(seed).permutation(corpus_size)[:sample]


def pairs_at(corpus: Path, lines: Lines) -> Iterator[Pair]:
    """Yield the pairs on these lines, in the order of the file. No other line is decoded."""
    wanted = np.zeros(lines.max(initial=-1) + 1, dtype=np.bool_)
    wanted[lines] = True
    with corpus.open("rb") as rows:
        for row in compress(rows, wanted.tobytes()):
            yield Pair(*row.decode().removesuffix("\n").split("\t"))


def _blocks(path: Path) -> Iterator[list[bytes]]:
    with path.open("rb") as stream:
        while rows := stream.readlines(_BLOCK_BYTES):
            yield rows
