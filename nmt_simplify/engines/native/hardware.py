"""Which device and number format training uses."""

import torch

from data_prep.errors import UserError
from nmt_simplify.engines.settings import EngineSettings


def training_device(settings: EngineSettings) -> torch.device:
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise UserError("engine.device is cuda, but torch finds no GPU. Check the driver, or set engine.device=cpu.")
    return torch.device("cuda" if settings.device != "cpu" and torch.cuda.is_available() else "cpu")


def training_precision(settings: EngineSettings, device: torch.device) -> torch.dtype:
    """The format of the matrix products. Weights and the optimiser always stay in float32."""
    if settings.precision != "auto":
        precision: torch.dtype = getattr(torch, settings.precision)
        return precision
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
