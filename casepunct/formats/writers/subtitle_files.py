"""Restored words as SRT or WebVTT, for a whole file or as they come."""

import html
from collections.abc import Iterable

from casepunct.formats.writers.cutting import SHORTEST, Subtitle, subtitles
from casepunct.formats.writers.timing import timed
from casepunct.formats.writers.words import Layout, Row, between_spaces


class SubtitleWriter:
    """Writes `srt` or `vtt`. All that `write` returns, joined after `header`, is the file."""

    def __init__(self, format: str, layout: Layout) -> None:
        self._is_vtt, self._layout = format == "vtt", layout
        self.header = "WEBVTT\n\n" if self._is_vtt else ""
        self._held: list[Row] = []
        self._count, self._shown_until = 0, 0.0

    def write(self, words: Iterable[Row], is_last: bool = True) -> str:
        """The subtitles that are ready. Words that a later one might join are held back."""
        self._held += between_spaces(words)
        found = subtitles(
            list(timed(self._held)), self._layout, not self._is_vtt, self._shown_until
        )
        if found and not is_last:
            last = found[-1].words
            if not (last[-1].word.ends_sentence and last[-1].end - last[0].start >= SHORTEST):
                del found[-2:]  # The best place for the last cut is not yet known.
        self._held = self._held[sum(len(one.words) for one in found) :]
        return "".join(map(self._cue, found))

    def _cue(self, subtitle: Subtitle) -> str:
        self._count, self._shown_until = self._count + 1, subtitle.end
        text, times = (
            "\n".join(subtitle.lines),
            f"{clock(subtitle.start)} --> {clock(subtitle.end)}",
        )
        if not self._is_vtt:
            return f"{self._count}\n{times.replace('.', ',')}\n{text}\n\n"
        speaker = html.escape(subtitle.words[0].word.label, quote=False)
        return f"{times}\n{speaker and f'<v {speaker}>'}{html.escape(text, quote=False)}\n\n"


def as_subtitles(format: str, words: Iterable[Row], layout: Layout) -> str:
    """A whole `srt` or `vtt` file."""
    writer = SubtitleWriter(format, layout)
    return writer.header + writer.write(words)


def clock(seconds: float) -> str:
    """A time as `HH:MM:SS.mmm`."""
    whole, milliseconds = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
