"""Finds the cues of SRT and WebVTT by line, however loosely they are written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casepunct.formats.line_breaks import split_at_breaks
from casepunct.formats.transcript import Span, clock_seconds

_TIME = r"(\d{1,9}(?:[:：]\d{1,2}){1,2})(?:[.,:，．。：](\d{0,9}))?"
TIMING = re.compile(rf"\s*+-?{_TIME}\s*+-[ -]{{0,3}}>\s*+{_TIME}")
_INDEX = re.compile(r"\s*-?\d+(\.\d*)?\s*")
_OTHER_BLOCK = re.compile(r"(NOTE|STYLE|REGION|Region:)(\s|$)")
_TAG = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")


class Block(NamedTuple):
    """A cue as the file has it. `said` is each of its lines without the tags."""

    lines: list[Span]
    said: list[str]
    start: float
    end: float
    opens_blank: bool  # Its text begins under an empty line.


def blocks_in(lines: Sequence[Span], is_vtt: bool) -> Iterator[Block]:
    """Each cue, with those of its lines that have text or name a voice."""
    timings = [(at, found) for at, line in enumerate(lines) if (found := TIMING.match(line.text))]
    ends = [*(at for at, _ in timings[1:]), len(lines)]
    numbered = (
        bool(timings) and timings[0][0] > 0 and _INDEX.fullmatch(lines[timings[0][0] - 1].text)
    )
    for (at, timing), end in zip(timings, ends, strict=False):
        body = list(lines[at + 1 : end])
        if body and end < len(lines):  # The last line may be the next cue's number or name.
            apart = len(body) > 1 and not body[-2].text.strip()
            is_number = _INDEX.fullmatch(body[-1].text)
            if (is_number and (numbered or apart)) or (
                is_vtt and apart and "<" not in body[-1].text
            ):
                body.pop()
        body = _until_empty_line(body) if is_vtt else body
        shown = [part for line in body for part in split_at_breaks(line) if _shows(part)]
        times = _seconds(*timing.group(1, 2)), _seconds(*timing.group(3, 4))
        yield Block(shown, list(map(plain, shown)), *times, bool(body) and not plain(body[0]))


def plain(line: Span) -> str:
    """A line's text without its tags."""
    return " ".join(_TAG.sub("", line.text).split())


def _shows(line: Span) -> bool:
    return bool(plain(line)) or "<v" in line.text


def _until_empty_line(body: list[Span]) -> list[Span]:
    """A line of spaces does not end a cue, nor does a first one that an editor has trimmed."""
    for at, line in enumerate(body):
        follows_blank = at > 0 and not body[at - 1].text.strip()
        if (at > 0 and not line.text) or (follows_blank and _OTHER_BLOCK.match(line.text)):
            return body[:at]
    return body


def _seconds(clock: str, fraction: str | None) -> float:
    return clock_seconds(f"{clock.replace('：', ':')}.{fraction or 0}") or 0.0
