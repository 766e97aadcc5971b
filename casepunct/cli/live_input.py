"""Cuts an input that is still arriving into messages, and notices when nothing comes."""

import json
import re
from collections.abc import Iterator
from queue import Empty, Queue
from threading import Thread
from typing import IO

from casepunct.errors import CasepunctError
from casepunct.formats.live import HeardWord, LiveReader, Message

_READ = 1 << 14
_LONGEST_ITEM = 100 * _READ  # No word and no result has more characters than this.
_SECONDS_A_TICK = 0.05
_BUFFERED_WRITE = 500  # A program that writes so much at once may have cut it anywhere.
_LINES = re.compile(r"[^\r\n]*+[\r\n]++|[^\r\n]++")


def arriving(file: IO[bytes]) -> Iterator[bytes]:
    """An unbuffered file's blocks, with an empty one now and then while nothing comes."""
    blocks: Queue[bytes | OSError] = Queue(4)

    def read() -> None:
        try:
            while block := file.read(_READ):
                blocks.put(block)
            blocks.put(b"")
        except OSError as error:
            blocks.put(error)

    # Windows cannot wait for a pipe with a timeout, so a thread does the waiting.
    Thread(target=read, daemon=True).start()
    while True:
        try:
            block = blocks.get(timeout=_SECONDS_A_TICK)
        except Empty:
            yield b""
            continue
        if isinstance(block, OSError):
            raise block
        if not block:
            return
        yield block


class Words:
    """Plain text, cut only at spaces. With `by_line`, each line's end is the end of speech."""

    def __init__(self, by_line: bool) -> None:
        self._by_line, self._rest, self._may_be_cut = by_line, "", False

    def take(self, text: str) -> Iterator[Message]:
        """The whole words so far. The start of one more is only a guess."""
        unfinished = "" if text[-1].isspace() else text.rsplit(None, 1)[-1]
        whole = ""
        if len(unfinished) < len(text):
            whole, self._rest = self._rest + text[: len(text) - len(unfinished)], ""
        self._rest += unfinished
        self._may_be_cut = len(text) >= _BUFFERED_WRITE
        if len(self._rest) > _LONGEST_ITEM:
            raise CasepunctError("runs on for megabytes without a space; pass text")
        for line in _LINES.findall(whole) if self._by_line else ():
            yield Message(_heard(line), [], ends_speech=line.endswith(("\r", "\n")))
        yield Message([] if self._by_line else _heard(whole), _heard(self._rest))

    def at_silence(self) -> Iterator[Message]:
        """A last word that no space has followed."""
        return iter(()) if self._may_be_cut else self.at_end()

    def at_end(self) -> Iterator[Message]:
        """All that is left."""
        rest, self._rest = self._rest, ""
        yield Message(_heard(rest), [])


class Results:
    """A recogniser's JSON messages. With `by_line`, each final one is the end of speech."""

    def __init__(self, by_line: bool) -> None:
        self._by_line, self._rest = by_line, ""
        self._reader, self._decoder = LiveReader(), json.JSONDecoder(strict=False)

    def take(self, text: str) -> Iterator[Message]:
        """The messages that are now whole. One may have several lines."""
        self._rest = (self._rest + text).lstrip()
        while rest := self._rest:
            try:
                _, end = self._decoder.raw_decode(rest)
            except (ValueError, RecursionError):
                if len(rest) > _LONGEST_ITEM or not rest.startswith("{"):
                    raise CasepunctError(
                        f"is not a series of JSON results at {rest[:40]!r}; send only those"
                    ) from None
                return
            self._rest, message = rest[end:].lstrip(), self._reader.read(rest[:end])
            yield message._replace(ends_speech=True) if self._by_line and message.words else message

    def at_silence(self) -> Iterator[Message]:
        """Nothing, since a recogniser's guess is not ours to make final."""
        return iter(())

    def at_end(self) -> Iterator[Message]:
        """A guess that no final result has followed."""
        if self._rest:
            raise CasepunctError(
                f"ends inside the JSON result {self._rest[:40]!r}; check the recogniser"
            )
        yield self._reader.finish()


def _heard(text: str) -> list[HeardWord]:
    return [HeardWord(text)] if text else []
