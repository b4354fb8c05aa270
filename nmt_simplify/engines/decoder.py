"""Sentences through a model folder of any engine."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import read_json
from data_prep.subwords.vocabulary import END, PAD, START, UNKNOWN, Vocabulary
from nmt_simplify.engines import ctranslate
from nmt_simplify.engines.opennmt.search import OpenNmtSearch
from nmt_simplify.engines.settings import DecodeSettings, ModelSettings
from nmt_simplify.engines.task import Direction, frame

log = logging.getLogger(__name__)

# The sources, the piece to start from and the pieces never to write. An output that was not cut ends in END.
Search = Callable[[Sequence[list[str]], str, Sequence[str]], list[list[str]]]


def decoder_files(folder: Path) -> list[Path]:
    """What a model's output depends on."""
    weights = folder / ctranslate.FOLDER
    return [weights if weights.exists() else folder / "model.safetensors", folder / "subwords", folder / "model.json"]


class Decoder:
    """Normalised sentences in, as many normalised sentences out."""

    def __init__(self, folder: Path, settings: DecodeSettings, warn: bool = True) -> None:
        description = read_json(folder / "model.json")
        self._tag_position: str | None = description["tag_position"]
        self._max_input: int = description["max_length"]
        self._settings, self._warns = settings, warn
        model = ModelSettings(**description["model"])
        try:
            self._vocabulary = Vocabulary(folder / "subwords")
            self._search: Search = (
                OpenNmtSearch(folder, model, description["embedding_width"], self._vocabulary, settings)
                if model.recurrent
                else ctranslate.CTranslate2Search(folder, settings)
            )
        except (RuntimeError, OSError) as error:
            raise UserError(f"Cannot load the model in {folder} ({error}). Copy the whole run folder again.") from error

    def translate(self, sentences: Sequence[str], direction: Direction) -> list[str]:
        chunks = [(line, chunk) for line, sentence in enumerate(sentences) for chunk in self._chunks(sentence)]
        sources = [frame(chunk, direction, self._tag_position)[0] for _, chunk in chunks]
        _, start = frame([], direction, self._tag_position)
        results = self._search(sources, start, self._forbidden(direction))
        outputs: list[list[str]] = [[] for _ in sentences]
        unfinished = set()
        for (line, _), pieces in zip(chunks, results, strict=True):
            if pieces[-1:] != [END]:
                unfinished.add(line)
            outputs[line].append(self._vocabulary.decode([piece for piece in pieces if piece != END]))
        self._warn(
            direction,
            (line for line, parts in enumerate(outputs) if len(parts) > 1),
            f"longer than the {self._max_input} pieces that the model learned from, so translated in parts",
        )
        self._warn(direction, unfinished, f"output cut at decode.max_length ({self._settings.max_length} pieces)")
        # Byte pieces can spell a line break.
        texts = [" ".join(" ".join(parts).split()) for parts in outputs]
        self._warn(direction, (line for line, text in enumerate(texts) if outputs[line] and not text), "empty output")
        return texts

    def _forbidden(self, direction: Direction) -> list[str]:
        vocabulary = self._vocabulary
        if self._settings.target_pieces_only and direction.tag in vocabulary.tags:
            # A zero-shot model drifts into the language that it has always been asked for after this source.
            allowed = {END, *vocabulary.tags[direction.tag]}
            return [piece for piece in vocabulary.pieces if piece not in allowed]
        return [PAD, UNKNOWN, START, *vocabulary.tags]

    def _chunks(self, text: str) -> Iterator[list[str]]:
        """The text's pieces in runs that the model can take, cut after a sentence if possible, else after a word."""
        chunk: list[str] = []
        sentence_end = 0
        for word in text.split():
            pieces = self._vocabulary.encode(word)
            while chunk and len(chunk) + len(pieces) > self._max_input:
                cut = sentence_end or min(len(chunk), self._max_input)
                yield chunk[:cut]
                chunk, sentence_end = chunk[cut:], 0
            chunk += pieces
            if word[-1] in ".!?" and len(chunk) <= self._max_input:
                sentence_end = len(chunk)
        for start in range(0, len(chunk), self._max_input):
            yield chunk[start : start + self._max_input]

    def _warn(self, direction: Direction, lines: Iterable[int], problem: str) -> None:
        if self._warns and (numbers := [str(line + 1) for line in sorted(lines)]):
            log.warning("%s, line %s: %s.", direction.name, ", ".join(numbers), problem)
