"""CTranslate2: how a Transformer of any engine is written for it, and beam search through it."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from data_prep.gpu import release_gpu_memory
from data_prep.io.files import read_json
from data_prep.io.workers import cores
from data_prep.subwords.vocabulary import SPECIALS
from nmt_simplify.engines.decoding_device import decoding_device
from nmt_simplify.engines.settings import NORM_EPSILON, DecodeSettings, ModelSettings

log = logging.getLogger(__name__)

FOLDER = "ctranslate2"
# On a GPU, the time of `suppress_sequences` grows with the square of their number.
_MOST_SUPPRESSED = 16
_OUT_OF_MEMORY = re.compile("out of memory|ALLOC_FAILED|bad_alloc")


def empty_spec(model: ModelSettings) -> Any:
    from ctranslate2.specs import TransformerSpec

    return TransformerSpec.from_config((model.encoder_layers, model.decoder_layers), model.heads)


def save_spec(spec: Any, pieces: list[str], model_folder: Path) -> None:
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    spec.config.layer_norm_epsilon = NORM_EPSILON
    spec.config.decoder_start_token = None  # given with each sentence, as it may be a tag
    spec.validate()
    spec.optimize()
    (model_folder / FOLDER).mkdir(exist_ok=True)
    spec.save(str(model_folder / FOLDER))


class CTranslate2Search:
    """Beam search with a converted model. If the GPU runs out of memory, the search moves to the CPU."""

    def __init__(self, model_folder: Path, settings: DecodeSettings) -> None:
        self._folder, self._settings = model_folder / FOLDER, settings
        self._device = decoding_device(settings.device)
        self._removed: frozenset[str] = frozenset()  # the pieces that the loaded model's output layer lacks
        self._translator: Any = None
        self._load()

    def __call__(
        self, sources: Sequence[list[str]], prefix: list[str], forbidden: Sequence[str], n_best: int
    ) -> list[list[list[str]]]:
        removed = frozenset(forbidden if len(forbidden) > _MOST_SUPPRESSED else ())
        if removed != self._removed:
            self._removed = removed
            self._load()
        # CTranslate2 keeps the special pieces and the prefix in every output layer.
        suppressed = removed & {*SPECIALS, *prefix} if removed else forbidden
        try:
            results = self._translator.translate_batch(
                sources,
                target_prefix=[prefix] * len(sources) if prefix else None,
                beam_size=max(n_best, self._settings.beam_size),
                num_hypotheses=n_best,
                length_penalty=self._settings.length_penalty,
                max_batch_size=self._settings.batch_tokens,
                batch_type="tokens",
                max_input_length=0,
                max_decoding_length=self._settings.max_length,
                use_vmap=bool(removed),
                suppress_sequences=[[piece] for piece in suppressed],
                return_end_token=True,
            )
        except RuntimeError as error:
            self._leave_a_full_gpu(error)
            return self(sources, prefix, forbidden, n_best)
        return [result.hypotheses for result in results]

    def _load(self) -> None:
        import ctranslate2

        self._translator = None  # frees its memory first
        if self._device == "cuda":
            release_gpu_memory()
        try:
            self._translator = ctranslate2.Translator(
                str(self._folder),
                device=self._device,
                compute_type=self._settings.compute_type,
                # A step of so small a model divides badly among threads, so each core takes whole batches.
                inter_threads=cores() if self._device == "cpu" else 1,
                intra_threads=1,
                files=self._files_with_vocabulary_map() if self._removed else None,
            )
        except RuntimeError as error:
            self._leave_a_full_gpu(error)

    def _files_with_vocabulary_map(self) -> dict[str, bytes]:
        """The map's empty key lists the pieces that any source may give. It stays in memory, as a run is read-only."""
        pieces = read_json(self._folder / "shared_vocabulary.json")
        allowed = " ".join(piece for piece in pieces if piece not in self._removed)
        files = {path.name: path.read_bytes() for path in self._folder.iterdir() if path.is_file()}
        return files | {"vmap.txt": f"\t{allowed}\n".encode()}

    def _leave_a_full_gpu(self, error: RuntimeError) -> None:
        """Load the model on the CPU if the error is the GPU's want of memory, and raise any other error again."""
        if self._device == "cpu" or not _OUT_OF_MEMORY.search(str(error)):
            raise error
        log.warning("The GPU has too little free memory for decoding, which continues on the CPU.")
        self._device = "cpu"
        self._load()
