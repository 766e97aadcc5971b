"""A restored transcript as readable paragraphs, or as a JSON record for each word."""

import json
from collections.abc import Iterable, Iterator

from casepunct.formats.writers.words import (
    Layout,
    Piece,
    Row,
    Written,
    assembled,
    paragraphs_of,
    shown,
    spaced,
)


def as_text(rows: Iterable[Row], layout: Layout) -> Written:
    """Each turn as one or more paragraphs, with its speaker's name before the first."""
    return Written(assembled(text_pieces(rows)))


def text_pieces(rows: Iterable[Row]) -> Iterator[Piece]:
    """What `as_text` is made of."""
    for count, paragraph in enumerate(paragraphs_of(shown(rows))):
        if count:
            yield "\n"
        if paragraph[0].opens_turn and paragraph[0].label:
            yield f"{paragraph[0].label}: "
        yield from spaced(paragraph)
        yield "\n"


def as_json(rows: Iterable[Row], layout: Layout) -> Written:
    """A list with one record on each line."""
    return Written("[\n" + ",\n".join(json_records(rows)) + "\n]\n")


def json_records(rows: Iterable[Row]) -> Iterator[str]:
    """A record for each word, and for each non-word that has a letter or a digit."""
    for row in rows:
        if not _letters(row.text):
            continue
        # What the model passed over, such as the `<b` of `a<b`, is still part of the input.
        is_whole = _letters(row.text) == _letters(row.form)
        start, end = row.times
        record = {
            "word": row.word if is_whole else row.original.rstrip(row.marks),
            "form": row.form if is_whole else row.text.rstrip(row.marks),
            "marks": row.marks,
            "case_confidence": row.case_confidence,
            "mark_confidence": row.mark_confidence,
            **({} if start is None else {"start": start, "end": end}),
            "speaker": row.speaker,
            "text": row.text,
            "language": row.language.code if row.word else None,
        }
        yield json.dumps(record, ensure_ascii=False)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
