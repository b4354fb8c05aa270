"""What every lexicon offers, and a stack of them."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

CURATED = ("sheet", "table")
INVENTORIES = ("vanderbilt", "stetson", "berman", "wikipedia")  # of abbreviations


class Wording(NamedTuple):
    """One way to say a concept, with the forms that agreement needs."""

    text: str
    plural: str = ""
    article: str = ""  # `de` or `het`, where it is not the term's


class Concept(NamedTuple):
    """One meaning of a term, with its wordings."""

    id: str
    wordings: tuple[Wording, ...]  # the preferred name first; none for a sense in which the term is to stay
    frequency: float | None = None  # its share of the term's uses
    spelling: str = ""  # if set, the term has this sense in exactly this letter case only


class Lexicon(Protocol):
    """Gives the concepts that a term may stand for."""

    def concepts(self, key: str) -> Sequence[Concept]:
        """Return the senses of a term, best first. `key` is its `term_key`."""

    def continues(self, key: str) -> bool:
        """Return whether a longer term starts with these tokens."""


class Layer(NamedTuple):
    """A lexicon in a stack, with its kind and how far it is trusted."""

    lexicon: Lexicon
    kind: str
    trust: float

    @property
    def curated(self) -> bool:
        """Whether it was written for simplifying. It then has plain wordings, and the last word on its terms."""
        return self.kind in CURATED


class Sense(NamedTuple):
    """A concept, and the layer that offered it."""

    concept: Concept
    layer: Layer


def default_trust(kind: str, earlier: Collection[str] = ()) -> float:
    """Return how far a lexicon of this kind is trusted, given the kinds above it.

    Chosen on dev data. What a table leaves over is mostly obscure, as is much of the lists without frequencies.
    """
    obscure = "table" in earlier or kind in ("berman", "wikipedia")
    return {"sheet": 1e9, "table": 1e4}.get(kind, 1.0 if obscure else 30.0)


class Stack:
    """Several lexicons, which are asked in order."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.senses = lru_cache(maxsize=2**16)(self._senses)
        self.continues = lru_cache(maxsize=2**16)(self._continues)

    def _continues(self, key: str) -> bool:
        return any(layer.lexicon.continues(key) for layer in self.layers)

    def _senses(self, key: str) -> list[Sense]:
        """Each layer's in turn. A concept that an earlier layer has, by id or by a wording, joins that one."""
        senses: list[Sense] = []
        for layer in self.layers:
            concepts, earlier = layer.lexicon.concepts(key), len(senses)
            for concept in concepts:
                for place, (known, its_layer) in enumerate(senses[:earlier]):
                    if known.id == concept.id or (_names(known) & _names(concept)) - {key}:
                        wordings = tuple(dict.fromkeys(known.wordings + concept.wordings))
                        senses[place] = Sense(known._replace(wordings=wordings), its_layer)
                        break
                else:
                    senses.append(Sense(concept, layer))
            if concepts and (layer.curated or not concepts[0].wordings):
                break
        return senses


def _names(concept: Concept) -> set[str]:
    return {wording.text.lower() for wording in concept.wordings}
