"""Figure 4 and the F-tests of Sakakini et al. (2020), as tables."""

from collections.abc import Mapping

from pandas import DataFrame

from nmt_simplify.human.comprehension import HARDEST
from nmt_simplify.report.table import PValue, Table

_F_TESTS = (
    "The first three are a two-way analysis of variance over single answers, as in the paper, which takes them to be "
    "independent. The last two compare each participant's and each item's two means, and do not."
)


def comprehension_tables(frames: Mapping[str, DataFrame]) -> list[Table]:
    accuracy, tests = (frames[name].astype(object).to_numpy().tolist() for name in ("accuracy", "f_tests"))
    return [
        Table(
            "Correct answers by hardness",
            ["Hard terms", "Answers", "Original %", "Simplified %", "Relative gain %"],
            [[f"{hardness} or more" if hardness == HARDEST else str(hardness), *rest] for hardness, *rest in accuracy],
        ),
        Table("F-tests", ["Effect", "F", "df", "Error df", "p"], [[*rest, PValue(p)] for *rest, p in tests], _F_TESTS),
    ]
