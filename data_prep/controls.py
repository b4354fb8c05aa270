"""Control tokens (Martin et al. 2020): how a target differs from its source, told to the model beforehand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import quantiles
from typing import TYPE_CHECKING

from data_prep.io.errors import UserError, check_choice, check_range
from data_prep.rarity import rarities

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FEATURES = ("length", "edit", "rarity")
# A value for each feature, in percent. At 100, the target says the same in the same way.
Controls = Mapping[str, int]
SAME, _STEP = 100, 5
_HIGHEST = {"length": 200, "edit": 100, "rarity": 200}


@dataclass
class Grid:
    """The ratios that the control search tries for each feature."""

    length: list[float]
    edit: list[float]
    rarity: list[float]


@dataclass
class ControlSettings:
    """The `control` settings: which control tokens a model learns, and how their values are chosen."""

    features: list[str]
    values: dict[str, float]  # these are fixed, and the other features are searched
    grid: Grid
    search_sentences: int
    min_bleu_share: float

    def __post_init__(self) -> None:
        for feature in self.features:
            check_choice("An entry of control.features", feature, FEATURES)
            if not getattr(self.grid, feature):
                raise UserError(f"control.grid.{feature} needs at least one value.")
            for value in getattr(self.grid, feature):
                as_controls({feature: value}, self.features)
        as_controls(self.values, self.features)
        check_range("control", self, "search_sentences", 1)
        check_range("control", self, "min_bleu_share", 0)


def as_controls(ratios: Mapping[str, float], features: Sequence[str]) -> dict[str, int]:
    """Return a user's ratios, rounded to the nearest token."""
    for feature, ratio in ratios.items():
        if feature not in features:
            learned = ", ".join(features) or "none; train it with control=access"
            raise UserError(f"This system has no control token for {feature!r}. It has: {learned}.")
        if not _STEP <= 100 * ratio <= _HIGHEST[feature]:
            raise UserError(f"The {feature} is {ratio}; it must be from {_STEP / 100} to {_HIGHEST[feature] // 100}.")
    return {feature: _STEP * round(100 * ratio / _STEP) for feature, ratio in ratios.items()}


def control_piece(feature: str, percent: int) -> str:
    return f"<{feature}:{percent}>"


def control_pieces(features: Sequence[str]) -> list[str]:
    return [control_piece(name, percent) for name in features for percent in range(_STEP, _HIGHEST[name] + 1, _STEP)]


def measure(
    pairs: Iterable[tuple[str, str]], languages: tuple[str, str], features: Sequence[str]
) -> "NDArray[np.int64]":
    """Return each pair's features in percent, as (pairs, features). Between two languages, 100 is the median pair."""
    import numpy as np

    values = (_ratio(feature, source, target, languages) for source, target in pairs for feature in features)
    ratios = np.fromiter(values, float).reshape(-1, len(features))
    if languages[0] != languages[1] and len(ratios):
        ratios /= np.maximum(np.median(ratios, axis=0), 0.01)
    percents: NDArray[np.int64] = _STEP * np.rint(100 * ratios / _STEP).astype(np.int64)
    np.clip(percents, _STEP, [_HIGHEST[feature] for feature in features], out=percents)
    return percents


def _ratio(feature: str, source: str, target: str, languages: tuple[str, str]) -> float:
    from rapidfuzz.distance import Indel

    if feature == "length":
        return len(target) / max(1, len(source))
    if feature == "edit":
        return Indel.normalized_similarity(source.lower(), target.lower())
    before, after = rarities(source, languages[0]), rarities(target, languages[1])
    return _third_quartile(after) / _third_quartile(before) if before and after else 1.0


def _third_quartile(values: Sequence[float]) -> float:
    return quantiles(values, method="inclusive")[2] if len(values) > 1 else values[0]
