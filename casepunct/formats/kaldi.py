"""Kaldi's `text`: an utterance's id, then its words. Each line is independent."""

import re
from itertools import islice

from casepunct.formats.records import of_records
from casepunct.formats.transcript import Span, Transcript, lines_of

_ID = re.compile(r"\s*\S+")
_LIKELY_ID = re.compile(
    r"(?=\S{0,200}\d)(?=\S{0,200}[A-Za-z_]|(?:\d+-){2})[\w.-]{4,}+(?<![.])(?=\s|$)"
)


def read(text: str, key: str = "") -> Transcript:
    """All that follows each line's id."""
    found = ((line, id.end()) for line in lines_of(text) if (id := _ID.match(line.text)))
    spans = [Span(line.start + at, line.end, line.text[at:]) for line, at in found]
    return of_records(text, spans)


def looks_like(text: str) -> bool:
    """Whether each of the first lines starts with what seems to be an id of its own."""
    lines = islice((line.text for line in lines_of(text) if line.text.strip()), 50)
    ids = [match and match[0] for match in map(_LIKELY_ID.match, lines)]
    return len(ids) > 1 and all(ids) and len(set(ids)) == len(ids)
