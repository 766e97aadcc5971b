"""`casepunct restore --stream`: plain text or a recogniser's JSON results, as they arrive."""

import codecs
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import IO

from casepunct import formats
from casepunct.cli.inputs import print_bytes
from casepunct.cli.live_input import Results, Words, arriving
from casepunct.cli.task import Outcome, Task
from casepunct.errors import CasepunctError
from casepunct.formats.live import Message
from casepunct.formats.writers.plain import json_records
from casepunct.formats.writers.subtitle_files import SubtitleWriter
from casepunct.restoring.listener import Listener, Update
from casepunct.restoring.options import Options
from casepunct.restoring.stream import LOOKAHEAD
from casepunct.storage.encodings import Encoding, check_text, detect

_JSON_START = re.compile(r'\s*\{\s*(?:"|\Z)')


class _Output:
    """Writes a listener's words in the form that `--to` names."""

    def __init__(self, listener: Listener, options: Options, encoding: Encoding) -> None:
        self._listener, self._to, self._encoding = listener, options.to, encoding
        self.subtitles = SubtitleWriter(self._to or "", options.layout())
        self._provisional = ""
        print_bytes(encoding.bom if self._to in (None, "text") else self.subtitles.header.encode())

    def hear(self, messages: Iterable[Message]) -> None:
        """Write whatever these messages make final."""
        for message in messages:
            self.write(self._listener.hear(message))

    def write(self, update: Update) -> None:
        """Write what has become final. Once nothing is held, no subtitle waits for more."""
        if self._to in (None, "text"):
            print_bytes(update.text.encode(self._encoding.name, _errors(self._encoding)))
            return
        if self._to == "json":
            output = "".join(f"{record}\n" for record in json_records(update.rows))
        else:
            output = self.subtitles.write(update.rows, is_last=False)
            output += self.subtitles.write([]) if update.is_all else ""
        print_bytes(output.encode(errors="replace"))

    def write_provisional(self) -> None:
        """Write one line with the words that are not yet final, if those have changed."""
        records = ", ".join(json_records(self._listener.provisional_rows()))
        if records != self._provisional:
            self._provisional = records
            print_bytes(f'{{"provisional": [{records}]}}\n'.encode(errors="replace"))


def restore_live(task: Task, path: Path | None, args: Namespace) -> Outcome:
    """Restore a file or standard input as it arrives."""
    options = task.options
    stream = task.restorer().stream(args.lookahead or LOOKAHEAD, **options._asdict())
    listener = Listener(
        stream,
        args.flush_after,
        with_rows=options.to not in (None, "text"),
        with_labels=options.to == "text",
    )
    # Python cannot exit while a thread waits in a buffered read.
    with path.open("rb", buffering=0) if path else nullcontext(sys.stdin.buffer.raw) as file:  # type: ignore[union-attr]
        encoding, texts = _decoded(file, task.encoding)
        start = next(filter(None, texts), "")
        is_json = _is_json(start, path, options)
        source = Results(options.lines) if is_json else Words(options.lines)
        output = _Output(listener, options, encoding)
        try:
            for text in chain([start], texts):
                if text:
                    output.hear(source.take(text))
                if is_silent := listener.seconds_left() == 0:
                    output.hear(source.at_silence())
                    output.write(listener.release())
                if args.provisional and (text or is_silent):
                    output.write_provisional()
            output.hear(source.at_end())
        except (CasepunctError, KeyboardInterrupt):
            _finish(listener, output, args, "")  # The words that were heard are not lost.
            raise
    _finish(listener, output, args, "\n" if is_json and start else "")
    outcome = Outcome.of(stream)
    remarks = filter(None, [outcome.remark, output.subtitles.notice])
    return outcome._replace(remark="; ".join(remarks))


def _finish(listener: Listener, output: _Output, args: Namespace, line_end: str) -> None:
    last = listener.flush()
    output.write(last._replace(text=last.text + line_end))
    if args.provisional:
        output.write_provisional()


def _decoded(file: IO[bytes], encoding_name: str | None) -> tuple[Encoding, Iterator[str]]:
    """The encoding, and the text as it comes. That is empty whenever nothing has."""
    blocks = arriving(file)
    first = next(filter(None, blocks), b"")
    encoding = detect(first.rpartition(b" ")[0] or first, encoding_name)  # It may end mid-letter.
    decoder = codecs.getincrementaldecoder(encoding.name)(_errors(encoding))

    def texts() -> Iterator[str]:
        yield from map(decoder.decode, chain([first[len(encoding.bom) :]], blocks))
        yield decoder.decode(b"", final=True)

    return encoding, map(check_text, texts())


def _errors(encoding: Encoding) -> str:
    """If the start looked like UTF-8, later bytes that are not pass through as they are."""
    return "surrogateescape" if encoding.name == "utf-8" else "replace"


def _is_json(start: str, path: Path | None, options: Options) -> bool:
    is_auto = options.format == "auto"
    if options.format.startswith("json") or (is_auto and _JSON_START.match(start)):
        return True
    if is_auto and formats.detect(start, str(path or "")) != "text":
        raise CasepunctError(
            "is not plain text or JSON results, which --stream needs; leave it out"
        )
    if options.to in ("srt", "vtt"):
        raise CasepunctError("has no times, which subtitles need; give a recogniser's JSON results")
    return False
