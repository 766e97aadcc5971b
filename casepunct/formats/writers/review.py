"""A self-contained page on which to check and correct what was restored."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any

from casepunct.formats.transcript import FormatError
from casepunct.formats.writers.places import in_output, in_own_format, own_place
from casepunct.formats.writers.plain import text_pieces
from casepunct.formats.writers.subtitle_files import SubtitleWriter
from casepunct.formats.writers.timing import clock, timed
from casepunct.formats.writers.words import Key, Layout, Row, Written, paragraphs_of
from casepunct.languages import Language

DOUBT = 0.6  # A choice of which the model is less sure than this stands out.
_USUAL_MARKS = ",.?!;:…"
_UNSAFE_IN_A_SCRIPT = re.compile("[<\ud800-\udfff]")


def as_html(rows: Iterable[Row], layout: Layout) -> Written:
    """The text by speaker and time, with every change marked, and an editor for case and marks."""
    import jinja2

    rows = list(rows)
    said = [row for row in rows if row.text]
    places = {row.key: place for row in rows if row.text and (place := own_place(row))}
    words = [row for row in rows if row.key in places]
    numbers = {row.key: number for number, row in enumerate(words)}
    starts, languages = _starts(said), _languages(words)
    paragraphs = [_paragraph(own, numbers, starts) for own in paragraphs_of(rows)]
    files = dict(_files(rows, words, numbers, layout, languages, bool(starts)))
    data = _json(
        {
            "languages": languages,
            "words": [
                [row.language.code, starts.get(row.key), row.ends_sentence, *places[row.key]]
                for row in words
            ],
        }
    )
    file_data = _json(files)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("page")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = environment.get_template("review.html").render(
        title=PurePath(layout.origin.name).name or "Transcript",
        lang=_language_of(rows),
        paragraphs=paragraphs,
        count=len(words),
        changed=sum(row.text != row.original for row in words),
        removed=sum(not row.text for row in rows),
        doubts=sum(bool(word["doubt"]) for one in paragraphs for word in one["words"]),
        has_margin=any(one["speaker"] or one["time"] for one in paragraphs),
        has_times=bool(starts),
        files=files,
        data=data,
        file_data=file_data,
        key=hashlib.sha256((data + file_data).encode()).hexdigest()[:16],
    )
    return Written(page)


def _starts(rows: Sequence[Row]) -> dict[Key, int]:
    """The millisecond at which each row is said, under its `key`, if the file has times."""
    try:
        return {word.row.key: word.start for word in timed(rows)}
    except FormatError:
        return {}


def _files(
    rows: Sequence[Row],
    words: Sequence[Row],
    numbers: dict[Key, int],
    layout: Layout,
    languages: dict[str, Any],
    has_times: bool,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each download, under its kind."""
    origin = layout.origin
    path = PurePath(PurePath(origin.name).name or "transcript")

    def named(file: dict[str, Any], suffix: str) -> dict[str, Any]:
        return {"name": f"{path.stem}.corrected{suffix}", **file}

    if origin.restored:
        letters = set(json.dumps(languages, ensure_ascii=False))
        own = in_own_format(origin.restored, origin.encoding, words, letters)
        yield "own", named(own, path.suffix or ".txt")
    yield "text", named(in_output(text_pieces(rows), numbers, origin.line_end), ".txt")
    for format in ("srt", "vtt") if has_times and origin.recordings <= 1 else ():
        writer = SubtitleWriter(format, layout)
        file = in_output(writer.whole_file(rows), numbers, origin.line_end, writer.escaped)
        yield format, named(file, f".{format}")


def _languages(words: Sequence[Row]) -> dict[str, Any]:
    """What the editor must know of each language: its marks, and its words in each case."""
    by_code = sorted(words, key=lambda row: row.language.code)
    return {
        code: _language(list(own)) for code, own in groupby(by_code, lambda row: row.language.code)
    }


def _language(words: Sequence[Row]) -> dict[str, Any]:
    language = words[0].language
    usual = (language.written(mark) for mark in [*_USUAL_MARKS, *language.marks])
    marks = {mark: language.plain(mark.strip()) for mark in usual}
    marks |= {row.marks: row.marks for row in words if row.added and not _has(marks, row.marks)}
    return {
        "marks": list(marks.items()),
        "closing": [language.written(mark).strip() for mark in ".?!"],
        "openings": {language.written(mark): sign for mark, sign in language.opening_marks.items()},
        "cases": {form: _cases(form, language) for form in sorted({row.form for row in words})},
    }


def _has(marks: Iterable[str], written: str) -> bool:
    return set(written) <= set("".join(marks))


def _cases(form: str, language: Language) -> list[str]:
    lower = language.lower(form)
    return [lower, language.title(lower), language.upper(lower)]


def _paragraph(rows: list[Row], numbers: dict[Key, int], starts: dict[Key, int]) -> dict[str, Any]:
    words, opens_sentence = [], True
    for row in rows:
        doubt = _doubt(row, opens_sentence) if row.key in numbers else ""
        words.append(
            {
                "runs": list(_runs(row)) if row.text else [("removed", row.original)],
                "number": numbers.get(row.key),
                "doubt": doubt and " · ".join(filter(None, [_time(starts.get(row.key)), doubt])),
                "joined": row.joined,
            }
        )
        opens_sentence = row.ends_sentence if row.word and row.text else opens_sentence
    return {
        "speaker": rows[0].label if rows[0].opens_turn else "",
        "time": _time(next((starts[row.key] for row in rows if row.key in starts), None)),
        "lang": _language_of(rows),
        "direction": _direction(rows),
        "words": words,
    }


def _time(milliseconds: int | None) -> str:
    return "" if milliseconds is None else clock(milliseconds)[:-4].removeprefix("00:")


def _language_of(rows: Sequence[Row]) -> str:
    counts = Counter(row.language.code for row in rows)
    return max(counts, key=counts.__getitem__, default="en")


def _direction(rows: Sequence[Row]) -> str:
    """Arabic and Hebrew hold many Latin words, and the reverse is rare, so a third is enough."""
    kinds = Counter(unicodedata.bidirectional(row.word[0]) for row in rows if row.word)
    right_to_left = kinds["R"] + kinds["AL"]
    return "rtl" if right_to_left and 2 * right_to_left >= kinds["L"] else "ltr"


def _runs(row: Row) -> Iterator[tuple[str, str]]:
    """The word's text in runs that are `kept`, `recased` or `added`."""
    kinds, at = [], 0
    for character in row.text:
        old = row.original[at : at + 1]
        kind = "kept" if character == old else "recased" if character.isalpha() and old else "added"
        kinds.append((kind, character))
        at += kind != "added"
    for kind, own in groupby(kinds, itemgetter(0)):
        yield kind, "".join(character for _, character in own)


def _doubt(row: Row, opens_sentence: bool) -> str:
    """What the model is unsure of. That is never the writer's mark, or a sentence's capital."""
    doubts = []
    is_ours = row.added or not row.marks
    if is_ours and row.mark_confidence is not None and row.mark_confidence < DOUBT:
        mark = f"“{row.marks.strip()}”" if row.marks else "no mark"
        doubts.append(f"{row.mark_confidence:.0%} sure of {mark} after it")
    has_choice = not opens_sentence and row.form.lower() != row.form.upper()
    if has_choice and row.case_confidence is not None and row.case_confidence < DOUBT:
        doubts.append(f"{row.case_confidence:.0%} sure of its case")
    return "; ".join(doubts)


def _json(value: Any) -> str:
    """JSON that can stand inside a `script` element, whatever text it holds."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE_IN_A_SCRIPT.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
