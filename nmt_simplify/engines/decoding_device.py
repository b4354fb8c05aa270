"""Where CTranslate2 decodes. Its wheel needs CUDA 12's cuBLAS, whichever CUDA torch brings."""

import ctypes
import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

log = logging.getLogger(__name__)

_CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"
_PACKAGE_FOLDERS = ("nvidia/cublas/lib", "nvidia/cublas/bin", "torch/lib")


@cache
def decoding_device(wanted: str) -> str:
    """Return the device, `cuda` or `cpu`, for a value of decode.device. A warning says why a card goes unused."""
    import ctranslate2

    if wanted == "cpu":
        return "cpu"
    if ctranslate2.get_cuda_device_count() == 0:
        if wanted == "cuda":
            log.warning("decode.device is cuda, but there is no GPU. Decoding on the CPU.")
        return "cpu"
    if not load_cublas():
        log.warning(
            "CTranslate2 cannot load %s, so decoding runs on the CPU. Run `pip install nvidia-cublas-cu12`.", _CUBLAS
        )
        return "cpu"
    try:
        _run_a_kernel()
    except RuntimeError as error:
        log.warning("CTranslate2 cannot run on this GPU (%s), so decoding runs on the CPU.", error)
        return "cpu"
    return "cuda"


def load_cublas() -> bool:
    """Load cuBLAS 12 if it is installed. CTranslate2 asks for it by name, and then gets the loaded copy."""
    for library in _cublas_candidates():
        with suppress(OSError):
            ctypes.CDLL(library)
            return True
    return False


def _cublas_candidates() -> Iterator[str]:
    """Every place from which importing torch could load it comes first, so that the order of imports is no matter."""
    folders = [Path(root, folder) for root in sys.path if root for folder in _PACKAGE_FOLDERS]
    for folder in *folders, Path(sys.prefix, "lib"):
        if (folder / _CUBLAS).exists():
            yield str(folder / _CUBLAS)
    yield _CUBLAS


def _run_a_kernel() -> None:
    import numpy as np
    from ctranslate2 import DataType, Device, StorageView

    numbers = np.ones(8, np.float32)
    StorageView.from_array(numbers).to_device(Device.cuda).to(DataType.float16).to_device(Device.cpu)
