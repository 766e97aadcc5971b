"""One table, written for a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Table:
    """A cell is text, a count, a score or `None`. The first column is set left, the rest right."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    digits: int = 3

    @property
    def cells(self) -> list[list[str]]:
        return [[self._cell(value) for value in row] for row in self.rows]

    def text(self) -> str:
        lines = [list(self.header), *self.cells]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        laid_out = (
            "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip()
            for line in lines
        )
        return "\n".join([self.title, *laid_out])

    def _cell(self, value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.{self.digits}f}"
        return f"{value:,}" if isinstance(value, int) else str(value or "")
