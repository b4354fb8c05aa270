"""A study's one table: each row's mean over its seeds, on each test set, beside the trivial baselines."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev

import numpy as np

from data_prep.io.errors import UserError
from nmt_simplify.metrics.baselines import BASELINES, unrelated
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.copy_rate import CopyRate
from nmt_simplify.metrics.faithfulness import Faithfulness
from nmt_simplify.metrics.measures import Measures
from nmt_simplify.metrics.over_seeds import mean_over_seeds
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments, with_outputs
from nmt_simplify.report.labels import system_label
from nmt_simplify.report.table import Cell, Estimate, PValue, Table
from nmt_simplify.runs.finished import FinishedRun, SharedSet, joint_note, shared_sets
from nmt_simplify.systems.table import system_named

_HEADER = ["Test set", "System", "SARI", "SARI SD", "SARI p", "BLEU", "BLEU SD", "BLEU p"]
_HEADER += ["Faithful %", "Copies %", "Refused %"]


def study_table(title: str, rows: Mapping[str, Sequence[FinishedRun]], resampler: Resampler) -> Table:
    runs = list(dict.fromkeys(run for by_seed in rows.values() for run in by_seed))
    lines = [line for shared in shared_sets(runs) for line in _lines(shared, rows, resampler)]
    if not lines:
        raise UserError("The study's runs have no test set. Name one in data.test_sets.")
    seeds = len(next(iter(rows.values())))
    note = (
        f"Means over {seeds} seed{'s' * (seeds > 1)}, with the standard deviation (SD) between seeds. In brackets: 95% "
        f"intervals from {resampler.resamples:,} bootstrap resamples of the sentences. p is a two-sided paired "
        "randomisation test over sentences, against the test set's first row; it takes the seeds as given, and is not "
        "corrected for the number of tests. Refused: the guard took none of a step's outputs."
    )
    return Table(title, _HEADER, lines, f"{note} {joint_note(runs)}".strip())


def _lines(shared: SharedSet, rows: Mapping[str, Sequence[FinishedRun]], resampler: Resampler) -> Iterator[list[Cell]]:
    outputs, refused = {}, {}
    for row, runs in rows.items():
        if all(run in shared.runs for run in runs):
            stored, texts = runs[0].scores, [shared.runs[run] for run in runs]
            no_longer_zero_shot = system_named(stored["system"]).multilingual and not stored["zero_shot"]
            name = f"{row} (not zero-shot)" if no_longer_zero_shot else row
            outputs[name] = [one.outputs for one in texts]
            refused[name] = 100 * fmean(fmean(one.refused) for one in texts) if texts[0].refused else None
    seeds = len(next(iter(rows.values())))
    for name, baseline in (BASELINES | {"unrelated": unrelated}).items():
        outputs[system_label(name)] = [baseline(shared.sources)] * seeds
    copied = build_segments(shared.sources, shared.sources, shared.references)
    measures = Measures(
        [Sari(), Bleu(), Faithfulness(shared.source_lang, shared.lang), CopyRate()],
        {f"{seed} {name}": with_outputs(copied, one) for name in outputs for seed, one in enumerate(outputs[name])},
    )
    by_seed = {name: [measures.counts[f"{seed} {name}"] for seed in range(seeds)] for name in outputs}
    statistic, first = mean_over_seeds(measures, seeds), next(iter(outputs))
    for name, blocks in by_seed.items():
        counts, scores = np.hstack(blocks), list(map(measures.scores, blocks))
        intervals = resampler.intervals(counts, statistic)
        p_values = resampler.p_values(np.hstack(by_seed[first]), counts, statistic)
        line: list[Cell] = [f"{shared.name} ({shared.label})" if shared.label else shared.name, name]
        for metric in "sari", "bleu":
            place, values = measures.names.index(metric), [one[metric] for one in scores]
            line += [Estimate(fmean(values), *intervals[place]), stdev(values) if seeds > 1 else None]
            line.append(None if name == first else PValue(p_values[place]))
        means = (fmean(one[metric] for one in scores) for metric in ("faithful", "copy_rate"))
        yield [*line, *means, refused.get(name)]
