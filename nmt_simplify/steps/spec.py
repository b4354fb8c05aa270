"""What a kind of step must define: its settings, how a run builds it, and how it is loaded."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

from nmt_simplify.steps.step import Step


class Store(Protocol):
    """Where the files of a system's steps are. A run folder is one."""

    casing: Path  # each word's usual casing, by language

    def model(self, name: str) -> Path:
        """Return the folder of a model."""


@dataclass
class LooseFiles:
    """A store for models that lie outside any run folder, or for steps that need no files."""

    models: Mapping[str, Path] = field(default_factory=dict)
    casing: Path = Path("casing.json")

    def model(self, name: str) -> Path:
        return self.models[name]


@dataclass
class StepSpec(ABC):
    """The description of one step. A subclass is a kind of step, and its fields are the kind's settings.

    The fields are stored in system.json, so they must be plain data.
    """

    name: str  # the step's key in a trace's `hops`
    language: str  # of its output

    # A kind that a system has to train cannot be named in the `steps` setting.
    needs_training = False

    @abstractmethod
    def load(self, store: Store) -> Step:
        """Return the step, ready for use."""

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        """Make the description from its fields in system.json. A kind with nested settings overrides this."""
        return cls(**fields)

    def input_files(self) -> list[Path]:
        """Return the user's files that `build` reads."""
        return []

    def build(self, folder: Path) -> None:  # noqa: B027  (most kinds have nothing to build)
        """Write what `load` will need into an empty folder, which the run then keeps as `own_folder`."""

    def own_folder(self, store: Store) -> Path:
        """Return the folder with the files that `build` wrote."""
        return store.model(f"step.{self.name}")

    def files(self, store: Store) -> list[Path]:
        """Return the files and folders that the step's output depends on, for checksums and the cache."""
        return [self.own_folder(store)] if self.own_folder(store).exists() else []

    def cache_identity(self) -> object:
        """Return all that the step's output depends on, besides its files."""
        return [type(self).__name__, self]
