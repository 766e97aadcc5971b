"""From a file's bytes or text to the engine's sources, and from its decisions to the output."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from typing import IO

from casepunct import formats
from casepunct.errors import CasepunctError
from casepunct.formats.record import Record, records_of, written
from casepunct.formats.transcript import FormatError, Transcript
from casepunct.formats.writers import WRITERS
from casepunct.formats.writers.words import Origin, Row
from casepunct.restoring.engine import Engine, Progress
from casepunct.restoring.long_text import LongText
from casepunct.restoring.options import Options
from casepunct.restoring.results import UTF_8, Restored
from casepunct.restoring.rows import rows_of
from casepunct.restoring.table import Decided, Source
from casepunct.storage.encodings import Encoding, check_text, decode, detect

LARGEST_FILE = 200_000_000  # In bytes. That is some 4,000 hours of speech.
_LONG_FILE = 1_000_000  # Of more bytes than this, neither plain text nor the tables are held whole.
_BLOCK, _BLOCKS_TO_DETECT = 1 << 16, 16


def restore_file(
    engine: Engine, file: IO[bytes], name: str, encoding_name: str | None, progress: Progress | None
) -> Restored:
    """A file that can be read more than once. An error does not name it, as the caller can."""
    size = file.seek(0, io.SEEK_END)
    if size > LARGEST_FILE:
        raise CasepunctError(f"is over {LARGEST_FILE // 10**6} MB; split it, or use --stream")
    if size > _LONG_FILE and (long := _long_text(file, name, encoding_name, engine.options)):
        return _restore_long_text(engine, *long, progress)
    file.seek(0)
    text, encoding = decode(file.read(), encoding_name)
    transcript, to = _read(text, name, engine.options), engine.options.to
    sources = _sources(engine, transcript)
    origin = Origin(name, encoding, "\r\n" if "\r\n" in text else "\n")
    (result,) = _restore(engine, [(transcript, sources)], size <= _LONG_FILE, progress, origin)
    needs_utf_8 = to and (WRITERS[to].is_utf_8 or not encoding.can_hold(result.text))
    result.encoding = UTF_8 if needs_utf_8 else encoding
    result.notices += filter(None, [encoding.doubt, *engine.identifier.doubts(sources)])
    if not result.word_count and not transcript.is_plain:
        result.notices.append("has no speech" if to else "has no speech, so it is unchanged")
    return result


def restore_texts(
    engine: Engine, texts: Sequence[str], keep_tables: bool, progress: Progress | None = None
) -> list[Restored]:
    """Independent texts, which share the model's batches."""
    keep_tables = keep_tables and sum(map(len, texts)) <= _LONG_FILE
    if engine.options.format == "text" and not engine.options.to:
        return _restore_plain(engine, list(map(Record.plain, texts)), keep_tables, progress)
    transcripts = [_read(text, "", engine.options) for text in texts]
    files = [(transcript, _sources(engine, transcript)) for transcript in transcripts]
    return _restore(engine, files, keep_tables, progress, Origin())


def _restore_plain(
    engine: Engine,
    records: Sequence[Record | LongText],
    keep_tables: bool,
    progress: Progress | None,
) -> list[Restored]:
    """A plain text is its own output, so it needs no transcript to be written back into."""
    sources = engine.reworded([engine.identifier.expect([record])[0] for record in records])
    decided = engine.decided(sources, progress)
    kept = dict(zip(sources, map(list, decided), strict=True)) if keep_tables else {}

    def rows(source: Source) -> Iterator[Row]:
        return rows_of(source, kept[source] if keep_tables else next(engine.decided([source])))

    restored = engine.edited(sources, kept.values() if keep_tables else decided)
    return [
        Restored([source], record.pieces, partial(rows, source))
        for source, record in zip(sources, restored, strict=True)
    ]


