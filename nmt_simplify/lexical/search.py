"""Stage 3: the combination of candidates that the replacement weights and the language model like best."""

import heapq
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from nmt_simplify.lexical.candidates import Candidate
from nmt_simplify.lexical.ngrams.model import NgramModel, State


class Choice(NamedTuple):
    """One hard term's candidates, and the text that follows it."""

    candidates: Sequence[Candidate]
    following: Sequence[int]  # the easy words up to the next choice, or to the end mark


# The last candidate's place, and the path before it.
_Path = tuple[int, "_Path"] | None


def beam_search(model: NgramModel, start: State, choices: Sequence[Choice], width: int) -> list[int]:
    """Return the place of the chosen candidate in each choice."""
    beam: list[tuple[State, tuple[float, _Path]]] = [(start, (0.0, None))]
    for candidates, following in choices:
        extended: dict[State, tuple[float, _Path]] = {}
        for state, (score, path) in beam:
            for place, candidate in enumerate(candidates):
                fit, after = model.extend(state, (*candidate.ids, *following))
                total = score + candidate.weight + fit
                if after not in extended or total > extended[after][0]:
                    extended[after] = total, (place, path)
        beam = heapq.nlargest(width, extended.items(), key=lambda hypothesis: hypothesis[1][0])
    chosen, path = [], beam[0][1][1]
    while path:
        place, path = path
        chosen.append(place)
    return chosen[::-1]


def rival_scores(
    model: NgramModel, start: State, choices: Sequence[Choice], chosen: Sequence[int]
) -> list[list[float]]:
    """Return each candidate's score with the other choices as they fell, less the chosen candidate's."""
    picked = [(*choice.candidates[place].ids, *choice.following) for choice, place in zip(choices, chosen, strict=True)]
    state, reach, scores = start, len(model.orders) - 1, []
    for number, (candidates, following) in enumerate(choices):
        later = list(islice(chain(following, *picked[number + 1 : number + 1 + reach]), reach))
        totals = [candidate.weight + model.extend(state, (*candidate.ids, *later))[0] for candidate in candidates]
        scores.append([total - totals[chosen[number]] for total in totals])
        state = model.extend(state, picked[number])[1]
    return scores
