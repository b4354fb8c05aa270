"""The noise of a denoising autoencoder (Lample et al. 2018): words go missing, and swap with their neighbours."""

from random import Random

_DROP_RATE = 0.1
_FURTHEST_MOVE = 3


def add_noise(sentence: str, generator: Random) -> str:
    """Numbers stay, as a model that learns to restore them learns to invent doses."""
    words = sentence.split()
    kept = [word for word in words if generator.random() >= _DROP_RATE or any(map(str.isdigit, word))] or words
    places = [place + generator.uniform(0, _FURTHEST_MOVE + 1) for place in range(len(kept))]
    return " ".join(word for _, word in sorted(zip(places, kept, strict=True)))
