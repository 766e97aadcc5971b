"""The line breaks that subtitles spell out within a line of the file."""

import re

from casepunct.formats.transcript import Span

_BREAK = re.compile(r"(?i:\[br\]|<br\s{0,3}/?>)|\\N|\Z")


def split_at_breaks(line: Span) -> list[Span]:
    """The lines that one line of the file shows."""
    parts, start = [], 0
    for found in _BREAK.finditer(line.text):
        end = found.start()
        parts.append(Span(line.start + start, line.start + end, line.text[start:end]))
        start = found.end()
    return parts
