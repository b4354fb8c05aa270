"""The lexicons, corpora and test sets that ship with the package."""

from pathlib import Path

BUNDLED = Path(__file__).parent
BUNDLED_MODELS = {"lexical-en": "en", "lexical-nl": "nl"}  # the language of each lexical model
