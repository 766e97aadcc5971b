"""One column of a CSV or TSV file. Each cell is independent, and keeps its place and quotes."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from casepunct.formats.records import of_records
from casepunct.formats.transcript import (
    FormatError,
    Span,
    Transcript,
    Unrecognised,
    line_number,
)

SEPARATORS = ",;\t|"
_ROWS_TO_THE_HEADER = 50


def _read(usual_separator: str, text: str, column: str) -> Transcript:
    if not column:
        raise Unrecognised("is a table; name the column of the text with --column")
    if not text.strip():
        return Transcript(text)
    separator, header_row = _find_header(text, column, usual_separator)
    header, *rows = islice(rows_of(text, separator), header_row, None)
    names = [cell.text.strip() for cell in header]
    places = [at for at, name in enumerate(names) if name == column.strip()]
    places = places or [at for at, name in enumerate(names) if _key(name) == _key(column)]
    if len(places) > 1:
        raise FormatError(f"has {len(places)} columns named {column!r}; rename all but one")
    (place,), cells = places, []
    for row in rows:
        if any(cell.text.strip() for cell in row[len(header) :]):
            raise FormatError(
                f"{len(row)} cells for {len(header)} columns; quote any that hold {separator!r}",
                line_number(text, row[0].start),
            )
        is_header = [cell.text.strip() for cell in row] == names and len(names) > 1
        said = row[place].text.strip() if place < len(row) and not is_header else ""
        if said:
            cells.append(row[place])
    return of_records(text, cells)


read_csv, read_tsv = partial(_read, ","), partial(_read, "\t")


def _find_header(text: str, column: str, usual_separator: str) -> tuple[str, int]:
    """The separator and row that show the column among the most others. Titles may lie above."""
    found, seen = [], list[str]()
    for separator in dict.fromkeys(usual_separator + SEPARATORS):
        rows = islice(rows_of(text, separator), _ROWS_TO_THE_HEADER)
        filled = [[cell.text.strip() for cell in row if cell.text.strip()] for row in rows]
        seen = max([seen, *filled[:5]], key=len)
        naming = [at for at, cells in enumerate(filled) if _key(column) in map(_key, cells)]
        found += [(len(filled[at]), -at, separator) for at in naming]
    if not found:
        raise FormatError(f"has no column {column!r}; choose from {', '.join(seen)[:200]}")
    _, row, separator = max(found, key=lambda option: option[:2])
    return separator, -row


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def rows_of(text: str, separator: str, has_quoting: bool = True) -> Iterator[list[Span]]:
    """The cells of each row. A quoted cell's place is inside its quotation marks."""
    plain = rf"[^{re.escape(separator)}\r\n]"
    # Many tools quote nothing in TSV, so a quotation that would swallow other rows is plain text.
    quoted = r'(?:[^"\t]++|"")*+|(?:[^"\r\n]++|"")*+' if separator == "\t" else r'(?:[^"]++|"")*+'
    quoted = quoted if has_quoting else "(?!)"
    cell = re.compile(rf'(?: *+"({quoted})" *+|({plain}*))({re.escape(separator)}|\r\n|\r|\n|\Z)')
    row, unquoted = [], partial(_quoted_if_needed, separator)
    for match in cell.finditer(text, text.startswith("\ufeff")):
        if match[1] is None:
            row.append(Span(*match.span(2), match[2], unquoted))
        else:
            row.append(Span(*match.span(1), match[1].replace('""', '"'), _escaped))
        if match[3] != separator:
            yield row
            row = []


def _escaped(text: str) -> str:
    return text.replace('"', '""')


def _quoted_if_needed(separator: str, text: str) -> str:
    return f'"{_escaped(text)}"' if separator in text else text
