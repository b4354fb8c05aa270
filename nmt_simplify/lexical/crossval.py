"""The automatic evaluation of Sakakini et al. (2020), sections 4.2 and 5, on one parallel corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import product
from statistics import fmean, median_low, stdev
from typing import Any

import numpy as np

from data_prep.folds import Fold
from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.concept_baseline import ConceptBaseline
from nmt_simplify.lexical.corpus_statistics import hard_percentage, hard_words, statistics
from nmt_simplify.lexical.settings import Tuned
from nmt_simplify.lexical.tuning import Trials
from nmt_simplify.metrics.over_seeds import mean_over_seeds
from nmt_simplify.metrics.resampling import Array, Resampler

NO_CHANGE, BABEL_FISH = "No change", "Dr. Babel Fish"
ALL = ""  # the subset with every sentence
_HARDEST = 20


class CrossValidation:
    """Tunes and tests the model and its baselines fold by fold."""

    def __init__(
        self,
        resources: Resources,
        baseline: ConceptBaseline,
        supervised: Mapping[str, list[list[str]]],
        sources: Sequence[str],
        references: Sequence[Sequence[str]],
        folds: Sequence[Fold],
    ) -> None:
        """`supervised` has the held-out outputs of systems trained on these folds, once for each seed."""
        self._resources, self._sources, self._references, self._folds = resources, sources, references, folds
        self._own = Trials(lambda setting: BabelFish(resources, setting).simplify(sources), sources, references)
        self._trials = {baseline.name: Trials(baseline.outputs, sources, references), BABEL_FISH: self._own}
        methods = {baseline.name: replace(resources.method, k=1, r=1), BABEL_FISH: resources.method}
        self._tuned = {
            name: [one.best(methods[name], fold.tune) for fold in folds] for name, one in self._trials.items()
        }
        self.outputs = {NO_CHANGE: [list(sources)]}
        for name, trials in self._trials.items():
            tuned = {place: one for fold, one in zip(folds, self._tuned[name], strict=True) for place in fold.test}
            self.outputs[name] = [[trials.outputs(tuned[place])[place] for place in range(len(sources))]]
        self.outputs |= supervised
        # (sentences, seeds, counts)
        self._counts = {name: np.stack(list(map(self._own.counts_of, runs)), 1) for name, runs in self.outputs.items()}

    def findings(self, subsets: Sequence[str], resampler: Resampler) -> dict[str, Any]:
        """Return the scores and tests of the cross-validation. `subsets` names each sentence's subset, or is empty."""
        parts = {ALL: list(range(len(self._sources)))}
        for place, subset in enumerate(subsets):
            if subset:
                parts.setdefault(subset, []).append(place)
        typical = {name: _median(settings) for name, settings in self._tuned.items()}
        threshold = typical[BABEL_FISH].threshold
        return {
            "tuned": {name: list(map(asdict, settings)) for name, settings in self._tuned.items()},
            "threshold": threshold,
            "subsets": {name: self._subset(places, threshold, resampler) for name, places in parts.items()},
            "by_threshold": list(self._by_threshold(typical)),
            "by_k_and_r": list(self._by_k_and_r(threshold)),
        }

    def _subset(self, places: list[int], threshold: int, resampler: Resampler) -> dict[str, Any]:
        language, sources = self._resources.language, [self._sources[place] for place in places]
        return {
            "statistics": statistics(sources, [self._references[0][place] for place in places], language),
            "hardest": hard_words(sources, language, threshold).most_common(_HARDEST),
            "systems": {name: self._scores(counts, places, resampler) for name, counts in self._counts.items()},
        }

    def _scores(self, counts: Array, places: list[int], resampler: Resampler) -> dict[str, Any]:
        """Each score is the mean over the seeds."""
        measures, seeds = self._own.measures, counts.shape[1]
        sari, pinc = map(measures.names.index, ["sari", "pinc"])
        mean_scores = mean_over_seeds(measures, seeds)
        flat = counts.reshape(len(counts), -1)
        own = np.tile(self._counts[BABEL_FISH][:, 0], seeds)
        tested = (np.intersect1d(fold.test, places) for fold in self._folds)
        by_fold = [mean_scores(flat[rows].sum(axis=0)) for rows in tested if len(rows)]
        saris = [scores[sari] for scores in by_fold]
        is_own = counts is self._counts[BABEL_FISH]
        return {
            "sari": fmean(saris),
            "sari_deviation": stdev(saris) if saris[1:] else None,
            "pinc": fmean(scores[pinc] for scores in by_fold),
            "pooled_sari": mean_scores(flat[places].sum(axis=0))[sari],
            "pooled_sari_by_seed": [measures.scores(counts[places, seed])["sari"] for seed in range(seeds)],
            "interval": resampler.intervals(flat[places], mean_scores)[sari],
            "p": None if is_own else resampler.p_values(own[places], flat[places], mean_scores)[sari],
        }

    def _by_threshold(self, typical: dict[str, Tuned]) -> Iterator[dict[str, Any]]:
        for threshold in sorted(self._resources.method.grid.threshold):
            scores = {
                name: trials.measures.scores(trials.counts(replace(typical[name], threshold=threshold)))
                for name, trials in self._trials.items()
            }
            hard = hard_percentage(self._sources, self._resources.language, threshold)
            yield {"threshold": threshold, "hard": hard, "systems": scores}

    def _by_k_and_r(self, threshold: int) -> Iterator[dict[str, float]]:
        method = self._resources.method
        for k, r in product([method.k] if method.k else sorted(method.grid.k), sorted(method.grid.r)):
            yield {"k": k, "r": r, "sari": self._own.measures.scores(self._own.counts(Tuned(threshold, k, r)))["sari"]}


def _median(settings: Sequence[Tuned]) -> Tuned:
    return Tuned(**{name: median_low(getattr(one, name) for one in settings) for name in asdict(settings[0])})
