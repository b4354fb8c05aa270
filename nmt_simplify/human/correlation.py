"""How far each automatic metric agrees with people, sentence by sentence."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from data_prep.io.errors import UserError
from nmt_simplify.human.survey import SCALES, Survey
from nmt_simplify.metrics.measures import Measures, build_metrics
from nmt_simplify.metrics.resampling import Array, Resampler, percentile_intervals
from nmt_simplify.metrics.segments import build_segments
from nmt_simplify.metrics.settings import ScoreSettings

if TYPE_CHECKING:
    from pandas import DataFrame


def correlate(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    ratings: Mapping[str, Sequence[float]],
    lang: str = "nl",
    *,
    meaning_model: str | None = None,
    nlgeval: bool = False,
    resamples: int = 1000,
    seed: int = 1,
) -> "DataFrame":
    """Return Pearson's and Spearman's correlation, with 95% intervals, of each metric with each scale of `ratings`.

    A scale has one figure for each output, or NaN. Outputs with the same source are resampled together.
    """
    import pandas

    settings = ScoreSettings(meaning_model, nlgeval, resamples, seed)
    segments = build_segments(sources, outputs, references)
    scales = {scale: _figures(scale, values, len(segments)) for scale, values in ratings.items()}
    measures = Measures(build_metrics(lang, lang, settings), {"rated": segments})
    # Rounded, so that equal scores tie whatever their floating-point history.
    scores = np.array([list(sentence.values()) for sentence in measures.sentence_scores("rated")]).round(9)
    rows = []
    for scale, figures in scales.items():
        rated = ~np.isnan(figures)
        distinct, groups = np.unique(np.array([one.source for one in segments])[rated], return_inverse=True)
        table = np.column_stack([figures, scores])[rated]
        draws = (draw for block in Resampler(resamples, seed).draws(len(distinct)) for draw in block)
        intervals = percentile_intervals(np.array([_coefficients(table.repeat(draw[groups], 0)) for draw in draws]))
        estimates = np.column_stack([_coefficients(table), intervals]).reshape(2, -1, 3)
        rows += [
            [metric, scale, len(table), *pearson, *spearman]
            for metric, pearson, spearman in zip(measures.names, *estimates, strict=True)
        ]
    columns = "metric scale outputs pearson pearson_low pearson_high spearman spearman_low spearman_high"
    return pandas.DataFrame(rows, columns=columns.split())


def correlate_survey(survey: Survey, ratings: "DataFrame", settings: ScoreSettings) -> "DataFrame":
    """Correlate each metric with each output's mean rating, over all systems."""
    means = ratings.groupby(["system", "sentence"])[list(SCALES)].mean().dropna(axis=1, how="all")
    places = {sentence: place for place, sentence in enumerate(survey.sentences)}
    rated = [(system, places[sentence]) for system, sentence in means.index]
    sources, *references = ([texts[place] for _, place in rated] for texts in (survey.sources, *survey.references))
    outputs = [survey.outputs[system][place] for system, place in rated]
    return correlate(sources, outputs, references, means, survey.lang, **vars(settings))


def _figures(scale: str, values: Sequence[float], outputs: int) -> Array:
    try:
        figures = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise UserError(f"ratings[{scale!r}] must hold numbers ({error}).") from error
    if figures.shape != (outputs,) or np.isnan(figures).all():
        raise UserError(f"ratings[{scale!r}] must have one number for each of the {outputs} outputs.")
    return figures


def _coefficients(table: Array) -> Array:
    """Of the first column with each other one: all Pearson's, then all Spearman's. NaN where either is constant."""
    from scipy.stats import rankdata

    varies = np.ptp(table, axis=0) > 0
    coefficients = []
    for values in table, rankdata(table, axis=0):
        centred = values - values.mean(axis=0)
        lengths = np.where(varies, np.linalg.norm(centred, axis=0), np.nan)
        coefficients.append(centred[:, 0] @ centred[:, 1:] / (lengths[0] * lengths[1:]))
    return np.concatenate(coefficients)
