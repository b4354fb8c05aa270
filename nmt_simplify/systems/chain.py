"""A system of trained models: the pivot's several hops, or the zero-shot model's one."""

from collections.abc import Sequence
from pathlib import Path

from data_prep.casing import restore_casing
from data_prep.errors import check_sentences
from data_prep.files import read_json
from data_prep.text import TextSettings, normalise
from nmt_simplify.engines.decoder import Decoder
from nmt_simplify.engines.settings import DecodeSettings
from nmt_simplify.systems.plan import Hop


class Chain:
    def __init__(
        self, hops: Sequence[Hop], models: dict[str, Path], casing: Path, text: TextSettings, decode: DecodeSettings
    ) -> None:
        self._steps = [(hop.direction, Decoder(models[hop.model], decode)) for hop in hops]
        self._usual_casing: dict[str, dict[str, str]] = read_json(casing)
        self._text = text

    def simplify(self, sentences: Sequence[str]) -> list[str]:
        return list(self.trace(sentences).values())[-1]

    def trace(self, sentences: Sequence[str]) -> dict[str, list[str]]:
        """Every hop's output as ordinary text, by the name of its variety."""
        check_sentences(sentences)
        language = self._steps[0][0].source_language
        cased = TextSettings(False, self._text.strip_punctuation)
        sources = [normalise(sentence, language, cased) for sentence in sentences]
        texts = [source.lower() for source in sources] if self._text.lowercase else sources
        outputs = {}
        for direction, decoder in self._steps:
            texts = decoder.translate(texts, direction)
            # A line with nothing to translate, such as a lone quotation mark, comes back as it was.
            outputs[direction.target] = [
                self._cased(text, source, direction.target_language) if source else sentence.strip()
                for text, source, sentence in zip(texts, sources, sentences, strict=True)
            ]
        return outputs

    def _cased(self, text: str, source: str, language: str) -> str:
        return restore_casing(text, source, language, self._usual_casing[language]) if self._text.lowercase else text
