"""A study's file: named rows of overrides, each run with each seed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from data_prep.io.errors import UserError, check_choice, naming
from data_prep.io.files import read_lines
from nmt_simplify.config import load_configs
from nmt_simplify.settings.conversion import parse_mapping, typed
from nmt_simplify.settings.schema import Config


@dataclass
class Study:
    """Several runs to compare, as a study's YAML file describes them."""

    title: str
    rows: dict[str, list[str]]  # name: overrides. The first row is tested against each of the others
    shared: list[str] = field(default_factory=list)
    seeds: list[int] = field(default_factory=lambda: [1, 2, 3])
    configs: str = ""  # a folder of further config groups, relative to the file

    def __post_init__(self) -> None:
        if not self.rows or not self.seeds or len(set(self.seeds)) < len(self.seeds):
            raise UserError("A study needs one or more rows, and one or more seeds that differ.")

    def overrides(self, row: str, extra: Sequence[str]) -> list[str]:
        """Return a row's overrides.

        Of two values for a key, the row's beats the command line's, and that beats the shared one.
        """
        by_key = {one.partition("=")[0].lstrip("+"): one for one in (*self.shared, *extra, *self.rows[row])}
        if "seed" in by_key:
            raise UserError("A study sets `seed` itself. Use --seeds, or `seeds` in its file.")
        return [*by_key.values(), f"seed={','.join(map(str, self.seeds))}"]

    def runs(self, extra: Sequence[str]) -> dict[str, list[Config]]:
        """Return each row's settings for every seed. Every row is checked here, before any of them runs."""
        runs = {}
        for row in self.rows:
            with naming(f"The row {row!r}"):
                runs[row] = load_configs(self.overrides(row, extra), sweep=True, own_folders=True)
            if len(runs[row]) > len(self.seeds) or runs[row][0].until != "score":
                raise UserError(f"The row {row!r} must be one whole run: no list of values, and no `until`.")
        return runs


def read_study(path: Path, seeds: Sequence[int] | None = None, only: Sequence[str] | None = None) -> Study:
    text = "\n".join(read_lines(path))
    with naming(str(path)):
        study = typed(Study, parse_mapping(text), {"seeds": list(seeds)} if seeds else {})
        for row in only or ():
            check_choice("A name after --only", row, study.rows)
    study.rows = {row: overrides for row, overrides in study.rows.items() if not only or row in only}
    if study.configs:
        study.shared.append(f"hydra.searchpath=['file://{(path.parent / study.configs).absolute()}']")
    return study
