"""Loads a model by its name on the hub or from a folder, and converts it. No code that comes with a model is run."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from data_prep.downloads import fetch_weights_once
from data_prep.io.errors import UserError
from nmt_simplify.engines.ctranslate import FOLDER

# The sequence-to-sequence text models for which CTranslate2 has a converter.
CONVERTIBLE = ("bart", "m2m_100", "marian", "mbart", "mt5", "pegasus", "t5", "t5gemma", "t5gemma2", "umt5")


@contextmanager
def loading(name: str | Path) -> Iterator[Any]:
    """Yields the transformers package."""
    import transformers

    fetch_weights_once()
    transformers.utils.logging.disable_progress_bar()
    try:
        yield transformers
    except UserError:
        raise
    except Exception as error:  # the hub's client, torch and transformers share no error type
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"Cannot load the pretrained model {name} ({cause}). Check the name, or copy the model's files from "
            "huggingface.co to a folder and name that as engine.model."
        ) from error


def load_config(name: str) -> Any:
    """Return a model's configuration, and refuse a kind of model that CTranslate2 cannot run."""
    with loading(name) as transformers:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if not config.is_encoder_decoder or config.model_type not in CONVERTIBLE:
        raise UserError(
            f"{name} is a {config.model_type} model. engine.model must be a sequence-to-sequence model that "
            "CTranslate2 can run, such as Marian, T5, mT5, M2M100 or BART."
        )
    return config


def revision(name: str) -> str:
    with loading(name) as transformers:
        return Path(transformers.utils.cached_file(name, "config.json")).parent.name


def load_tokenizer(name: str | Path) -> Any:
    with loading(name) as transformers, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # Marian's tokenizer never calls it
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    # A newly made M2M100 tokenizer leaves its languages out of the vocabulary that CTranslate2 is given.
    tokenizer.add_tokens(list(getattr(tokenizer, "lang_token_to_id", ())), special_tokens=True)
    return tokenizer


def special_pieces(tokenizer: Any) -> set[str]:
    return {*tokenizer.all_special_tokens, *getattr(tokenizer, "lang_token_to_id", ())}


def load_model(name: str, dropout: float) -> Any:
    config = load_config(name)
    for key in "dropout", "dropout_rate":
        if hasattr(config, key):
            setattr(config, key, dropout)
    with loading(name) as transformers:
        kind = transformers.AutoModelForSeq2SeqLM
        model = kind.from_pretrained(name, config=config, dtype="float32", trust_remote_code=False)
    for key, parameter in model.named_parameters():
        # Marian's position encodings load as trainable, but are never saved.
        parameter.requires_grad_(key not in (model._keys_to_ignore_on_save or ()))
    return model


def convert(name: str, model_folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_tokenizer(self, *_: object, **__: object) -> Any:
            return load_tokenizer(name)

    with loading(name):
        Converter(name).convert(str(model_folder / FOLDER), force=True)
