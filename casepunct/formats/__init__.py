"""Each format finds a file's words, and says where to write them back."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from casepunct.errors import unknown
from casepunct.formats import (
    ass,
    ctm,
    json_files,
    kaldi,
    lrc,
    markdown,
    subtitles,
    tables,
    timed_tables,
    timed_text,
    ttml,
)
from casepunct.formats.foreign import foreign_kind
from casepunct.formats.not_prose import data_kind
from casepunct.formats.transcript import (
    Copy,
    Cue,
    FormatError,
    Phrase,
    Span,
    Transcript,
    Unrecognised,
)
from casepunct.garbage import collector_paused
from casepunct.registry import Registry

__all__ = [
    "FORMATS",
    "Copy",
    "Cue",
    "Format",
    "FormatError",
    "Phrase",
    "Span",
    "Transcript",
    "detect",
    "read",
]


class Format(NamedTuple):
    """How to read a format and to know it. `read` also gets any `--field` or `--column`."""

    read: Callable[[str, str], Transcript]
    suffixes: tuple[str, ...] = ()
    looks_like: Callable[[str], bool] = lambda text: False


def _plain(text: str, key: str) -> Transcript:
    return Transcript(text, [Cue([Phrase(Span(0, len(text), text), "")])], is_plain=True)


FORMATS: Registry[Format] = Registry(
    "casepunct.formats",
    {
        "text": Format(_plain, (".txt",)),
        "jsonl": Format(json_files.read_lines, (".jsonl", ".ndjson"), json_files.has_one_a_line),
        "json": Format(json_files.read, (".json", ".json3"), json_files.looks_like),
        "ttml": Format(ttml.read, (".ttml", ".dfxp", ".xml", ".itt"), ttml.looks_like),
        "ass": Format(ass.read, (".ass", ".ssa"), ass.looks_like),
        "whisper-tsv": Format(timed_tables.read),
        "srt": Format(subtitles.read, (".srt",), subtitles.looks_like),
        "vtt": Format(subtitles.read, (".vtt", ".webvtt")),
        "sbv": Format(timed_text.read_sbv, (".sbv",), timed_text.looks_like_sbv),
        "time-codes": Format(timed_text.read_time_codes, (), timed_text.looks_like_time_codes),
        "lrc": Format(lrc.read, (".lrc",), lrc.looks_like),
        "otter": Format(timed_text.read_otter, (), timed_text.looks_like_otter),
        "youtube-panel": Format(timed_text.read_panel, (), timed_text.looks_like_panel),
        "ctm": Format(ctm.read, (".ctm",), ctm.looks_like),
        "kaldi": Format(kaldi.read),
        "markdown": Format(markdown.read),
        "csv": Format(tables.read_csv, (".csv",)),
        "tsv": Format(tables.read_tsv, (".tsv", ".tab")),
    },
)


def read(
    text: str, format: str = "auto", name: str = "", field: str = "", column: str = ""
) -> Transcript:
    """A file's transcript. `name` is the file's, if there is one. Raises `FormatError`."""
    format = detect(text, name, field, column) if format == "auto" else format
    if format not in FORMATS:
        raise unknown("format", format, [*FORMATS.names(), "auto"])
    with collector_paused():
        return FORMATS[format].read(text, column if format in ("csv", "tsv") else field or column)


def detect(text: str, name: str = "", field: str = "", column: str = "") -> str:
    """The name of a file's format. Its content counts for more than its suffix, bar a table's."""
    named = format_of_suffix(name)
    is_whispers = column.lower() == "text" and timed_tables.is_whispers(text)
    may_be_table = not (column or field) and named in (None, "text", "csv", "tsv")
    # ASS has a line that names a start, an end and a text too.
    if is_whispers or (may_be_table and timed_tables.looks_like(text) and not ass.looks_like(text)):
        return "whisper-tsv"
    if named in ("json", "jsonl", "csv", "tsv"):
        return named
    looking = (one for one in FORMATS.names(False) if FORMATS[one].looks_like(text))
    if seen := next(looking, None):
        return seen
    if named not in (None, "text"):
        return str(named)
    if column:
        return "csv"
    if field:
        raise FormatError("holds no JSON, so --field does not apply; leave it out")
    if markdown.is_transcript(text, name):
        return "markdown"
    kind = foreign_kind(text, name)
    if not kind and kaldi.looks_like(text):
        raise Unrecognised("each line starts with an id; pass --format kaldi, or --format text")
    if kind := kind or data_kind(text):
        raise Unrecognised(
            f"seems to be {kind}, not a transcript; pass --format text if it is prose"
        )
    return "text"


def format_of_suffix(name: str) -> str | None:
    """The format that a file's suffix stands for, if any does."""
    suffix = PurePath(name).suffix.lower()
    for installed in (False, True) if suffix else ():
        for format in FORMATS.names(installed):
            if suffix in FORMATS[format].suffixes:
                return format
    return None
