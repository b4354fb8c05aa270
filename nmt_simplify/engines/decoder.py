"""Sentences through a model folder of any engine."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path

from data_prep.controls import SAME, Controls
from data_prep.errors import UserError
from data_prep.files import read_json
from data_prep.subwords.vocabulary import Vocabulary
from nmt_simplify.engines import ctranslate
from nmt_simplify.engines.codec import open_codec
from nmt_simplify.engines.opennmt.search import OpenNmtSearch
from nmt_simplify.engines.settings import DecodeSettings, ModelSettings
from nmt_simplify.engines.task import Direction

log = logging.getLogger(__name__)

# The sources, the pieces to start from, the pieces never to write, and how many outputs each source gets.
# An output that was not cut ends in the codec's `end`.
Search = Callable[[Sequence[list[str]], list[str], Sequence[str], int], list[list[list[str]]]]


def decoder_files(folder: Path) -> list[Path]:
    """What a model's output depends on."""
    weights = folder / ctranslate.FOLDER
    return [weights if weights.exists() else folder / "model.safetensors", folder / "subwords", folder / "model.json"]


class Decoder:
    """Normalised sentences in, as many normalised sentences out."""

    def __init__(self, folder: Path, settings: DecodeSettings, warn: bool = True) -> None:
        description = read_json(folder / "model.json")
        self.features: list[str] = description["controls"]
        self._max_input: int = description["max_length"]
        self._settings, self._warns = settings, warn
        self._search: Search
        try:
            self._codec = open_codec(folder / "subwords", description["tag_position"])
            if width := description.get("embedding_width"):
                model, vocabulary = ModelSettings(**description["model"]), Vocabulary(folder / "subwords")
                self._search = OpenNmtSearch(folder, model, width, vocabulary, settings)
            else:
                self._search = ctranslate.CTranslate2Search(folder, settings)
        except (RuntimeError, OSError) as error:
            raise UserError(f"Cannot load the model in {folder} ({error}). Copy the whole run folder again.") from error

    def translate(self, sentences: Sequence[str], direction: Direction, controls: Iterable[Controls] = ()) -> list[str]:
        return [outputs[0] for outputs in self.candidates(sentences, direction, controls, 1)]

    def candidates(
        self,
        sentences: Sequence[str],
        direction: Direction,
        controls: Iterable[Controls],
        best: int,
        line_numbers: Sequence[int] = (),
    ) -> list[list[str]]:
        """Each sentence's best outputs, in the model's order. A feature without a control is asked to stay the same."""
        codec, lines, sources = self._codec, [], []
        for line, (sentence, asked) in enumerate(zip(sentences, chain(controls, repeat({})), strict=False)):
            for chunk in self._chunks(sentence):
                lines.append(line)
                sources.append(codec.source(chunk, direction, {name: asked.get(name, SAME) for name in self.features}))
        forbidden = codec.forbidden(direction, self._settings.target_pieces_only)
        results = self._search(sources, codec.prefix(direction), forbidden, best)
        parts: list[list[list[str]]] = [[] for _ in sentences]
        unfinished: list[int] = []
        for line, found in zip(lines, results, strict=True):
            whole = [pieces for pieces in found if pieces[-1:] == [codec.end]]
            parts[line].append(list(map(codec.decode, whole or found)))
            unfinished += [line] * (not whole)
        outputs = list(map(_joined, parts))

        limit = self._settings.max_length
        problems: dict[str, Iterable[int]] = {
            f"longer than the {self._max_input} pieces that the model learned from, so translated in parts": (
                line for line, chunks in enumerate(parts) if len(chunks) > 1
            ),
            "has characters that the model cannot read": (
                line for line, source in zip(lines, sources, strict=True) if codec.unknown in source
            ),
            f"output cut at decode.max_length ({limit} pieces)": unfinished,
            "empty output": (line for line, texts in enumerate(outputs) if parts[line] and not texts[0]),
        }
        for problem, where in problems.items() if self._warns else ():
            if numbers := dict.fromkeys(str(line_numbers[line] if line_numbers else line + 1) for line in where):
                log.warning("%s, line %s: %s.", direction.name, ", ".join(numbers), problem)
        return outputs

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
