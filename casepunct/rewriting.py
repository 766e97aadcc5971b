"""Restores files' contents: reads each format, runs the engine once, and writes them back."""

from collections.abc import Sequence
from typing import NamedTuple

from casepunct import formats
from casepunct.engine import Engine, tokens_of
from casepunct.errors import unknown
from casepunct.formats import exports
from casepunct.formats.transcript import FormatError, Transcript
from casepunct.text import edits
from casepunct.text.tokens import HARD_END

_LANGUAGES = {"english": "en", "eng": "en", "german": "de", "french": "fr", "spanish": "es"}


class Options(NamedTuple):
    """Those of `casepunct restore` and of `Restorer.restore`."""

    format: str
    lines: bool
    strip_first: bool
    field: str
    column: str
    to: str | None


def rewrite(engine: Engine, texts: Sequence[str], options: Options, name: str = "") -> list[str]:
    """Each text is independent. `name` is the file's, if there is one."""
    if options.to not in (None, "text", "json"):
        raise unknown("output", str(options.to), ["text", "json"])
    transcripts = [
        formats.read(text, options.format, name, options.field, options.column) for text in texts
    ]
    for transcript in transcripts:
        _check_language(transcript.language, engine.language)
    if options.to == "json":
        return [_word_records(engine, transcript, options) for transcript in transcripts]
    restored = _restored_together(engine, transcripts, options)
    return [_written(engine, *pair, options) for pair in zip(transcripts, restored, strict=True)]


def _restored_together(
    engine: Engine, transcripts: Sequence[Transcript], options: Options
) -> list[list[str]]:
    """Each one's pieces. As one text with hard ends in it, short ones share the model's batches."""
    pieces: list[str] = []
    pauses: list[float] = []
    spans = []
    for transcript in transcripts:
        if pieces:
            pieces.append(HARD_END)
            pauses.append(0.0)
        own = _pieces(transcript, options)
        spans.append(slice(len(pieces), len(pieces) + len(own)))
        pieces += own
        pauses += transcript.pauses()
    restored = engine.restore(pieces, options.lines, pauses)
    return [restored[span] for span in spans]


def _pieces(transcript: Transcript, options: Options) -> list[str]:
    pieces = transcript.pieces()
    return edits.strip_pieces(pieces) if options.strip_first else pieces


def _word_records(engine: Engine, transcript: Transcript, options: Options) -> str:
    pieces = _pieces(transcript, options)
    tokens = engine.decide(tokens_of(pieces, options.lines, transcript.pauses()))
    return exports.word_records(transcript, pieces, list(tokens))


def _written(engine: Engine, transcript: Transcript, restored: list[str], options: Options) -> str:
    if options.to == "text":
        return exports.paragraphs("".join(restored), transcript.has_markup, engine.rules.closes)
    return transcript.write(restored, options.strip_first)


def _check_language(declared: str, own: str) -> None:
    if declared and own and _language_code(declared) not in ("", "und", _language_code(own)):
        raise FormatError(
            f"declares the language {declared!r}, but the model is for {own!r}; "
            "pass one for that language with --model"
        )


def _language_code(name: str) -> str:
    primary = name.lower().replace("_", "-").partition("-")[0]
    return _LANGUAGES.get(primary, primary)
