"""The one exception that a user is meant to see, and the checks of settings that raise it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

_SHOWN_PROBLEMS = 20


class UserError(ValueError):
    """A mistake that the user can put right. The message names the file, line or setting, and the remedy."""


@contextmanager
def naming(setting: str) -> Iterator[None]:
    """Puts the setting in front of an error's message."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{setting}: {error}") from error


def check_choice(setting: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise UserError(f"{setting} is {value!r}; choose one of: {', '.join(choices)}.")


def check_range(group: str, settings: object, names: str, low: float, high: float = float("inf")) -> None:
    """Check that each of the space-separated `names` is unset, or lies from `low` to `high`."""
    for name in names.split():
        value = getattr(settings, name)
        if value is not None and not low <= value <= high:
            allowed = f"{low} or more" if high == float("inf") else f"from {low} to {high}"
            raise UserError(f"{group}.{name} is {value}; it must be {allowed}.")


def check_sentences(sentences: Sequence[str]) -> None:
    if isinstance(sentences, str):
        raise UserError("Give a list of sentences, not one string: simplify([text]).")


def raise_problems(problems: Sequence[str]) -> None:
    """Raise one error with all the problems, so that a sheet can be put right in one go."""
    if problems:
        more = [f"... and {len(problems) - _SHOWN_PROBLEMS:,} more."] if len(problems) > _SHOWN_PROBLEMS else []
        raise UserError("\n".join(["Nothing was imported.", *problems[:_SHOWN_PROBLEMS], *more]))
