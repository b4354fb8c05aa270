"""Tables 4 to 7 of Sakakini et al. (2020), for one test set of a lexical run."""

from itertools import zip_longest
from typing import Any

from nmt_simplify.report.table import Cell, Estimate, PValue, Table
from nmt_simplify.runs.finished import FinishedRun

_STATISTICS = {
    "instances": "Instances",
    "words": "Words in a source",
    "novelties": "New words in a reference",
    "unchanged": "Unchanged",
    "source_frequency": "Mean word frequency, sources",
    "reference_frequency": "Mean word frequency, references",
}


def crossval_tables(run: FinishedRun, test_set: str, found: dict[str, Any]) -> list[Table]:
    about = f"{test_set} ({'; '.join(filter(None, [run.labels[test_set], run.name]))})"
    with run.folder.undamaged():
        subsets = {name or "all": one for name, one in found["subsets"].items()}
        statistics = [
            [label, *(one["statistics"][key] for one in subsets.values())] for key, label in _STATISTICS.items()
        ]
        scores = [
            _scores(f"Sakakini's Table {f'6: the subset {name} of' if name else '5: cross-validation on'} {about}", one)
            for name, one in found["subsets"].items()
        ]
        scores[0].note = _method(found)
        ranks = zip_longest(*(one["hardest"] for one in subsets.values()), fillvalue=["", None])
        return [
            Table(f"Sakakini's Table 4: statistics of {about}", ["Statistic", *subsets], statistics),
            *scores,
            Table(
                f"Sakakini's Table 7: the commonest hard words of {about}",
                [title for name in subsets for title in (name, "Count")],
                [[cell for pair in rank for cell in pair] for rank in ranks],
                f"Hard words occur under {found['threshold']:,} times in the patient-facing corpus.",
            ),
        ]


def _scores(title: str, subset: dict[str, Any]) -> Table:
    rows: list[list[Cell]] = [
        [name, one["pinc"], one["sari"], one["sari_deviation"], Estimate(one["pooled_sari"], *one["interval"])]
        + [None if one["p"] is None else PValue(one["p"])]
        for name, one in subset["systems"].items()
    ]
    return Table(title, ["Method", "PINC", "SARI", "SD", "Pooled SARI", "p"], rows)


def _method(found: dict[str, Any]) -> str:
    thresholds = "; ".join(
        f"{name} {', '.join(str(one['threshold']) for one in settings)}" for name, settings in found["tuned"].items()
    )
    seeded = "".join(
        f" {name} is the mean over seeds with pooled SARI {', '.join(f'{sari:.2f}' for sari in saris)}."
        for name, one in found["subsets"][""]["systems"].items()
        if len(saris := one.get("pooled_sari_by_seed", [])) > 1
    )
    return (
        f"PINC and SARI are means over {len(found['folds'])} folds, and SD is SARI's. Pooled SARI scores the folds' "
        "outputs as one corpus, with a 95% bootstrap interval; p is its paired test against Dr. Babel Fish. "
        f"Each fold's threshold: {thresholds}.{seeded}"
    )
