"""Cross-validation folds in which equal sentences stay together."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from data_prep.io.errors import UserError
from data_prep.text import sentence_key


class Fold(NamedTuple):
    """Places in the corpus, each in one of the three."""

    train: list[int]
    tune: list[int]
    test: list[int]


def make_folds(sources: Sequence[str], count: int, tuning_share: float, seed: int) -> list[Fold]:
    alike: dict[str, list[int]] = {}
    for place, source in enumerate(sources):
        alike.setdefault(sentence_key(source), []).append(place)
    if len(alike) < count:
        raise UserError(f"{len(alike)} distinct sentence(s) cannot fill {count} folds. Lower crossval.folds.")
    generator, groups = random.Random(seed), list(alike.values())
    generator.shuffle(groups)
    folds = []
    for number in range(count):
        rest = [group for place, group in enumerate(groups) if place % count != number]
        generator.shuffle(rest)
        tuning = max(1, round(tuning_share * len(rest)))
        parts = rest[tuning:], rest[:tuning], groups[number::count]
        folds.append(Fold(*(sorted(place for group in part for place in group) for part in parts)))
    return folds
