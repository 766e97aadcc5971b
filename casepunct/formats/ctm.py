"""CTM: a word a line, after its recording, channel, start and duration."""

import re
from collections.abc import Iterator
from itertools import islice

from casepunct.formats.spacing import gap_between
from casepunct.formats.times import added, seconds
from casepunct.formats.transcript import Cue, FormatError, Phrase, Span, Transcript, lines_of

_TIME = r"(\*|-?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?)"
_ALTERNATION = ("<ALT_BEGIN>", "<ALT>", "<ALT_END>")
_ROW = re.compile(rf"\s*+(\S++)\s++(\S++)\s++{_TIME}\s++{_TIME}\s++(\S++)(.*)", re.ASCII)


def read(text: str, key: str = "") -> Transcript:
    """Each channel of each recording is one record, however their lines are interleaved.

    Of the alternatives in an `<ALT_BEGIN>` block, only the first is speech. An `@` is no word.
    """
    streams: dict[tuple[str, str], list[Phrase]] = {}
    is_rival = False
    for number, line in _rows(text):
        row = _ROW.match(line.text)
        if not row:
            raise FormatError("not CTM; give recording, channel, start, duration and word", number)
        if row[5].upper() in _ALTERNATION:
            is_rival = row[5].upper() == "<ALT>"
            continue
        start, duration = (seconds(time.replace(",", ".")) for time in row.group(3, 4))
        word = Span(line.start + row.start(5), line.start + row.end(5), row[5])
        if not is_rival and word.text != "@":
            words = streams.setdefault((row[1], row[2]), [])
            gap = gap_between(words[-1].span.text if words else "", word.text)
            words.append(Phrase(word, gap, start, added(start, duration)))
    cues = [Cue(words, opens=True) for words in streams.values()]
    return Transcript(text, cues, recordings=len({recording for recording, _ in streams}))


def looks_like(text: str) -> bool:
    """A lone line such as `gates open 9 10 daily` needs a decimal point to count."""
    rows = [_ROW.match(line.text) for _, line in islice(_rows(text), 5)]
    timed = any(row and not (row[3] + row[4]).isdigit() for row in rows)
    return timed and all(row and len(row[6].split()) < 4 for row in rows)


def _rows(text: str) -> Iterator[tuple[int, Span]]:
    for number, line in enumerate(lines_of(text), 1):
        if line.text.strip() and not line.text.lstrip().startswith(";;"):
            yield number, line
