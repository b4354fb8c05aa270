"""Dev BLEU and SARI, through the decoder that users get."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Bitext
from nmt_simplify.metrics.scoring import corpus_scores


def dev_score(model_folder: Path, dev: Sequence[Bitext], metric: str, settings: DecodeSettings) -> float:
    """The mean over the directions. `bleu_or_sari` is SARI within a language and BLEU between languages."""
    decoder = Decoder(model_folder, settings, warn=False)
    scores = []
    for bitext in dev:
        direction = bitext.direction
        name = metric if metric != "bleu_or_sari" else "sari" if direction.within_language else "bleu"
        sources, references = bitext.sides()
        outputs = decoder.translate(sources, direction)
        scores.append(corpus_scores(sources, outputs, [references], direction.target_language, [name])[name])
    return mean(scores)
