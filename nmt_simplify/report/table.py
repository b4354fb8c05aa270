"""A table of results, and its forms: Markdown that also reads well in a terminal, CSV and LaTeX."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from data_prep.io.files import replacing
from data_prep.io.sheets import Value, csv_bytes


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


class PValue(float):
    """A number that a table prints as a p-value."""


Cell = str | int | float | Estimate | None

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "]": "{]}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "*": "{*}"}
_LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}
_MARKUP = re.compile(r"[\\|*`]|<(?=[A-Za-z/!?])|(?<=\])\(|(?<!\w)_|&(?=#?\w+;)")


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return cell_text(cell.value) + ("" if math.isnan(cell.low) else f" [{cell.low:z.2f}, {cell.high:z.2f}]")
    if isinstance(cell, float) and math.isnan(cell):
        return "undefined"
    if isinstance(cell, PValue):
        return f"{cell:.3f}" if cell >= 0.0005 else "<0.001"
    if isinstance(cell, float):
        return f"{cell:z.2f}"
    if isinstance(cell, int):
        return f"{cell:,}"
    return " ".join((cell or "").split())


@dataclass
class Table:
    """A titled table of results, with its note and warnings."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    warnings: Sequence[str] = field(default_factory=list)

    @property
    def numeric(self) -> list[bool]:
        return [not any(isinstance(row[column], str) for row in self.rows) for column in range(len(self.header))]

    def texts(self) -> list[list[str]]:
        return [list(map(cell_text, row)) for row in (self.header, *self.rows)]

    def markdown(self) -> str:
        texts = [list(map(markdown_text, row)) for row in self.texts()]
        columns = list(
            zip([max(3, *map(len, column)) for column in zip(*texts, strict=True)], self.numeric, strict=True)
        )
        texts.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in columns])
        lines = (
            [
                text.rjust(width) if right else text.ljust(width)
                for text, (width, right) in zip(row, columns, strict=True)
            ]
            for row in texts
        )
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        warnings = [f"Warning: {markdown_text(warning)}" for warning in self.warnings]
        return "\n\n".join(filter(None, [f"## {markdown_text(self.title)}", grid, markdown_text(self.note), *warnings]))

    def csv(self) -> bytes:
        """Return the table as CSV: unrounded, with an interval's ends in columns of their own."""
        columns: list[list[Value]] = []
        for place, name in enumerate(self.header):
            cells = [row[place] for row in self.rows]
            values = (cell.value if isinstance(cell, Estimate) else cell for cell in cells)
            columns.append([name, *values])
            if any(isinstance(cell, Estimate) for cell in cells):
                for end in "low", "high":
                    columns.append([f"{name} {end}", *(getattr(cell, end, None) for cell in cells)])
        rows = zip(*columns, strict=True)
        return csv_bytes(
            [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row] for row in rows
        )

    def latex(self) -> str:
        """Return the table as LaTeX, which needs the booktabs package."""
        header, *rows = (" & ".join(map(_latex_text, row)) + r" \\" for row in self.texts())
        caption = _latex_text(" ".join([f"{self.title}.", self.note, *self.warnings]).strip())
        alignment = "".join("r" if right else "l" for right in self.numeric)
        tabular = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        return "\n".join([r"\begin{table}", rf"\caption{{{caption}}}", *tabular, r"\end{tabular}", r"\end{table}"])

    def files(self) -> dict[str, bytes]:
        """Return each form of the table, by a file name."""
        stem = re.sub(r"\W+", "-", self.title.partition(" (")[0].lower()).strip("-")[:80]
        forms = {"md": f"{self.markdown()}\n".encode(), "csv": self.csv(), "tex": f"{self.latex()}\n".encode()}
        return {f"{stem}.{suffix}": content for suffix, content in forms.items()}


def write_tables(tables: Sequence[Table], folder: Path) -> None:
    """Write each table in every form. The files are numbered, so that tables of one title keep apart."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, table in enumerate(tables, 1):
        for name, content in table.files().items():
            with replacing(folder / f"{number:02}-{name}") as temporary:
                temporary.write_bytes(content)


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _latex_text(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)
