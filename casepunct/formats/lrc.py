"""LRC: each line has a start, and in the enhanced form so has each word."""

import re
from collections.abc import Iterator
from itertools import islice

from casepunct.formats.transcript import (
    Cue,
    FormatError,
    Span,
    Transcript,
    clock_seconds,
    lines_of,
    stamped_phrases,
)

_TIME_TAG = re.compile(r"\s*+\[(\d{1,3}:\d\d)(?:[.:](\d{1,3}))?\]")
_TIME_TAGS = re.compile(f"(?:{_TIME_TAG.pattern})++")
_MOST_REPEATS = 200  # No line is sung more often, and time stays linear in the length of a file.
_METADATA = re.compile(r"\s*\[([a-zA-Z#]+):([^\]]*)\]\s*")


def looks_like(text: str) -> bool:
    """Whether the first lines are all metadata or timed lines."""
    lines = list(islice((line.text for line in lines_of(text) if line.text.strip()), 20))
    timed = sum(bool(_TIME_TAGS.match(line)) for line in lines)
    return timed > 0 and timed + sum(bool(_METADATA.fullmatch(line)) for line in lines) == len(
        lines
    )


def read(text: str, key: str = "") -> Transcript:
    """The lines in order of time. A line with no text ends the one before."""
    timed = sorted(_timed_lines(text), key=lambda cue: cue.start or 0)
    if not timed and not all(
        _METADATA.fullmatch(line) for line in text.splitlines() if line.strip()
    ):
        raise FormatError("has no times such as [00:12.00]; pass --format text if it is plain text")
    cues: list[Cue] = []
    for cue in timed:
        if cue.phrases:
            cues.append(cue)
        elif cues and cues[-1].end is None:
            cues[-1] = cues[-1]._replace(end=cue.start)
    return Transcript(text, cues, has_markup=True)


def _timed_lines(text: str) -> Iterator[Cue]:
    """A line with several times is a cue at each, of which only the first is written back."""
    offset = 0.0
    for line in lines_of(text):
        if tags := _TIME_TAGS.match(line.text):
            said = Span(line.start + tags.end(), line.end, line.text[tags.end() :])
            clocks = (f"{clock}.{part or 0}" for clock, part in _TIME_TAG.findall(tags[0]))
            times = sorted({clock_seconds(clock) or 0 for clock in clocks})[:_MOST_REPEATS]
            for time in times:
                phrases = (
                    stamped_phrases(said, time - times[0] - offset) if said.text.strip() else []
                )
                if time != times[0]:
                    phrases = [one._replace(span=_unwritten(one.span, line.end)) for one in phrases]
                yield Cue(phrases, round(time - offset, 6))
        elif (about := _METADATA.fullmatch(line.text)) and about[1].lower() == "offset":
            offset = int(about[2]) / 1000 if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", about[2]) else 0.0


def _unwritten(span: Span, place: int) -> Span:
    return Span(place, place, span.text, encode=lambda new: "")
