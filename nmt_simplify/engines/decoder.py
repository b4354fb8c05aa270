"""Sentences through a model folder of any engine."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from data_prep.controls import SAME, Controls
from data_prep.io.errors import UserError
from data_prep.io.files import read_json
from nmt_simplify.checks.findings import Finding
from nmt_simplify.engines import ctranslate
from nmt_simplify.engines.codec import open_codec
from nmt_simplify.engines.engine import engine_named
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Direction


class Decoded(NamedTuple):
    """A sentence's outputs in the model's order, and what went amiss in making them."""

    outputs: list[str]
    warnings: list[Finding]


class _Part(NamedTuple):
    """A sentence, or a part of a long one, after the search."""

    source: list[str]
    hypotheses: list[list[str]]


def decoder_files(folder: Path) -> list[Path]:
    """Return the files and folders that a model's output depends on."""
    weights = folder / ctranslate.FOLDER
    return [weights if weights.exists() else folder / "model.safetensors", folder / "subwords", folder / "model.json"]


class Decoder:
    """Translates normalised sentences with a trained model, and returns normalised sentences."""

    def __init__(self, folder: Path, settings: DecodeSettings) -> None:
        description = read_json(folder / "model.json")
        self.features: list[str] = description["controls"]
        self._max_input: int = description["max_length"]
        self._settings = settings
        try:
            self._codec = open_codec(folder / "subwords", description["tag_position"])
            self._search = engine_named(description["engine"]).search(folder, description, settings)
        except (RuntimeError, OSError) as error:
            raise UserError(f"Cannot load the model in {folder} ({error}). Copy the whole run folder again.") from error

    def translate(self, sentences: Sequence[str], direction: Direction, controls: Iterable[Controls] = ()) -> list[str]:
        """Return the best output for each sentence."""
        return [decoded.outputs[0] for decoded in self.n_best(sentences, direction, controls, 1)]

    def n_best(
        self, sentences: Sequence[str], direction: Direction, controls: Iterable[Controls], n_best: int
    ) -> list[Decoded]:
        """Return up to `n_best` outputs for each sentence. A feature without a control is asked to stay the same."""
        codec, lines, sources = self._codec, [], []
        for line, (sentence, asked) in enumerate(zip(sentences, chain(controls, repeat({})), strict=False)):
            for chunk in self._chunks(sentence):
                lines.append(line)
                sources.append(codec.source(chunk, direction, {name: asked.get(name, SAME) for name in self.features}))
        forbidden = codec.forbidden(direction, self._settings.target_pieces_only)
        results = self._search(sources, codec.prefix(direction), forbidden, n_best)
        parts: list[list[_Part]] = [[] for _ in sentences]
        for line, source, hypotheses in zip(lines, sources, results, strict=True):
            parts[line].append(_Part(source, hypotheses))
        return list(map(self._decoded, parts))

    def _decoded(self, parts: list[_Part]) -> Decoded:
        codec = self._codec
        finished = [[pieces for pieces in part.hypotheses if pieces[-1:] == [codec.end]] for part in parts]
        usable = [whole or part.hypotheses for whole, part in zip(finished, parts, strict=True)]
        outputs = _joined([list(map(codec.decode, hypotheses)) for hypotheses in usable])
        warnings = []
        if len(parts) > 1:
            message = f"longer than the {self._max_input} pieces that the model learned from, so translated in parts"
            warnings.append(Finding("split", message))
        if any(codec.unknown in part.source for part in parts):
            warnings.append(Finding("unreadable", "has characters that the model cannot read"))
        if not all(finished):
            warnings.append(Finding("cut", f"output cut at decode.max_length ({self._settings.max_length} pieces)"))
        if parts and not outputs[0]:
            warnings.append(Finding("empty", "empty output"))
        return Decoded(outputs, warnings)

    def _chunks(self, text: str) -> Iterator[list[str]]:
        """The text's pieces in runs that the model can take, cut after a sentence if possible, else after a word."""
        if 0 < len(whole := self._codec.encode(text)) <= self._max_input:
            yield whole
            return
        chunk: list[str] = []
        sentence_end = 0
        for word in text.split():
            pieces = self._codec.encode(f" {word}")
            while chunk and len(chunk) + len(pieces) > self._max_input:
                cut = sentence_end or min(len(chunk), self._max_input)
                yield chunk[:cut]
                chunk, sentence_end = chunk[cut:], 0
            chunk += pieces
            if word[-1] in ".!?" and len(chunk) <= self._max_input:
                sentence_end = len(chunk)
        for start in range(0, len(chunk), self._max_input):
            yield chunk[start : start + self._max_input]


def _joined(chunks: list[list[str]]) -> list[str]:
    """The k-th output of a sentence is the k-th of each of its chunks."""
    ranks = range(max(map(len, chunks), default=1))
    texts = (" ".join(chunk[min(rank, len(chunk) - 1)] for chunk in chunks) for rank in ranks)
    return list(dict.fromkeys(" ".join(text.split()) for text in texts))  # byte pieces can spell a line break
