"""The stage that chooses a lexical model's threshold, k and r on a dev set."""

from dataclasses import asdict, dataclass
from pathlib import Path

from data_prep.corpora import Source
from nmt_simplify.experiment.cache import Cache, Counts
from nmt_simplify.experiment.stages.sources import read_test_set
from nmt_simplify.lexical.babel_fish import BabelFish, Resources
from nmt_simplify.lexical.lexicons.uts import service_url
from nmt_simplify.lexical.settings import Tuned
from nmt_simplify.lexical.tuning import Trials


@dataclass(frozen=True)
class BuiltResources:
    """A lexical model's loaded resources, and the folders in the cache that they came from."""

    resources: Resources
    folders: dict[str, Path]  # by their names in a stored model

    def cache_identity(self) -> object:
        """Return all that a later stage depends on, besides the folders' content."""
        layers = [[layer.kind, layer.trust] for layer in self.resources.stack.layers]
        return [self.resources.lang, self.resources.method, layers, service_url()]


def tune_stage(cache: Cache, built: BuiltResources, dev_sets: dict[str, Source], tune_on: str | None) -> Tuned:
    """Return the setting with the best SARI on the named dev set, or else on the first."""
    resources = built.resources
    if resources.method.fixed:
        return resources.method.fixed
    name = tune_on or next(iter(dev_sets))
    sources, references = read_test_set(dev_sets[name])

    def build(_: Path) -> Counts:
        trials = Trials(lambda setting: BabelFish(resources, setting).simplify(sources), sources, references)
        best = trials.best(resources.method)
        return {"in": len(sources), "tuned": asdict(best), "sari": trials.measures.scores(trials.counts(best))["sari"]}

    identity = [built.cache_identity(), sources, references]
    return Tuned(**cache.stage("tune", name, identity, list(built.folders.values()), build).counts["tuned"])
