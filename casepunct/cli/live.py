"""`casepunct restore --stream`: plain text or a recogniser's JSON results, as they arrive."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import cast

from casepunct import Stream, formats
from casepunct.cli.inputs import print_bytes
from casepunct.cli.task import Outcome, Task
from casepunct.errors import CasepunctError
from casepunct.formats.writers.plain import json_records
from casepunct.formats.writers.subtitle_files import SubtitleWriter
from casepunct.restoring.stream import LOOKAHEAD, Heard
from casepunct.storage.encodings import Encoding, check_text, detect

_READ = 1 << 14
_LONGEST_ITEM = 100 * _READ  # No word and no result has more characters than this.
_LINES = re.compile(r"[^\r\n]*+[\r\n]++|[^\r\n]++")
_JSON_START = re.compile(r'\s*\{\s*(?:"|\Z)')
_PAUSE = None  # Among what is heard, this says that the speaker has stopped.


class _Output:
    """Writes a stream's final words in the form that `--to` names."""

    def __init__(self, task: Task, stream: Stream, encoding: Encoding, errors: str) -> None:
        self._to, self._name, self._errors = task.options.to, encoding.name, errors
        self._subtitles = SubtitleWriter(self._to or "", task.options.layout())
        self._stream = stream
        print_bytes(encoding.bom if self._to in (None, "text") else self._subtitles.header.encode())

    def write(self, text: str, is_last: bool = False) -> None:
        """Take the text that has just become final. With `is_last`, no subtitle waits for more."""
        if self._to in (None, "text"):
            print_bytes(text.encode(self._name, self._errors))
            return
        rows = self._stream.rows
        if self._to == "json":
            output = "".join(f"{record}\n" for record in json_records(rows))
        else:
            output = self._subtitles.write(rows, is_last=False)
            output += self._subtitles.write([]) if is_last else ""
        print_bytes(output.encode(errors="replace"))


def restore_live(task: Task, path: Path | None, lookahead: int | None) -> Outcome:
    """Restore a file or standard input as it arrives."""
    options = task.options
    stream = task.restorer().stream(lookahead or LOOKAHEAD, **options._asdict())
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as opened:
        file = cast(BufferedReader, opened)
        first = file.read1(_READ)
        encoding = detect(
            first.rpartition(b" ")[0] or first, task.encoding
        )  # It may end mid-letter.
        # If the start looked like UTF-8, later bytes that are not pass through as they are.
        errors = "surrogateescape" if encoding.name == "utf-8" else "replace"
        blocks = chain([first[len(encoding.bom) :]], iter(lambda: file.read1(_READ), b""))
        texts = map(check_text, codecs.iterdecode(blocks, encoding.name, errors))
        start = next(texts, "")
        is_json = options.format.startswith("json") or (
            options.format == "auto" and bool(_JSON_START.match(start))
        )
        if (
            options.format == "auto"
            and not is_json
            and formats.detect(start, str(path or "")) != "text"
        ):
            raise CasepunctError(
                "is not plain text or JSON results, which --stream needs; leave it out"
            )
        if options.to in ("srt", "vtt") and not is_json:
            raise CasepunctError(
                "has no times, which subtitles need; give a recogniser's JSON results"
            )
        output = _Output(task, stream, encoding, errors)
        for heard in (
            _results(chain([start], texts))
            if is_json
            else _words(chain([start], texts), options.lines)
        ):
            if heard is not _PAUSE:
                output.write(stream.feed(heard))
            if heard is _PAUSE or (is_json and options.lines):
                output.write(stream.flush(), is_last=True)
        last = stream.flush()
        output.write(last + "\n" if is_json and stream.word_count else last, is_last=True)
    return Outcome.of(stream)


def _words(texts: Iterator[str], by_line: bool) -> Iterator[Heard | None]:
    """Text as it arrives, cut only at spaces."""
    rest = ""
    for text in texts:
        unfinished = "" if not text or text[-1].isspace() else text.rsplit(None, 1)[-1]
        if len(unfinished) < len(text):
            whole, rest = rest + text[: len(text) - len(unfinished)], ""
            for line in _LINES.findall(whole) if by_line else [whole]:
                yield from [line, _PAUSE] if by_line and line.endswith(("\r", "\n")) else [line]
        if len(rest := rest + unfinished) > _LONGEST_ITEM:
            raise CasepunctError("runs on for megabytes without a space; pass text")
    yield rest


def _results(texts: Iterator[str]) -> Iterator[Heard | None]:
    """The words of each final result. Vosk sends an empty one after some seconds of silence."""
    rest, decoder = "", json.JSONDecoder(strict=False)
    for text in texts:
        rest = (rest + text).lstrip()
        while rest:
            try:
                result, end = decoder.raw_decode(rest)
            except (ValueError, RecursionError):
                if len(rest) > _LONGEST_ITEM or not rest.startswith("{"):
                    raise CasepunctError(
                        f"is not a series of JSON results at {rest[:40]!r}; send only those"
                    ) from None
                break
            if not (
                isinstance(result, dict)
                and ("partial" in result or result.get("is_final") is False)
            ):
                yield _heard(formats.read(rest[:end], "json")) or _PAUSE
            rest = rest[end:].lstrip()
    if rest:
        raise CasepunctError(f"ends inside the JSON result {rest[:40]!r}; check the recogniser")


def _heard(transcript: formats.Transcript) -> list[tuple[str, float | None, float | None]]:
    """Each word with its times. A piece that continues a word is joined to it."""
    words: list[tuple[str, float | None, float | None]] = []
    for cue in transcript.cues:
        for span, gap, *times in cue.phrases:
            start, end = (
                (cue.start, cue.end) if len(cue.phrases) == 1 and times[0] is None else times
            )
            if words and not gap and not span.text[:1].isspace():
                words[-1] = words[-1][0] + span.text.strip(), words[-1][1], end or words[-1][2]
            elif span.text.strip():
                words.append((span.text.strip(), start, end))
    return words
