"""Turns each message of a live recogniser into words, with their times and speakers."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from casepunct.formats.json_nodes import Node
from casepunct.formats.json_spans import parse
from casepunct.formats.recognisers import check_finished, speech_in
from casepunct.formats.recognisers.phrases import is_blank, phrases_of
from casepunct.formats.recognisers.sessions import Session
from casepunct.formats.recognisers.speech import Segment
from casepunct.formats.transcript import FormatError


class HeardWord(NamedTuple):
    """A word, or several that have no times of their own, or a run of a script without spaces."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None


class Message(NamedTuple):
    """The words that have just become final, and the guess at what follows them.

    With `ends_speech`, the recogniser says that the speaker has stopped.
    """

    words: list[HeardWord]
    interim: list[HeardWord]
    ends_speech: bool = False


class _Piece(NamedTuple):
    word: HeardWord
    joins: bool  # No space stands before it.


class LiveReader:
    """Reads the messages of one stream, in their order."""

    def __init__(self) -> None:
        self._session = Session()
        self._held: list[_Piece] = []  # The start of a word whose end is not yet final.
        self._channels: set[str] = set()

    def read(self, message: str | Mapping[str, object]) -> Message:
        """One message, as JSON or parsed. An error or an unknown shape raises `FormatError`."""
        text = message if isinstance(message, str) else json.dumps(message)
        values = parse(text)
        document = Node(values[0][1] if len(values) == 1 else None)
        check_finished(document)
        if not (speech := speech_in(document)):
            raise FormatError(f"{text[:40]!r} is no message that we know; send a recogniser's own")
        segments = self._session.take(speech)
        is_silent = bool(segments) and all(map(is_blank, segments))
        ends_speech = speech.ends_speech or is_silent
        final, interim = self._held + self._pieces(segments), self._pieces(self._session.guess)
        whole = len(final)
        while whole and not ends_speech and interim and [*final, *interim][whole].joins:
            whole -= 1
        self._held = final[whole:]
        return Message(_words(final[:whole]), _words(self._held + interim), ends_speech)

    def finish(self) -> Message:
        """The end of the stream, at which the last guess is the best that there will be."""
        pieces, self._held = self._held + self._pieces(self._session.guess), []
        self._session = Session()
        return Message(_words(pieces), [], ends_speech=True)

    def _pieces(self, segments: Iterable[Segment]) -> list[_Piece]:
        pieces, follows_space = [], False
        for segment in segments:
            said = list(phrases_of(segment))
            self._channels.update(one.channel for one in said)
            for at, ((span, gap, start, end), speaker, channel) in enumerate(said):
                start = segment.start if start is None and at == 0 else start
                end = segment.end if end is None and at == len(said) - 1 else end
                name = speaker or (channel if len(self._channels) > 1 else "")
                joins = not (gap or follows_space or span.text[0].isspace())
                follows_space = span.text[-1].isspace()
                if text := span.text.strip():
                    pieces.append(_Piece(HeardWord(text, start, end, name or None), joins))
        return pieces


def _words(pieces: Iterable[_Piece]) -> list[HeardWord]:
    """A mark that closes the message before comes too late to be written, and is left out."""
    words: list[HeardWord] = []
    for piece, joins in pieces:
        if words and joins and piece.speaker == words[-1].speaker:
            last = words[-1]
            words[-1] = last._replace(text=last.text + piece.text, end=piece.end or last.end)
        elif words or not joins or any(map(str.isalnum, piece.text)):
            words.append(piece)
    return words
