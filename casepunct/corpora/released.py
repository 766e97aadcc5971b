"""The data set as the paper released it: a word, its 16 base features and its class on a line."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from casepunct.corpora.corpus import Document
from casepunct.errors import CasepunctError
from casepunct.text import Label, lower
from casepunct.text.columns import BASE_COLUMNS

HEADER = ("word", *BASE_COLUMNS, "class")


def format_released(documents: Iterable[Document]) -> str:
    """Tab-separated under a header, with a blank line after each document."""
    lines = ["\t".join(HEADER)]
    for document in documents:
        assert document.columns is not None
        features = (document.columns[name] for name in BASE_COLUMNS)
        lines += map("\t".join, zip(document.words, *features, document.labels, strict=True))
        lines.append("")
    return "\n".join(lines) + "\n"


def is_released(path: Path, text: str) -> bool:
    if path.name.lower().removesuffix(".gz").endswith((".tsv", ".csv")):
        return True
    first = text.lstrip()[:2000].partition("\n")[0].split()
    return len(first) == len(HEADER) and (tuple(first) == HEADER or _is_class(first[-1]))


def read_released(path: Path, text: str) -> Iterator[Document]:
    """The header is optional, and spaces may stand for tabs."""
    rows: list[list[str]] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        fields = [sys.intern(_unquoted(field)) for field in line.split()]
        if not fields and rows:
            words, *features, labels = map(list, zip(*rows, strict=True))
            columns = dict(zip(BASE_COLUMNS, features, strict=True))
            yield Document("", [lower(word) for word in words], labels, columns)
            rows = []
        if not fields or tuple(field.lower() for field in fields) == HEADER:
            continue
        if len(fields) != len(HEADER):
            raise CasepunctError(
                f"{path}, line {number}: {len(fields)} field(s); give a word, 16 features and "
                "a class, separated by tabs, as `export` writes them"
            )
        if not _is_class(fields[-1]):
            raise CasepunctError(
                f"{path}, line {number}: {fields[-1]!r} is not a class; "
                "end the line with one such as NOCHANGE or CAP1+COMMA"
            )
        rows.append(fields)


def _unquoted(field: str) -> str:
    """Spreadsheets quote cells when they save; our words and tags hold no double quote."""
    return field[1:-1] if len(field) > 2 and field[0] == field[-1] == '"' else field


def _is_class(name: str) -> bool:
    try:
        Label.parse(name)
    except ValueError:
        return False
    return True
