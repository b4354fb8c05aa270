"""Simplify medical text in a language that has no simplification corpus."""

from data_prep.errors import UserError
from nmt_simplify.human.answers import load_ratings
from nmt_simplify.human.correlation import correlate
from nmt_simplify.metrics.scoring import score
from nmt_simplify.pipeline.loading import load
from nmt_simplify.report.results import Results
from nmt_simplify.systems.simplifier import Simplifier

__all__ = ["Results", "Simplifier", "UserError", "correlate", "load", "load_ratings", "score"]
