"""Advanced SubStation Alpha and its forerunner SSA, whose speech is in `Dialogue:` lines."""

import re
from collections.abc import Iterator

from casepunct.formats.transcript import (
    Cue,
    FormatError,
    Phrase,
    Span,
    Transcript,
    clock_seconds,
    lines_of,
)

_START = re.compile(
    r"(?:[\s\ufeff]|;[^\r\n]*+){0,200}+\[(?:Script Info|V4\+? Styles|Events)\]", re.I
)
_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_BETWEEN_TEXT = re.compile(r"\{[^{}]*\}|\\[Nnh]|\Z")
_DRAWING = re.compile(r"\\p(\d+)")
_PLACED = re.compile(r"\\(?:pos|move)\(")
_FEWEST_UNPLACED = 0.05
_NOT_SPOKEN = re.compile(
    r"""(?<![A-Za-z]) (?: OP | ED | (?i: signs? | (?:ep)?title | notes? | staff | credits?
    | (?<!off.)screen | songs? | lyrics? | romaji | kanji | fx ) ) (?![a-z])""",
    re.X,
)
_GAPS = {r"\N": "\n", r"\n": "\n", r"\h": " "}


def looks_like(text: str) -> bool:
    """Whether the text opens with one of the format's sections."""
    return bool(_START.match(text))


def read(text: str, key: str = "") -> Transcript:
    """The speech in order of time, and then the signs. An event drawn again is a copy."""
    transcript, count = Transcript(text), 0
    seen: dict[tuple[object, ...], range] = {}
    for cue in sorted(_cues(text), key=lambda cue: (cue.is_fixed, cue.start or 0)):
        spans = [phrase.span for phrase in cue.phrases]
        same = cue.start, cue.end, cue.speaker, cue.is_fixed, *(span.text for span in spans)
        if same in seen:
            transcript.twins += zip(seen[same], spans, strict=True)
        elif spans:
            seen[same] = range(count, count + len(spans))
            transcript.cues.append(cue)
            count += len(spans)
    if not seen and text.strip() and not looks_like(text):
        raise FormatError(
            "has no [Script Info] or [Events]; pass --format text if it is plain text"
        )
    return transcript


def _cues(text: str) -> Iterator[Cue]:
    """A sign or a song is told by its style, its effect, or a place of its own on the screen."""
    events = list(_events(text))
    placed = [bool(_PLACED.search(fields["text"])) for fields, _ in events]
    # Some tools place every line, and then that says nothing.
    places_tell = placed.count(False) > _FEWEST_UNPLACED * len(placed)
    for (fields, phrases), is_placed in zip(events, placed, strict=True):
        times = clock_seconds(fields.get("start", "")), clock_seconds(fields.get("end", ""))
        speaker = fields.get("name") or fields.get("actor") or None
        names = f"{fields.get('style', '')} {fields.get('effect', '')}"
        is_sign = (is_placed and places_tell) or bool(_NOT_SPOKEN.search(names))
        yield Cue(phrases, *times, speaker, opens=is_sign, is_fixed=is_sign)


def _events(text: str) -> Iterator[tuple[dict[str, str], list[Phrase]]]:
    section, names = "", _USUAL_FIELDS.split(",")
    for number, line in enumerate(lines_of(text), 1):
        kind, _, rest = line.text.partition(":")
        kind = kind.strip().lower()
        if kind.startswith("[") and kind.endswith("]"):
            section = kind
        elif section == "[events]" and kind == "format":
            names = [name.strip() for name in rest.lower().split(",")]
        elif section == "[events]" and kind == "dialogue":
            *values, said = rest.split(",", len(names) - 1)
            if len(values) < len(names) - 1:
                raise FormatError(f"a Dialogue line needs {len(names)} fields; mend it", number)
            fields = dict(zip(names, map(str.strip, values), strict=False))
            yield fields | {"text": said}, list(_phrases(said.rstrip(), line.end - len(said)))


def _phrases(said: str, offset: int) -> Iterator[Phrase]:
    """The text between the tags and the line breaks, other than a drawing."""
    gap, done, is_drawing = "\n", 0, False
    for match in _BETWEEN_TEXT.finditer(said):
        text = said[done : match.start()]
        if text.strip() and not is_drawing:
            yield Phrase(Span(offset + done, offset + match.start(), text), gap)
            gap = ""
        elif text:
            gap = gap or " "
        gap = gap if gap == "\n" else _GAPS.get(match[0], gap)
        is_drawing = bool(int(scales[-1])) if (scales := _DRAWING.findall(match[0])) else is_drawing
        done = match.end()
