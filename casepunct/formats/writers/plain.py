"""A restored transcript as readable paragraphs, or as a JSON record for each word."""

import json
from collections.abc import Iterable, Iterator

from casepunct.formats.writers.words import Layout, Row, paragraphs_of

_JSON_FIELDS = ("word", "form", "marks", "case_confidence", "mark_confidence")


def as_text(words: Iterable[Row], layout: Layout) -> str:
    """Each turn as one or more paragraphs, with its speaker's name before the first."""
    lines = []
    for paragraph in paragraphs_of(words):
        label = (
            [f"{paragraph[0].label}:"] if paragraph[0].speaker and paragraph[0].opens_turn else []
        )
        lines.append(" ".join([*label, *(word.text for word in paragraph)]) + "\n")
    return "\n".join(lines)


def as_json(words: Iterable[Row], layout: Layout) -> str:
    """A list with one record on each line."""
    return "[\n" + ",\n".join(json_records(words)) + "\n]\n"


def json_records(words: Iterable[Row]) -> Iterator[str]:
    """Each word's record, with its times if it has any, and its speaker."""
    for word in words:
        start, end = word.times
        times = {} if start is None else {"start": start, "end": end}
        if word.word:
            record = {name: getattr(word, name) for name in _JSON_FIELDS}
            yield json.dumps({**record, **times, "speaker": word.speaker}, ensure_ascii=False)
