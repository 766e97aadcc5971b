"""SRT and WebVTT, read by line so that everything outside a cue's text stays as it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from casepunct.formats.transcript import Copy, Field, FormatError, Passage, Transcript, lines_of

_TIME = r"(\d{1,9}(?:[:：]\d{1,2}){1,2})(?:[.,:，．。：](\d{0,9}))?"
_TIMING = re.compile(rf"\s*-?{_TIME}\s*-[ -]{{0,3}}>\s*{_TIME}")
_INDEX = re.compile(r"\s*-?\d+(\.\d*)?\s*")
_HEADER = re.compile(r"[\s\ufeff]*WEBVTT")
_LANGUAGE = re.compile(r"Language:\s*(\S+)")
_BLOCK = re.compile(r"(NOTE|STYLE|REGION|Region:)(\s|$)")
_TAG = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\([^()]*\)")
_ROLLING_SHARE = 0.6  # of cues that repeat the one before; silences break the chain


class Cue(NamedTuple):
    lines: list[Field]
    start: float
    end: float

    @property
    def said(self) -> list[str]:
        return [plain for line in self.lines if (plain := _plain(line))]


def looks_like(text: str) -> bool:
    lines = islice((line.text for line in lines_of(text) if line.text.strip()), 20)
    return bool(_HEADER.match(text)) or any(map(_TIMING.match, lines))


def read(text: str) -> Transcript:
    lines, is_vtt = list(lines_of(text)), bool(_HEADER.match(text))
    cues = list(_cues(lines, is_vtt))
    if not cues and not is_vtt and text.strip():
        raise FormatError("has no cue times; pass --format text if it is plain text")
    header = (line.text for line in lines[:20] if is_vtt)
    declared = next(filter(None, map(_LANGUAGE.fullmatch, map(str.strip, header))), None)
    transcript = Transcript(text, language=declared[1] if declared else "", has_markup=True)
    cues = [cue for cue in cues if cue.said and not _SOUND.fullmatch(" ".join(cue.said))]
    repeats = _rolled(cues) or _highlighted(cues) or [0] * len(cues)
    for cue, repeated in zip(cues, repeats, strict=True):
        said, count = [line for line in cue.lines if line.text.strip()], len(transcript.passages)
        if repeated:
            transcript.copies.append(Copy(range(count - repeated, count), said[:repeated], "\n"))
        if repeated == len(cue.said) and "<u>" in "".join(line.text for line in said):
            shown = transcript.passages[count - repeated :]  # and still being said
            transcript.passages[count - repeated :] = [one._replace(end=cue.end) for one in shown]
        for line in said[repeated:]:
            if _plain(line) or "<v" in line.text:
                transcript.passages.append(Passage(line, "\n", cue.start, cue.end))
    return transcript


def _cues(lines: Sequence[Field], is_vtt: bool) -> Iterator[Cue]:
    timings = [(at, found) for at, line in enumerate(lines) if (found := _TIMING.match(line.text))]
    ends = [*(at for at, _ in timings[1:]), len(lines)]
    numbered = (
        bool(timings) and timings[0][0] > 0 and _INDEX.fullmatch(lines[timings[0][0] - 1].text)
    )
    for (at, timing), end in zip(timings, ends, strict=False):
        body = list(lines[at + 1 : end])
        if body and end < len(lines):  # the last line may be the next cue's number or name
            apart = len(body) > 1 and not body[-2].text.strip()
            is_number = _INDEX.fullmatch(body[-1].text)
            if (is_number and (numbered or apart)) or (
                is_vtt and apart and "<" not in body[-1].text
            ):
                body.pop()
        times = _seconds(*timing.group(1, 2)), _seconds(*timing.group(3, 4))
        yield Cue(_until_empty_line(body) if is_vtt else body, *times)


def _until_empty_line(body: list[Field]) -> list[Field]:
    """A line of spaces does not end a cue, nor does a first one that an editor has trimmed."""
    for at, line in enumerate(body):
        follows_blank = at > 0 and not body[at - 1].text.strip()
        if (at > 0 and not line.text) or (follows_blank and _BLOCK.match(line.text)):
            return body[:at]
    return body


def _rolled(cues: Sequence[Cue]) -> list[int] | None:
    """Whether each cue's top line repeats the last line before it, if the whole file rolls."""
    repeats = [int(_plain(cue.lines[0]) == before.said[-1]) for before, cue in pairwise(cues)]
    scrolls = any(
        repeat and len(cue.said) > 1 for repeat, cue in zip(repeats, cues[1:], strict=True)
    )
    timed = any("<c>" in line.text for cue in cues for line in cue.lines)
    rolls = (scrolls or timed) and sum(repeats) >= _ROLLING_SHARE * len(repeats)
    return [0, *repeats] if rolls else None


def _highlighted(cues: Sequence[Cue]) -> list[int] | None:
    """How many lines each cue repeats, if the file shows every cue again as a `<u>` moves on."""
    places = ["\n".join(line.text for line in cue.lines).find("<u>") for cue in cues]
    if 2 * sum(place >= 0 for place in places) <= len(cues):
        return None
    repeats, reached = [0], places[0]
    for (before, cue), place in zip(pairwise(cues), places[1:], strict=True):
        again = cue.said == before.said and (place < 0 or place > reached)
        reached = max(place, reached) if again else place
        repeats.append(len(cue.said) * again)
    return repeats


def _plain(line: Field) -> str:
    return " ".join(_TAG.sub("", line.text).split())


def _seconds(clock: str, fraction: str | None) -> float:
    parts = reversed(re.split("[:：]", clock))
    return sum(int(part) * 60**at for at, part in enumerate(parts)) + float(f"0.{fraction or 0}")
