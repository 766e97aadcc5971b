"""One table, written for a terminal, Markdown, LaTeX or a spreadsheet. Text always stays text."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from casepunct.evaluation.significance import Difference, Interval

_WIDTH = 100  # The most characters in a line of a note or a cell, on a terminal.
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{
            character: f"{{{character}}}" for character in "[]*"
        },  # These are special after a row's end.
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "},
    }
)
_MARKDOWN = re.compile(r"[\\`*_|<>~$&]|\](?=[(\[])")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


@dataclass(frozen=True)
class Table:
    """A cell is text, a count, a score, an `Interval` or `None`."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    digits: int = 3
    note: str = ""

    @property
    def cells(self) -> list[list[str]]:
        """Every row as text."""
        return [[self.cell(value) for value in row] for row in self.rows]

    @property
    def textual(self) -> list[bool]:
        """Which columns hold text, and so are set left."""
        columns = range(len(self.header))
        return [any(isinstance(row[at], str) for row in self.rows) for at in columns]

    def cell(self, value: Any) -> str:
        """One value as text."""
        if isinstance(value, Interval):
            return " ".join(filter(None, self.interval_parts(value)))
        if isinstance(value, float):
            return f"{value:.{self.digits}f}"
        return f"{value:,}" if isinstance(value, int) else " ".join(str(value or "").split())

    def interval_parts(self, interval: Interval) -> tuple[str, str]:
        """An interval's value and its bounds, each as text."""
        sign = "+" if isinstance(interval, Difference) else ""
        value, low, high = (f"{number:{sign}.{self.digits}f}" for number in interval)
        return value, "" if math.isnan(interval.low) else f"[{low}, {high}]"

    def text(self) -> str:
        """The table in aligned columns, for a terminal."""
        lines = [self.header, *(line for row in self.cells for line in _lines_of(row))]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        pads = [str.ljust if left else str.rjust for left in self.textual]
        laid_out = (
            "  ".join(
                pad(cell, n) for pad, cell, n in zip(pads, line, widths, strict=True)
            ).rstrip()
            for line in lines
        )
        return "\n".join(
            filter(None, [self.title, *laid_out, *map(_wrapped, self.note.split("\n"))])
        )

    def markdown(self) -> str:
        """The table in Markdown, under its title."""

        def escaped(text: str) -> str:
            return _MARKDOWN.sub(r"\\\g<0>", text)

        lines = [list(map(escaped, line)) for line in (self.header, *self.cells)]
        lines.insert(1, ["---" if left else "--:" for left in self.textual])
        body = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {escaped(self.title)}", body, escaped(self.note)]))

    def latex(self) -> str:
        """Needs the `booktabs` package."""
        header, *rows = (
            " & ".join(cell.translate(_LATEX) for cell in line) + r" \\"
            for line in (self.header, *self.cells)
        )
        columns = "".join("l" if left else "r" for left in self.textual)
        caption = f"{self.title}. {self.note}".strip().translate(_LATEX)
        opening = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}"]
        closing = [r"\end{tabular}", rf"\caption{{{caption}}}", r"\end{table}"]
        return "\n".join(
            [*opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", *closing]
        )

    def csv(self) -> str:
        """An interval takes three columns. Text that a spreadsheet would run gets a leading `'`."""
        columns = range(len(self.header))
        wide = [any(isinstance(row[at], Interval) for row in self.rows) for at in columns]
        header = [(name, f"{name} low", f"{name} high") for name in self.header]
        buffer = io.StringIO()
        for row in (header, *self.rows):
            fields: list[Any] = []
            for value, three in zip(row, wide, strict=True):
                numbers = value if isinstance(value, tuple) else (value, None, None)
                fields += numbers if three else numbers[:1]
            csv.writer(buffer, lineterminator="\n").writerow(map(_field, fields))
        return buffer.getvalue()


def _lines_of(row: Sequence[str]) -> Iterator[Sequence[str]]:
    """A row as lines of a terminal, so that one long cell does not stretch the whole table."""
    wrapper = textwrap.TextWrapper(_WIDTH, break_long_words=False, break_on_hyphens=False)
    return zip_longest(*(wrapper.wrap(cell) or [""] for cell in row), fillvalue="")


def _wrapped(note: str) -> str:
    return textwrap.fill(note, _WIDTH)


def _field(value: Any) -> Any:
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    return round(value, 6) if isinstance(value, float) else value
