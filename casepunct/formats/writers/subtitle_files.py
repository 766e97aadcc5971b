"""Restored words as SRT or WebVTT, for a whole file or as they come."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from casepunct.formats.writers.cutting import Subtitle, cut
from casepunct.formats.writers.phrasing import with_thai_divided
from casepunct.formats.writers.scheduling import GAP, SHORTEST, WAIT, schedule
from casepunct.formats.writers.timing import clock, timed
from casepunct.formats.writers.words import Layout, Piece, Row, Written, assembled, shown, spaced

# Players read these as the start of a tag, of a style and of a cue's times.
_LIVE_IN_SRT = re.compile(r"<(?!\u2060)|\{(?=\\|\w:)|--(?=>)|(?<=\d):(?=\d\d?[.,]\d)")


class SubtitleWriter:
    """Writes `srt` or `vtt`. All that `write` returns, joined after `header`, is the file."""

    def __init__(self, format: str, layout: Layout) -> None:
        self._is_vtt, self._layout = format == "vtt", layout
        self.header = "WEBVTT\n\n" if self._is_vtt else ""
        self._held: list[Row] = []
        self._count = self._too_fast = self._too_short = self._free_from = 0

    def write(self, rows: Iterable[Row], is_last: bool = True) -> str:
        """The subtitles of live speech that are ready. With `is_last`, no word waits for more."""
        self._held += with_thai_divided(shown(rows))
        subtitles = cut(list(timed(self._held)), self._layout, not self._is_vtt)
        if not subtitles:
            return ""
        last = subtitles[-1]
        is_ready = last.words[-1].row.ends_sentence and last.speech.end - last.speech.start >= 1000
        # Until a sentence has ended, the best place for the last cut is not known.
        ready = subtitles if is_last or is_ready else subtitles[:-2]
        speech = [subtitle.speech for subtitle in subtitles]
        times = schedule(speech, self._free_from, last.speech.end + (WAIT if is_last else 0))
        given = {id(word.row) for subtitle in ready for word in subtitle.words}
        self._held = [row for row in self._held if id(row) not in given]
        return assembled(self._cues(ready, times), self.escaped)

    def whole_file(self, rows: Iterable[Row]) -> Iterator[Piece]:
        """The subtitles of a whole recording, with their words not yet `escaped`."""
        words = list(timed(with_thai_divided(shown(rows))))
        subtitles = cut(words, self._layout, not self._is_vtt)
        yield self.header
        yield from self._cues(subtitles, schedule([subtitle.speech for subtitle in subtitles]))

    def escaped(self, text: str) -> str:
        """Text that stays text. SRT has no escapes, so an invisible word joiner breaks a tag."""
        if self._is_vtt:
            return html.escape(text, quote=False)
        return _LIVE_IN_SRT.sub("\\g<0>\u2060", text)

    @property
    def notice(self) -> str:
        """How many of the subtitles so far miss a limit, if any do."""
        counts = {"over the reading speed": self._too_fast, "under 5/6 s long": self._too_short}
        missed = " and ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        return missed and (
            f"the speech is too fast for some subtitles, with {missed} out of {self._count:,}; "
            "shorten their text, as --clean does"
        )

    def _cues(self, subtitles: Sequence[Subtitle], times: list[tuple[int, int]]) -> Iterator[Piece]:
        for subtitle, (start, end) in zip(subtitles, times, strict=False):
            self._count, self._free_from = self._count + 1, end + GAP
            self._too_fast += end - start < subtitle.speech.reading
            self._too_short += end - start < SHORTEST
            span = f"{clock(start)} --> {clock(end)}"
            if self._is_vtt:
                speaker = self.escaped(subtitle.lines[0][0].label)
                yield f"{span}\n{speaker and f'<v {speaker}>'}"
            else:
                yield f"{self._count}\n{span.replace('.', ',')}\n"
            for line in subtitle.lines:
                yield from [*spaced(line), "\n"]
            yield "\n"


def as_subtitles(format: str, rows: Iterable[Row], layout: Layout) -> Written:
    """A whole `srt` or `vtt` file."""
    writer = SubtitleWriter(format, layout)
    text = assembled(writer.whole_file(rows), writer.escaped)
    return Written(text, writer.notice)
