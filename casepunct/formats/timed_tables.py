"""A table with a start, an end and a text on each row, such as Whisper's TSV."""

import re
from collections.abc import Sequence
from itertools import islice

from casepunct.formats.tables import SEPARATORS, rows_of
from casepunct.formats.times import MILLISECOND, seconds
from casepunct.formats.transcript import Cue, FormatError, Phrase, Span, Transcript, line_number

_WHISPERS = re.compile(r"[\s\ufeff]{0,200}+start\tend\ttext[ \t]*+(?:[\r\n]|\Z)")
_COLUMNS = ("start", "end", "text")
_LONGEST_USUAL_ROW = 60  # If most rows last longer, their whole numbers are milliseconds.


def is_whispers(text: str) -> bool:
    """Whether the text has exactly Whisper's header, under which nothing is quoted."""
    return bool(_WHISPERS.match(text))


def looks_like(text: str) -> bool:
    """Whether one of the first rows names the three columns."""
    return _header(text) is not None


def read(text: str, key: str = "") -> Transcript:
    """The rows are consecutive speech, so sentences run across them."""
    if not (header := _header(text)):
        if text.strip():
            raise FormatError("has no columns start, end and text; pass --format tsv and --column")
        return Transcript(text)
    separator, header_row, names = header
    cues = []
    for row in islice(rows_of(text, separator, not is_whispers(text)), header_row + 1, None):
        if any(cell.text.strip() for cell in row) and _names(row) != names:
            cues.append(_cue(text, names, row))
    unit = _unit(cues)
    timed = [
        cue._replace(start=seconds(cue.start, unit), end=seconds(cue.end, unit)) for cue in cues
    ]
    return Transcript(text, timed)


def _header(text: str) -> tuple[str, int, list[str]] | None:
    """The separator, the number of the header's row, and the names in that."""
    start = text[:2000]
    for separator in SEPARATORS if "text" in start.lower() else "":
        for number, row in enumerate(islice(rows_of(start, separator), 10)):
            if set(_COLUMNS) <= set(names := _names(row)):
                return separator, number, names
    return None


def _names(row: Sequence[Span]) -> list[str]:
    return [cell.text.strip().lower() for cell in row]


def _cue(text: str, names: Sequence[str], row: Sequence[Span]) -> Cue:
    cells = dict(zip(names, row, strict=False))
    given = [cells[name].text.strip() if name in cells else "?" for name in ("start", "end")]
    start, end = (seconds(time.replace(",", ".")) for time in given)
    is_mistimed = (start is None and given[0]) or (end is None and given[1])
    # A spreadsheet's separator of thousands looks like a decimal sign, and turns time back.
    is_reversed = not given[1].isdigit() and end is not None and (start or 0) > end + 1
    if is_mistimed or is_reversed or any(cell.text.strip() for cell in row[len(names) :]):
        cause = "not a start, an end and a text; mend it, or pass --format tsv and --column"
        raise FormatError(cause, line_number(text, row[0].start))
    speaker = cells["speaker"].text.strip() if "speaker" in cells else ""
    return Cue([Phrase(cells["text"])] if "text" in cells else [], start, end, speaker or None)


def _unit(cues: Sequence[Cue]) -> float:
    times = [(cue.start, cue.end) for cue in cues if cue.start is not None and cue.end is not None]
    if not times or any(start % 1 or end % 1 for start, end in times):
        return 1
    long = [start for start, end in times if end - start > _LONGEST_USUAL_ROW]
    return MILLISECOND if 2 * len(long) >= len(times) else 1
