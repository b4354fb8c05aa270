"""What training makes of the device: its number format, and how much goes in a pass."""

import ctypes
import platform

import torch

from data_prep.gpu import gpu_fault, gpu_works
from data_prep.io.errors import UserError
from nmt_simplify.engines.settings import EngineSettings, ModelSettings

_CPU_PASS_TOKENS = 4096
_WIDTH_THAT_REPAYS_BFLOAT16 = 256
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def training_device(settings: EngineSettings) -> torch.device:
    if settings.device == "cpu":
        return torch.device("cpu")
    if settings.device == "cuda" and not gpu_works():
        cause = gpu_fault() or "torch finds no GPU. Check the driver."
        raise UserError(f"engine.device is cuda, but {cause} To do without the GPU, set engine.device=cpu.")
    return torch.device("cuda" if gpu_works() else "cpu")


def training_precision(settings: EngineSettings, width: int, device: torch.device) -> torch.dtype:
    """Return the format of the matrix products. Weights and the optimiser always stay in float32."""
    if settings.precision != "auto":
        precision: torch.dtype = getattr(torch, settings.precision)
        return precision
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    repays_converting = width >= _WIDTH_THAT_REPAYS_BFLOAT16 and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if repays_converting else torch.float32


def pass_tokens(settings: EngineSettings, model: ModelSettings, device: torch.device, precision: torch.dtype) -> int:
    """Return how many tokens go through the model at once. On a GPU, as many as fit in about half its memory."""
    if settings.pass_tokens or device.type == "cpu":
        return settings.pass_tokens or _CPU_PASS_TOKENS
    # The numbers that a layer keeps for the backward pass, counted generously.
    kept = (model.encoder_layers + model.decoder_layers) * (3 * model.feed_forward + 24 * model.width)
    return int(torch.cuda.get_device_properties(device).total_memory) // 2 // (kept * precision.itemsize)


def logit_rows(vocabulary_size: int, device: torch.device) -> int:
    """Return how many tokens' logits exist at once."""
    numbers = 2**23 if device.type == "cpu" else torch.cuda.get_device_properties(device).total_memory // 128
    return max(1, int(numbers) // vocabulary_size // 256) * 256


def keep_freed_memory() -> None:
    """Have the allocator keep freed memory.

    Otherwise glibc hands each large tensor back to the kernel, and every step faults the pages in again.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
