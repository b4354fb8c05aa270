"""Markdown tables that also read well in a terminal."""

from collections.abc import Sequence

Cell = str | int | float | None


def table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    texts = [list(header), *([_text(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*texts, strict=True)]
    numeric = [not any(isinstance(row[column], str) for row in rows) for column in range(len(header))]
    texts.insert(1, ["-" * (width - right) + ":" * right for width, right in zip(widths, numeric, strict=True)])
    lines = (
        [
            text.rjust(width) if right else text.ljust(width)
            for text, width, right in zip(row, widths, numeric, strict=True)
        ]
        for row in texts
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    if isinstance(cell, int):
        return f"{cell:,}"
    return (cell or "").replace("|", "\\|")
