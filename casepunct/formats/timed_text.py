"""Text whose times stand on lines of their own: SBV, time codes, Otter and YouTube's panel."""

import re
from collections.abc import Iterator
from itertools import islice

from casepunct.formats.line_breaks import split_at_breaks
from casepunct.formats.transcript import (
    Cue,
    FormatError,
    Phrase,
    Span,
    Transcript,
    clock_seconds,
    lines_of,
)

_CLOCK = r"\d{1,3}(?::\d\d){1,2}"
_SBV = re.compile(rf"\s*(?P<start>{_CLOCK}\.\d+) ?, ?(?P<end>{_CLOCK}\.\d+)\s*")
_CODE = r"\d\d(?:[:;]\d\d){3}"
_CODES = re.compile(rf"\s*\[?(?P<start>{_CODE})[ \t-]{{1,5}}(?P<end>{_CODE})\]?\s*")
_FRAMES_A_SECOND = 30  # The file does not say, and any other rate is at most a few frames off.
_OTTER = re.compile(
    rf"(?:(?P<speaker>\S.{{0,60}}?)(?:[ \u00a0]{{2}}|\t))?\s{{0,9}}(?P<start>{_CLOCK})\s*"
)
_PANEL = re.compile(rf"\s*(?P<start>{_CLOCK})\s*")
_SPEAKER = re.compile(r"(?:Unknown|[A-Z]\w+ \d+|[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})")
_FOOTER = re.compile(r"\s*Transcribed by (https?://)?otter\.ai\s*")
_Block = tuple[re.Match[str], list[Span]]  # A line with a time, and the lines under it.


def looks_like_sbv(text: str) -> bool:
    """Whether the first line is a start and an end, or SubViewer's header."""
    return any(_SBV.fullmatch(line) or line == "[INFORMATION]" for line in _first_lines(text, 1))


def looks_like_time_codes(text: str) -> bool:
    """Whether a start and an end with frames stand near the top, as video editors write them."""
    return any(map(_CODES.fullmatch, _first_lines(text, 3)))


def looks_like_otter(text: str) -> bool:
    """Whether a name and a time head the text, or head two paragraphs under a title."""
    headers = [_OTTER.fullmatch(line) for line in _first_lines(text, 14)]
    named = [header for header in headers if header and header["speaker"]]
    return bool(named) and (bool(headers[0]) or len(named) > 1)


def looks_like_panel(text: str) -> bool:
    """Whether the text begins with a time, or with a title and a time, and has another soon."""
    times = [bool(_PANEL.fullmatch(line)) for line in _first_lines(text, 8)]
    return any(times[:2]) and (sum(times) > 1 or times == [True, False])


def read_sbv(text: str, key: str = "") -> Transcript:
    """The blank line after a cue ends no sentence."""
    return Transcript(text, [_cue(*block) for block in _blocks(text, _SBV)], has_blocks=True)


def read_time_codes(text: str, key: str = "") -> Transcript:
    """In a transcript, unlike in captions, a line that names the speaker heads every text."""
    blocks, cues = list(_blocks(text, _CODES)), []
    names = [lines[0].text.strip() for _, lines in blocks if len(lines) > 1]
    has_names = len(names) == len(blocks) and (
        2 * len(set(names)) <= len(names) or all(map(_SPEAKER.fullmatch, names))
    )
    for head, lines in blocks:
        speaker = lines.pop(0).text.strip() if has_names else None
        times = map(_code_seconds, head.group("start", "end"))
        cues.append(Cue(list(map(Phrase, lines)), next(times), next(times), speaker))
    return Transcript(text, cues)


def read_otter(text: str, key: str = "") -> Transcript:
    """A sentence can run on into the same speaker's next paragraph."""
    blocks = _blocks(text, _OTTER)
    return Transcript(
        text,
        [
            _cue(head, [one for one in lines if not _FOOTER.fullmatch(one.text)])
            for head, lines in blocks
        ],
        has_blocks=True,
    )


def read_panel(text: str, key: str = "") -> Transcript:
    """Where a time has one line as a rule, a second one is the title of the next chapter."""
    blocks, cues = list(_blocks(text, _PANEL)), []
    counts = [len(lines) for _, lines in blocks]
    has_titles = max(counts, default=0) <= 2 and counts.count(2) <= counts.count(1)
    for at, (head, lines) in enumerate(blocks, 1):
        is_titled = has_titles and len(lines) == 2 and at < len(blocks)
        cues.append(_cue(head, lines[:1] if is_titled else lines, "\n"))
    return Transcript(text, cues, has_blocks=True)


def _code_seconds(code: str) -> float:
    hours, minutes, seconds, frames = map(int, re.split("[:;]", code))
    return round(3600 * hours + 60 * minutes + seconds + min(frames / _FRAMES_A_SECOND, 0.99), 3)


def _first_lines(text: str, count: int) -> list[str]:
    return list(islice((line.text for line in lines_of(text) if line.text.strip()), count))


def _blocks(text: str, header: re.Pattern[str]) -> Iterator[_Block]:
    """Whatever stands before the first time is a title, and not speech."""
    blocks: list[_Block] = []
    for line in lines_of(text):
        if head := len(line.text) < 200 and header.fullmatch(line.text):
            blocks.append((head, []))
        elif blocks and line.text.strip():
            blocks[-1][1].extend(split_at_breaks(line))
    if not blocks and text.strip():
        raise FormatError("has no line with a time; pass --format text if it is plain text")
    return iter(blocks)


def _cue(head: re.Match[str], lines: list[Span], gap: str = "\n") -> Cue:
    fields = head.groupdict()
    phrases = [Phrase(line, "\n" if at else gap) for at, line in enumerate(lines)]
    speaker = (fields.get("speaker") or "").strip() or None
    return Cue(
        phrases, clock_seconds(fields["start"]), clock_seconds(fields.get("end", "")), speaker
    )
