"""One small module a format: each finds a file's words, and says where to write them back."""

import re
from pathlib import PurePath

from casepunct.errors import unknown
from casepunct.formats import ctm, json_shapes, kaldi, subtitles, tables
from casepunct.formats.transcript import Field, FormatError, Passage, Transcript, Unrecognised

FORMATS = ("text", "srt", "vtt", "json", "jsonl", "kaldi", "ctm", "csv", "tsv")
_SUFFIXES = {**{f".{name}": name for name in FORMATS[1:]}, ".ndjson": "jsonl", ".webvtt": "vtt"}
_JSON_START = re.compile(r'[\s\ufeff]*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*"\s*:')


def read(
    text: str, format: str = "auto", name: str = "", field: str = "", column: str = ""
) -> Transcript:
    """`name` is the file's, if there is one. Raises `FormatError` on what cannot be read."""
    if format == "auto":
        format = detect(text, name, field, column)
    match format:
        case "text":
            return Transcript(text, [Passage(Field(0, len(text), text), "")])
        case "srt" | "vtt":
            return subtitles.read(text)
        case "json" | "jsonl":
            return json_shapes.read(text, field, one_a_line=format == "jsonl")
        case "kaldi":
            return kaldi.read(text)
        case "ctm":
            return ctm.read(text)
        case "csv" | "tsv":
            return tables.read(text, column, "\t" if format == "tsv" else ",")
    raise unknown("format", format, [*FORMATS, "auto"])


def detect(text: str, name: str = "", field: str = "", column: str = "") -> str:
    named = _SUFFIXES.get(PurePath(name).suffix.lower())
    if named in ("json", "jsonl", "csv", "tsv"):
        return named
    if _JSON_START.match(text):
        return "jsonl" if json_shapes.has_one_a_line(text) else "json"
    if subtitles.looks_like(text):
        return "srt"
    if named or ctm.looks_like(text):
        return named or "ctm"
    if column:
        return "csv"
    if field:
        raise FormatError("holds no JSON, so --field does not apply; leave it out")
    if kaldi.looks_like(text):
        raise Unrecognised("each line starts with an id; pass --format kaldi, or --format text")
    return "text"
