"""Follows a live recogniser: its final words, its guesses, its speakers and its silences."""

import time
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from casepunct.formats.live import HeardWord, Message
from casepunct.formats.writers.words import Row, speaker_label
from casepunct.restoring.stream import Stream

FLUSH_AFTER = 2.0


class Update(NamedTuple):
    """What has just become final. With `is_all`, no word is still held."""

    text: str
    rows: list[Row]
    is_all: bool


class Listener:
    """Feeds a stream. Its caller asks `seconds_left`, and calls `release` once that is 0.

    Rows take time to make, so an update has them only `with_rows`. With `with_labels`, each turn's
    text opens with its speaker's name.
    """

    def __init__(
        self,
        stream: Stream,
        flush_after: float | None = None,
        with_rows: bool = False,
        with_labels: bool = False,
    ) -> None:
        self._stream, self._with_rows, self._with_labels = stream, with_rows, with_labels
        self._flush_after = FLUSH_AFTER if flush_after is None else flush_after
        self._speaker: str | None = None
        self._guess: list[HeardWord] = []
        self._heard_at: float | None = None  # It is `None` while there is nothing to release.
        self._text, self._rows = "", list[Row]()

    def hear(self, message: Message) -> Update:
        """Take a message. A change of speaker ends a sentence and a paragraph."""
        for speaker, words in groupby(message.words, attrgetter("speaker")):
            if speaker and speaker != self._speaker:
                self._begin_turn(speaker)
            self._take(self._stream.feed([word[:3] for word in words]))
        # Some recognisers go on sending messages through a silence.
        if message.words or _texts(message.interim) not in ([], _texts(self._guess)):
            self._heard_at = time.monotonic()
        self._guess = message.interim
        if message.ends_speech:
            self._take(self._stream.pause())
        return self._update(is_all=message.ends_speech)

    def seconds_left(self) -> float | None:
        """How much longer the held words may wait, or `None` if they may do so for ever."""
        if self._heard_at is None or not self._flush_after:
            return None
        return max(0.0, self._heard_at + self._flush_after - time.monotonic())

    def release(self) -> Update:
        """Give the held words, and close their sentence only if it seems to have ended."""
        self._take(self._stream.release())
        return self._update(is_all=True)

    def flush(self) -> Update:
        """Give the held words, and close their sentence."""
        self._take(self._stream.flush())
        return self._update(is_all=True)

    def provisional_text(self) -> str:
        """The held words and the recogniser's guess, as they look now."""
        return self._stream.preview([word[:3] for word in self._guess])

    def provisional_rows(self) -> list[Row]:
        """The same, as the writers take it."""
        return self._spoken(self._stream.preview_rows([word[:3] for word in self._guess]))

    def _begin_turn(self, speaker: str) -> None:
        if self._speaker:
            self._take(self._stream.feed("\n\n"))
        self._speaker = speaker
        if self._with_labels:
            self._text += f"{speaker_label(speaker)}: "

    def _take(self, final: str) -> None:
        self._text += final
        if self._with_rows:
            self._rows += self._spoken(self._stream.rows)

    def _spoken(self, rows: list[Row]) -> list[Row]:
        return [row._replace(speaker=row.speaker or self._speaker) for row in rows]

    def _update(self, is_all: bool) -> Update:
        update = Update(self._text, self._rows, is_all)
        self._text, self._rows = "", []
        if is_all:
            self._heard_at = None
        return update


def _texts(words: list[HeardWord]) -> list[str]:
    return [word.text for word in words]
