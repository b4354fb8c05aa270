"""The one path from raw text to what a model reads, in training and in use."""

import re
import unicodedata
from dataclasses import dataclass

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_ESCAPES = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", "\\/": "/"}
_ESCAPE = re.compile(r"-[LlRr][RrSsCc][Bb]-|\\/")
_LOOSE_SPACE = re.compile(r" (?=[.,;:!?]+(?:[ )\]]|$)|[)\]])|(?<=[(\[]) ")
_SPACE_BEFORE_MARK = re.compile(r" [.,;:!?)\]]")
_ENGLISH_CLITIC = re.compile(r" (?=(?:'(?:s|re|ve|ll|d|m)|n't)\b)", re.IGNORECASE)
_DOUBLE_QUOTE = re.compile(r"[\"“”„«»]|``|''")
# An opening mark before an elision ('s avonds, 't, 'em) or a year ('90) is an apostrophe.
_SINGLE_QUOTED = re.compile(r"(?<!\w)['`](?!(?:[stnkmr]|ns|em|\d\d)\b)(.{1,400}?)'(?!\w|(?<= ')\w)", re.IGNORECASE)
_TOKENISED_DOUBLE = re.compile(r"`` ?| ?''")
_TOKENISED_SINGLE = re.compile(r"` (.{1,400}?) '(?!\w)")
_BULLETS = "•·▪●■◦"
_TOKEN = re.compile(r"\w+(?:(?:-|(?<=\d)[.,](?=\d))\w+)*|\S")
_NOT_A_WORD = re.compile(r"[\W_]+")


@dataclass
class TextSettings:
    """How text is normalised before a model reads it."""

    lowercase: bool
    strip_punctuation: bool


def normalise(text: str, language: str, settings: TextSettings) -> str:
    """Return the text in NFC, with single spaces and ordinary punctuation, whether or not it came tokenised."""
    # Each rule stands behind a cheap test, as most of a corpus's millions of lines need none of them.
    if not text.isprintable() or "  " in text:
        text = " ".join(_INVISIBLE.sub("", text).split())
    text, plain = text.strip(), text.isascii()
    if not plain:
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("‘", "'")
    if "B-" in text or "b-" in text or "\\" in text:
        text = _ESCAPE.sub(lambda match: _ESCAPES[match[0].lower()], text)
    apostrophe = "'" in text
    if apostrophe and language == "en" and (" '" in text or " n'" in text.lower()):
        text = _ENGLISH_CLITIC.sub("", text)
    if settings.strip_punctuation and (apostrophe or not plain or '"' in text or "`" in text):
        text = _without_quotes(text)
    elif "`" in text or "''" in text:
        text = _TOKENISED_SINGLE.sub(r"'\1'", _TOKENISED_DOUBLE.sub('"', text))
    if _SPACE_BEFORE_MARK.search(text) or "( " in text or "[ " in text:
        text = tidy_spaces(text)
    return text.lower() if settings.lowercase else text


def _without_quotes(text: str) -> str:
    bare = _DOUBLE_QUOTE.sub("", text).lstrip(_BULLETS)
    if bare.count("'") + bare.count("`") > 1:
        bare = _SINGLE_QUOTED.sub(r"\1", bare)
    return text if bare == text else " ".join(bare.split())


def tidy_spaces(text: str) -> str:
    return _LOOSE_SPACE.sub("", " ".join(text.split()))


def tokenise(text: str) -> list[str]:
    """Split the text into words and single marks. Numbers such as `0,5` and hyphenated words stay whole."""
    return _TOKEN.findall(text)


def sentence_key(text: str) -> str:
    """Return what stays the same of a normalised sentence under another casing or tokenisation."""
    return _NOT_A_WORD.sub("", text.lower()) or text
