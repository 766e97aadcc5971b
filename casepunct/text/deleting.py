"""Deletes words from a text, and closes the holes that they leave. Its tags stay."""

from collections.abc import Iterable, Iterator

import regex

from casepunct.text.edits import Edit
from casepunct.text.positions import Token

_TAGS = r"(?:<[^<>]{0,200}>|\{[^{}]{0,200}\}){0,9}"
_SPACE = r"(?P<space>(?:[ \t\u00a0]|&nbsp;)++)"
_NEWLINE = r"(?>\r*\n|\r)"
_SPACE_BEFORE = regex.compile(rf"(?r)(?<=\S){_SPACE}{_TAGS}")
_SPACE_AFTER = regex.compile(_TAGS + _SPACE)
_LINE_BEFORE = regex.compile(rf"(?r)(?:{_NEWLINE}|^|(?<=\u2029))[ \t]*+")
_LINE_AFTER = regex.compile(rf"{_NEWLINE}|(?=\u2029)|\Z")
_BREAKING_OFF = regex.compile(r"[-‐‑–—]++[,.…]*+|[,.…]*+ (?:--|[–—])(?!\S)")


def spans_of(text: str, token: Token) -> list[tuple[int, int]]:
    """Where a word stands with its marks and its dash, but not any tag or quote among them."""
    dash = _BREAKING_OFF.match(text, token.end)
    end = dash.end() if dash else token.end
    return [(token.start, end), *(span for span in token.gap.mark_spans if span[0] >= end)]


def deleted(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Edit]:
    """The edits that delete some spans, in order, each with one space beside it.

    A line that loses all its words goes too, since a blank one would end a paragraph.
    """
    done = 0  # Nothing before this can be deleted again.
    for start, end in _merged(text, spans):
        yield start, end, ""
        if not any(map(str.isalnum, text[start:end])):  # This is a mark beyond a word's tag.
            continue
        before = _SPACE_BEFORE.match(text, 0, start)
        if before and before.start("space") >= done:
            yield *before.span("space"), ""
        else:
            line = _LINE_BEFORE.match(text, 0, start)
            if after := _SPACE_AFTER.match(text, end):
                yield *after.span("space"), ""
                end = after.end("space")
            if line and (line_end := _LINE_AFTER.match(text, end)):
                if line[0].strip(" \t") and line.start() >= done:
                    yield line.start(), start, ""
                else:
                    yield end, (end := line_end.end()), ""
        done = end


def _merged(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and not text[merged[-1][1] : start].strip(" \t"):
            start = merged.pop()[0]
        merged.append((start, end))
    return merged
