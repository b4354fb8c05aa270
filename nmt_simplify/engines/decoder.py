"""Beam search through CTranslate2, for a model folder of any engine."""

import ctypes
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from data_prep.errors import UserError
from data_prep.files import read_json
from data_prep.subwords.vocabulary import END, PAD, START, UNKNOWN, Vocabulary
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Direction, frame

log = logging.getLogger(__name__)

_CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"


@cache
def decoding_device(wanted: str) -> str:
    """The GPU if CTranslate2 can use it. Its wheel needs CUDA 12's cuBLAS, whichever CUDA torch brings."""
    import ctranslate2

    if wanted == "cpu":
        return "cpu"
    if ctranslate2.get_cuda_device_count() == 0:
        if wanted == "cuda":
            log.warning("decode.device is cuda, but there is no GPU. Decoding on the CPU.")
        return "cpu"
    try:
        ctypes.CDLL(_CUBLAS)
    except OSError:
        log.warning(
            "CTranslate2 cannot load %s, so decoding runs on the CPU. For GPU decoding, "
            "`pip install nvidia-cublas-cu12` and add its nvidia/cublas/lib folder to LD_LIBRARY_PATH.",
            _CUBLAS,
        )
        return "cpu"
    return "cuda"


class Decoder:
    """Normalised sentences in, as many normalised sentences out."""

    def __init__(self, folder: Path, settings: DecodeSettings, warn: bool = True) -> None:
        import ctranslate2

        description = read_json(folder / "model.json")
        self._tag_position: str | None = description["tag_position"]
        self._max_input: int = description["max_length"]
        self._settings, self._warns = settings, warn
        try:
            self._vocabulary = Vocabulary(folder / "subwords")
            self._translator = ctranslate2.Translator(
                str(folder / "ctranslate2"),
                device=decoding_device(settings.device),
                compute_type=settings.compute_type,
                intra_threads=int(os.environ.get("OMP_NUM_THREADS", 0)),
            )
        except (RuntimeError, OSError) as error:
            raise UserError(f"Cannot load the model in {folder} ({error}). Copy the whole run folder again.") from error

    def translate(self, sentences: Sequence[str], direction: Direction) -> list[str]:
        chunks = [(line, chunk) for line, sentence in enumerate(sentences) for chunk in self._chunks(sentence)]
        framed = [frame(chunk, direction, self._tag_position) for _, chunk in chunks]
        results = self._translator.translate_batch(
            [source for source, _ in framed],
            target_prefix=[[start] for _, start in framed],
            beam_size=self._settings.beam_size,
            length_penalty=self._settings.length_penalty,
            max_batch_size=self._settings.batch_tokens,
            batch_type="tokens",
            max_input_length=0,
            max_decoding_length=self._settings.max_length,
            suppress_sequences=[[piece] for piece in self._forbidden(direction)],
            return_end_token=True,
        )
        outputs: list[list[str]] = [[] for _ in sentences]
        unfinished = set()
        for (line, _), result in zip(chunks, results, strict=True):
            pieces = result.hypotheses[0]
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
