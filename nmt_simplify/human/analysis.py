"""Everything that a survey's ratings say, as frames."""

import logging
from pathlib import Path

from pandas import DataFrame

from data_prep.io.sheets import write_csv
from nmt_simplify.human.answers import load_ratings
from nmt_simplify.human.correlation import correlate_survey
from nmt_simplify.human.statistics import agreement, mean_ratings, t_tests
from nmt_simplify.human.survey import SCALES, open_survey
from nmt_simplify.metrics.settings import ScoreSettings

log = logging.getLogger(__name__)


def analyse_survey(folder: Path, settings: ScoreSettings) -> dict[str, DataFrame]:
    """Analyse a rating survey, and leave its ratings in `ratings.csv` for other statistics programs."""
    survey, ratings = open_survey(folder), load_ratings(folder)
    write_csv(folder / "ratings.csv", [list(ratings), *ratings.astype(object).where(ratings.notna(), None).to_numpy()])
    for rater in survey.raters:
        given = ratings.loc[ratings["rater"] == rater, list(SCALES)].count().sum()
        if given < (asked := len(SCALES) * len(survey.codes(rater))):
            log.warning("%s has given %d of %d ratings so far.", rater, given, asked)
    frames = {"correlations": correlate_survey(survey, ratings, settings)}
    for suffix, part in ("", ratings), ("_without_copies", ratings[~ratings["copy"]]):
        frames |= {f"{analysis.__name__}{suffix}": analysis(part) for analysis in (mean_ratings, t_tests, agreement)}
    return frames
