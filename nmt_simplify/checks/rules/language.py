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
    """Return the code of the language that the text is clearly in, if that is not `lang`."""
    lang = _ALIASES.get(lang, lang)
    # The trigram models load at once and clear most text. The full ones take a second to load.
    quick = _confidences(text, lang, trigrams_only=True)
    if quick.get(lang, 1) > 0.5:
        return None
    confidences = _confidences(text, lang, trigrams_only=False)
    best = max(confidences, key=confidences.__getitem__)
    return best if confidences[best] > _MARGIN * confidences[lang] else None


def _confidences(text: str, lang: str, trigrams_only: bool) -> dict[str, float]:
    """By language code. A language that Lingua lacks is absent."""
    ranked = _detector(lang, trigrams_only).compute_language_confidence_values(text)
    return {result.language.iso_code_639_1.name.lower(): result.value for result in ranked}


@cache
def _detector(lang: str, trigrams_only: bool) -> Any:
    from lingua import Language, LanguageDetectorBuilder

    languages = [one for one in Language.all() if one.iso_code_639_1.name.lower() in (lang, *_RIVALS)]
    builder = LanguageDetectorBuilder.from_languages(*languages)
    return (builder.with_low_accuracy_mode() if trigrams_only else builder).build()
