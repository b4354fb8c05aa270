"""Stand-ins for the thesis's downloads: their layouts and line counts, filled with real words in random order."""

import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from wordfreq import get_frequency_dict

from data_prep.corpora import Download
from data_prep.io.progress import track

_BLOCK_LINES = 100_000
_DRAWS = 2**23  # the size of the table that words are drawn from
_SEEDS = 3390


@dataclass(frozen=True)
class Shape:
    """What a corpus is like, as far as the cost of the data stages depends on it."""

    pairs: int
    mean_words: float
    repeated: float  # the share of pairs that repeat another
    flatness: float  # word frequencies are raised to this power; under 1, rare words are more common
    openings: tuple[str, ...]
    endings: tuple[str, ...]


# The thesis keeps 279,097 of EMEA's pairs, and nearly all of Hwang et al.'s. The other figures are assumptions.
EMEA = Shape(1_090_893, 14, 0.74, 0.9, ("",) * 9 + ("• ",), (".", ".", ".", "", " (5 mg/ ml).", " 0,5%"))
WIKIPEDIA = Shape(284_738, 22, 0.005, 0.9, ("",), (" .",) * 5 + (" -LRB- 1987 -RRB- .", " , 's ."))
SUBTITLES = Shape(
    37_200_621, 6.5, 0.2, 1.0, ("",) * 12 + ("- ",) * 3 + ('"', "[MUSIC] "), (".",) * 6 + ("?", "?", "!", "...", ",")
)


class _Language:
    """Draws words as often as wordfreq finds them in real text."""

    def __init__(self, code: str, shape: Shape, generator: np.random.Generator) -> None:
        frequencies = get_frequency_dict(code, "large")
        words, weights = list(frequencies), np.array(list(frequencies.values())) ** shape.flatness
        self._shape, self._generator = shape, generator
        self._draws = np.repeat(np.arange(len(words)), generator.multinomial(_DRAWS, weights / weights.sum()))
        self._first = _encoded(word.capitalize() for word in words)
        self._later = _encoded(f" {word}" for word in words)
        self._later_with_comma = _encoded(f", {word}" for word in words)

    def lines(self, lengths: NDArray[np.int64]) -> list[bytes]:
        """Sentences with these numbers of words."""
        generator, shape = self._generator, self._shape
        ends = (lengths + 2).cumsum()  # a line is its opening, its words and its ending
        starts = ends - lengths - 2
        drawn = self._draws[generator.integers(_DRAWS, size=ends[-1])]
        parts = self._later[drawn]
        commas = generator.integers(len(parts), size=len(parts) // 20)
        parts[commas] = self._later_with_comma[drawn[commas]]
        parts[starts] = generator.choice(_encoded(shape.openings), len(lengths))
        parts[starts + 1] = self._first[drawn[starts + 1]]
        parts[ends - 1] = generator.choice(_encoded(f"{ending}\n" for ending in shape.endings), len(lengths))
        return b"".join(parts.tolist()).splitlines(keepends=True)


def write_stand_ins(downloads: dict[str, Download], folder: Path, scale: float) -> None:
    """Write each download of the `thesis` profile where a run looks for it, with `scale` times its lines."""
    paths = {name: folder / download.path for name, download in downloads.items()}
    for name in "emea", "opensubtitles", "hwang_normal", "van_simple":
        paths[name].parent.mkdir(parents=True, exist_ok=True)
    _write_archive(paths["emea"], "EMEA", EMEA, scale)
    _write_archive(paths["opensubtitles"], "OpenSubtitles", SUBTITLES, scale)
    for side, name in enumerate(["hwang_normal", "hwang_simple"]):
        paths[name].write_bytes(b"".join(_side(WIKIPEDIA, "en", side, scale)))
    generator = np.random.default_rng(0)
    seeds = _Language("en", WIKIPEDIA, generator).lines(_lengths(WIKIPEDIA, _SEEDS, generator))
    paths["van_simple"].write_bytes(b"".join(b"Title\t1\t" + seed.replace(b"\n", b"\r\n") for seed in seeds))


def _write_archive(path: Path, corpus: str, shape: Shape, scale: float) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for side, language in enumerate(["en", "nl"]):
            with archive.open(f"{corpus}.en-nl.{language}", "w", force_zip64=True) as member:
                member.writelines(track(_side(shape, language, side, scale), f"writing {corpus}, {language}"))


def _side(shape: Shape, code: str, side: int, scale: float) -> Iterator[bytes]:
    """One side's text in blocks. The two sides repeat the same pairs, and have lengths that agree roughly."""
    shared, own = np.random.default_rng(shape.pairs), np.random.default_rng([shape.pairs, side + 1])
    language, total = _Language(code, shape, own), round(scale * shape.pairs)
    for start in range(0, total, _BLOCK_LINES):
        size = min(_BLOCK_LINES, total - start)
        distinct = max(1, round(size * (1 - shape.repeated)))
        lengths = (_lengths(shape, distinct, shared) * own.normal(1, 0.12, distinct)).round().astype(np.int64)
        lines = np.array(language.lines(lengths.clip(1)), dtype=object)
        order = np.concatenate([np.arange(distinct), shared.integers(distinct, size=size - distinct)])
        yield b"".join(lines[shared.permutation(order)].tolist())


def _lengths(shape: Shape, count: int, generator: np.random.Generator) -> NDArray[np.int64]:
    """Log-normal numbers of words, as sentences have."""
    spread = 0.6
    return generator.lognormal(np.log(shape.mean_words) - spread**2 / 2, spread, count).round().astype(np.int64).clip(1)


def _encoded(texts: Iterable[str]) -> NDArray[np.object_]:
    return np.array([text.encode() for text in texts], dtype=object)
