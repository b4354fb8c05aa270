"""Checks plain values against a settings class, through OmegaConf."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from data_prep.io.errors import UserError

T = TypeVar("T")


def typed(kind: type[T], *layers: dict[str, Any] | DictConfig) -> T:
    """Return the layers' values as an instance of a settings class. A later layer overrides an earlier one."""
    with naming_bad_settings():
        return cast(T, OmegaConf.to_object(OmegaConf.merge(kind, *layers)))


def parse_mapping(text: str) -> DictConfig:
    """Parse YAML that must be a mapping of names to values."""
    try:
        parsed = OmegaConf.create(text)
    except YAMLError as error:
        raise UserError(f"It is not YAML ({' '.join(str(error).split())}).") from error
    except (AssertionError, OmegaConfBaseException):
        parsed = None
    if not isinstance(parsed, DictConfig):
        raise UserError("It must be a mapping of names to values.")
    return parsed


@contextmanager
def naming_bad_settings(*other_errors: type[Exception]) -> Iterator[None]:
    """Turn the errors of OmegaConf and YAML, and those named, into one line for the user."""
    errors: tuple[type[Exception], ...] = (OmegaConfBaseException, YAMLError, *other_errors)
    try:
        yield
    except errors as error:
        cause = "".join(f"{part}\n" for part in (error, error.__cause__) if part).partition("Config search path")[0]
        lines = [line.strip() for line in cause.splitlines() if not re.search(r"_type=|^To append|^\s*$", line)]
        raise UserError(f"Bad setting: {' '.join(lines)} (docs/configuration.md lists the settings.)") from error