def _restore(
    engine: Engine,
    files: Sequence[tuple[Transcript, Sequence[Source]]],
    keep_tables: bool,
    progress: Progress | None,
    origin: Origin,
) -> list[Restored]:
    """Unless the tables are kept, a result has to make them again if it is asked for its words."""
    options, layout = engine.options, engine.options.layout()
    is_page = options.to == "html"  # The review page also holds the file in its own format.
    keep_tables |= is_page
    sources = engine.reworded([source for _, own in files for source in own])
    decided = engine.decided(sources, progress)
    kept = dict(zip(sources, map(list, decided), strict=True)) if keep_tables else {}
    decided = iter(kept.values()) if keep_tables else decided
    records = iter([] if options.to else engine.edited(sources, decided))

    def rows(transcript: Transcript, own: list[Source]) -> Iterator[Row]:
        again = (kept[source] for source in own) if keep_tables else engine.decided(own)
        return _rows(transcript, own, again)

    results, rest = [], iter(sources)
    for transcript, given in files:
        own = list(islice(rest, len(given)))
        notice = ""
        pieces: Callable[[], Iterable[str]]
        if options.to:
            origin = origin._replace(recordings=transcript.recordings)
            if is_page:
                restored = engine.edited(own, [kept[source] for source in own])
                origin = origin._replace(restored=_read_back(transcript, restored, origin, options))
            output, notice = WRITERS[options.to].write(
                _rows(transcript, own, decided), layout._replace(origin=origin)
            )
            line_end = origin.line_end if options.to in ("text", "srt", "vtt") else "\n"
            pieces = partial(list, [output.replace("\n", line_end)])
        else:
            restored = list(islice(records, len(own)))
            pieces = partial(written, transcript, restored, options.strip_first, options.clean)
        results.append(Restored(own, pieces, partial(rows, transcript, own)))
        results[-1].notices += filter(None, [notice])
    return results


def _read_back(
    transcript: Transcript, records: Sequence[Record], origin: Origin, options: Options
) -> Transcript | None:
    """The restored file as a transcript, unless its format cannot be rewritten."""
    if transcript.read_only:
        return None
    text = "".join(written(transcript, records, options.strip_first, options.clean))
    try:
        return _read(text, origin.name, options._replace(to=None))
    except FormatError:
        return None


def _rows(
    transcript: Transcript, sources: Sequence[Source], decided: Iterator[Decided]
) -> Iterator[Row]:
    for source in sources:
        yield from rows_of(source, next(decided), transcript.has_markup)


def _read(text: str, name: str, options: Options) -> Transcript:
    transcript = formats.read(text, options.format, name, options.field, options.column)
    if not options.to and transcript.read_only:
        raise FormatError(
            f"is {transcript.read_only}, whose marks are items of their own, so it is not "
            "rewritten; pass --to text, json, srt, vtt or html"
        )
    if options.to in ("srt", "vtt") and transcript.recordings > 1:
        raise FormatError(f"holds {transcript.recordings} recordings; give subtitles one at a time")
    if not options.to and options.clean and transcript.lists_words:
        raise FormatError("lists its words one by one, so --clean needs --to; add it")
    if not options.to and (options.numbers or options.dictation) and not transcript.is_plain:
        raise FormatError("is not plain text, so --numbers and --dictation need --to; add it")
    return transcript


def _sources(engine: Engine, transcript: Transcript) -> list[Source]:
    parts = groupby(records_of(transcript), lambda record: record.cues[0].language)
    return [
        source
        for declared, records in parts
        for source in engine.identifier.expect(list(records), declared or transcript.language)
    ]


def _long_text(
    file: IO[bytes], name: str, encoding_name: str | None, options: Options
) -> tuple[LongText, Encoding] | None:
    """The file's text, unless it is no plain text or the options need it whole."""
    needs_whole = options.to or options.strip_first or options.changes_words
    if needs_whole or options.format not in ("auto", "text"):
        return None
    blocks = _blocks(file, 0)
    first = next(blocks)
    telling = islice((block for block in blocks if not block.isascii()), _BLOCKS_TO_DETECT)
    encoding = detect(b"".join([first, *telling]), encoding_name)
    texts = map(check_text, codecs.iterdecode(_blocks(file, len(encoding.bom)), encoding.name))
    try:
        start = next(texts, "")
        if options.format == "auto" and (
            formats.detect(start, name, options.field, options.column) != "text"
        ):
            return None
        return LongText(chain([start], texts)), encoding
    except UnicodeDecodeError:
        return None  # Reading it whole will say what is wrong, and where.


def _restore_long_text(
    engine: Engine, text: LongText, encoding: Encoding, progress: Progress | None
) -> Restored:
    (result,) = _restore_plain(engine, [text], False, progress)
    result.encoding = encoding
    doubts = engine.identifier.doubts(engine.identifier.expect([text]))
    result.notices += filter(None, [encoding.doubt, *doubts])
    return result


def _blocks(file: IO[bytes], offset: int) -> Iterator[bytes]:
    file.seek(offset)
    return iter(partial(file.read, _BLOCK), b"")
