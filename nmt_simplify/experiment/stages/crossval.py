"""The stage that cross-validates a lexical model and its baselines, as Sakakini et al. (2020) do."""

import logging
import re
from pathlib import Path

from data_prep.corpora import Source
from data_prep.folds import make_folds
from data_prep.io.errors import UserError
from data_prep.io.files import write_lines
from nmt_simplify.engines.settings import Recipe
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.neural_baselines import Baselines
from nmt_simplify.experiment.stages.sources import read_subsets, read_test_set
from nmt_simplify.experiment.stages.tune import BuiltResources
from nmt_simplify.lexical.concept_baseline import ConceptBaseline
from nmt_simplify.lexical.crossval import CrossValidation
from nmt_simplify.metrics.resampling import Resampler
from nmt_simplify.runs.folder import CROSSVAL_FINDINGS, RunFolder
from nmt_simplify.settings.schema import Config
from nmt_simplify.systems.plan import direction_of

log = logging.getLogger(__name__)


def crossval_stage(
    cache: Cache,
    name: str,
    source: Source,
    built: BuiltResources,
    config: Config,
    baseline_recipe: Recipe | None,
    metamap: Path | None,
) -> Path | None:
    """Return a folder with the findings and each system's outputs, or None if the set is too small for the folds."""
    sources, references = read_test_set(source)
    subsets = read_subsets(source) if source.subset else []
    try:
        folds = make_folds(sources, config.crossval.folds, config.crossval.tuning_share, config.seed)
    except UserError as error:
        log.warning("The test set %s is not cross-validated: %s", name, error)
        return None
    resampler = Resampler(config.score.resamples, config.score.seed)
    supervised = {}
    if config.crossval.neural and baseline_recipe:
        direction = direction_of(config.data, config.data.route[0], config.data.route[-1])
        baselines = Baselines(name, direction, sources, references, folds, config.crossval.neural)
        supervised = baselines.outputs(cache, baseline_recipe, config.seed, config.workers)

    def build(folder: Path) -> Counts:
        concepts = ConceptBaseline(built.resources, sources, metamap)
        study = CrossValidation(built.resources, concepts, supervised, sources, references, folds)
        RunFolder.write(folder / CROSSVAL_FINDINGS, study.findings(subsets, resampler) | {"folds": folds})
        for system, runs in study.outputs.items():
            for seed, outputs in enumerate(runs, config.seed):
                label = f"{system} seed {seed}" if system in supervised else system
                write_lines(folder / (re.sub(r"\W+", "-", label.lower()) + ".txt"), outputs)
        return {"in": len(sources)}

    identity = [built.cache_identity(), sources, references, subsets, folds, resampler, supervised]
    inputs = [*built.folders.values(), *filter(None, [metamap])]
    return cache.stage("crossval", name, identity, inputs, build).folder
