"""Simplify medical text in a language that has no simplification corpus."""

from importlib import import_module
from typing import TYPE_CHECKING

from data_prep.io.errors import UserError
from nmt_simplify.runs.loading import load
from nmt_simplify.simplifier import Simplifier

if TYPE_CHECKING:
    from nmt_simplify.human.answers import load_ratings
    from nmt_simplify.human.correlation import correlate
    from nmt_simplify.metrics.scoring import score
    from nmt_simplify.report.results import Results

__all__ = ["Results", "Simplifier", "UserError", "correlate", "load", "load_ratings", "score"]
# Imported at first use, so that `simplify` starts without the metrics.
_HOMES = {
    "Results": "report.results",
    "correlate": "human.correlation",
    "load_ratings": "human.answers",
    "score": "metrics.scoring",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
