"""What the messages of `/v1/stream` mean, and what is said in reply."""

import json
from typing import Any

from pydantic import BaseModel, FiniteFloat

from casepunct import CasepunctError, Restorer
from casepunct.formats.live import HeardWord, LiveReader, Message
from casepunct.formats.writers.plain import json_records
from casepunct.restoring.listener import Listener, Update
from casepunct.service.options import StreamOptions

Reply = dict[str, Any]
_Time = FiniteFloat | None


class _Word(BaseModel):
    word: str
    start: _Time = None
    end: _Time = None
    speaker: str | int | None = None


class _Words(BaseModel):
    words: list[_Word | tuple[str, _Time, _Time] | str]


class Captions:
    """One stream. It `is_over` once its client has said so."""

    def __init__(self, restorer: Restorer, options: StreamOptions) -> None:
        self._stream, self._options = restorer.stream(**options.for_library()), options
        self._listener = Listener(self._stream, options.flush_after, with_rows=options.words)
        self._reader, self._told = LiveReader(), set[str]()
        self.seconds_left, self.is_over = self._listener.seconds_left, False

    def answer(self, text: str | None) -> Reply:
        """The reply to a frame, whose text is `None` if it was binary."""
        if text is None:
            raise CasepunctError("the stream takes text, not audio; send a recogniser's words")
        if not text.lstrip().startswith("{"):
            return self._reply(self._listener.hear(Message([HeardWord(text)], [])))
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise CasepunctError("the message is broken JSON; send each one whole") from None
        if list(fields) == ["eof"]:
            self.is_over = True
            return self.finish()
        if list(fields) == ["flush"]:
            return self._reply(self._listener.flush())
        if list(fields) == ["words"]:
            message = Message(list(map(_heard, _Words.model_validate(fields).words)), [])
        else:
            message = self._reader.read(text)
        update = self._listener.hear(message)
        # A recogniser that sends messages through a silence never lets the socket fall silent.
        return self.release() if self.seconds_left() == 0 else self._reply(update)

    def release(self) -> Reply:
        """The reply to a silence."""
        return self._reply(self._listener.release())

    def finish(self) -> Reply:
        """The last reply, which has all that was held or only guessed."""
        return self._reply(self._listener.hear(self._reader.finish()))

    def _reply(self, update: Update) -> Reply:
        reply: Reply = {"final": update.text}
        if self._options.provisional:
            reply["provisional"] = self._listener.provisional_text()
        if self._options.words:
            reply["words"] = list(map(json.loads, json_records(update.rows)))
        if notices := [one for one in self._stream.notices if one not in self._told]:
            reply["notices"] = notices
            self._told.update(notices)
        return reply


def _heard(word: _Word | tuple[str, _Time, _Time] | str) -> HeardWord:
    if isinstance(word, _Word):
        speaker = None if word.speaker is None else str(word.speaker)
        return HeardWord(word.word, word.start, word.end, speaker)
    return HeardWord(word) if isinstance(word, str) else HeardWord(*word)
