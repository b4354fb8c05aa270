"""Dev BLEU and SARI, through the decoder that users get."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.engines.task import Bitext
from nmt_simplify.metrics.bleu import Bleu
from nmt_simplify.metrics.sari import Sari
from nmt_simplify.metrics.segments import build_segments


def dev_score(model_folder: Path, dev: Sequence[Bitext], metric: str, settings: DecodeSettings) -> float:
    """Return the mean over the directions. `bleu_or_sari` is SARI within a language and BLEU between languages."""
    decoder = Decoder(model_folder, settings)
    scores = []
    for bitext in dev:
        direction = bitext.direction
        name = metric if metric != "bleu_or_sari" else "sari" if direction.within_language else "bleu"
        sources, references = bitext.sides()
        outputs = decoder.translate(sources, direction, bitext.controls(decoder.features))
        measure = Sari() if name == "sari" else Bleu()
        scores.append(measure.corpus_scores(build_segments(sources, outputs, [references]))[name])
    return mean(scores)
