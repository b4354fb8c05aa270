"""CTranslate2: how a Transformer of any engine is written for it, and beam search through it."""

import ctypes
import logging
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from data_prep.workers import cores
from nmt_simplify.engines.settings import NORM_EPSILON, DecodeSettings, ModelSettings

log = logging.getLogger(__name__)

FOLDER = "ctranslate2"
_CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"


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


class CTranslate2Search:
    def __init__(self, model_folder: Path, settings: DecodeSettings) -> None:
        import ctranslate2

        self._settings, device = settings, decoding_device(settings.device)
        self._translator = ctranslate2.Translator(
            str(model_folder / FOLDER),
            device=device,
            compute_type=settings.compute_type,
            # A step of so small a model divides badly among threads, so each core takes whole batches.
            inter_threads=cores() if device == "cpu" else 1,
            intra_threads=1,
        )

    def __call__(
        self, sources: Sequence[list[str]], prefix: list[str], forbidden: Sequence[str], best: int
    ) -> list[list[list[str]]]:
        results = self._translator.translate_batch(
            sources,
            target_prefix=[prefix] * len(sources) if prefix else None,
            beam_size=max(best, self._settings.beam_size),
            num_hypotheses=best,
            length_penalty=self._settings.length_penalty,
            max_batch_size=self._settings.batch_tokens,
            batch_type="tokens",
            max_input_length=0,
            max_decoding_length=self._settings.max_length,
            suppress_sequences=[[piece] for piece in forbidden],
            return_end_token=True,
        )
        return [result.hypotheses for result in results]
