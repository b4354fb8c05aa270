"""Whether an output has drifted into another language, by Lingua."""

from functools import cache, lru_cache
from typing import Any

# A system drifts into a language that it was trained on. A short list also keeps false alarms rare.
_RIVALS = ("de", "en", "fr", "nl")
_ALIASES = {"no": "nb"}
# How many times likelier another language must be. At 1, about 1% of short Dutch sentences are taken for foreign.
_MARGIN = 1.5


@lru_cache(maxsize=2**16)
def other_language(text: str, lang: str) -> str | None:
    """The code of the language that the text is clearly in, if that is not `lang`."""
    lang = _ALIASES.get(lang, lang)
    ranked = _detector(lang).compute_language_confidence_values(text)
    confidences = {result.language.iso_code_639_1.name.lower(): result.value for result in ranked}
    best = max(confidences, key=confidences.__getitem__)
    # A language that Lingua lacks has no confidence, and passes.
    return best if confidences[best] > _MARGIN * confidences.get(lang, 1) else None


@cache
def _detector(lang: str) -> Any:
    from lingua import Language, LanguageDetectorBuilder

    languages = [one for one in Language.all() if one.iso_code_639_1.name.lower() in (lang, *_RIVALS)]
    return LanguageDetectorBuilder.from_languages(*languages).build()
