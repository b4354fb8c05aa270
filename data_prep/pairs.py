"""Sentence pairs, as the stages hand them on: source, target and the name of their part, between tabs."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from data_prep.io.files import read_lines, write_lines


class Pair(NamedTuple):
    """A sentence and its counterpart, with the name of the corpus part that they came from."""

    source: str
    target: str
    part: str


def read_pairs(path: Path) -> Iterator[Pair]:
    return (Pair(*line.split("\t")) for line in read_lines(path))


def write_pairs(path: Path, pairs: Iterable[Pair]) -> int:
    # Normalised text holds no tab or line break, so nothing needs quoting.
    return write_lines(path, map("\t".join, pairs))
