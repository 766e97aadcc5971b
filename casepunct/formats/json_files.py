"""Tells apart what a JSON file may hold: a recogniser's documents or messages, or records."""

import re
from collections.abc import Sequence
from itertools import pairwise

from casepunct.formats import records
from casepunct.formats.json_nodes import Node
from casepunct.formats.json_spans import parse
from casepunct.formats.transcript import Transcript, Unrecognised, lines_of

_START = re.compile(r'[\s\ufeff]*+(?:\[\s*+){0,2}\{\s*+"(?:[^"\\\n]|\\.){0,200}"\s*:')


def looks_like(text: str) -> bool:
    """Whether the text opens a JSON object, or a list of them."""
    return bool(_START.match(text))


def has_one_a_line(text: str) -> bool:
    """Whether the first line is a whole JSON object."""
    lines = (line.text.strip() for line in lines_of(text) if line.text.strip())
    return looks_like(text) and (first := next(lines)).startswith("{") and first.endswith("}")


def read_lines(text: str, field: str) -> Transcript:
    """JSON Lines."""
    return read(text, field, one_a_line=True)


def read(text: str, field: str, one_a_line: bool = False) -> Transcript:
    """Objects with only a `text` are independent in JSON Lines, and Vosk's results elsewhere."""
    placed = parse(text)
    if len(placed) == 1 and isinstance(placed[0][1], list):
        placed = [(placed[0][0], value) for value in placed[0][1]]
    values = [Node(value) for _, value in placed]
    if all(value.value == [] for value in values):
        return Transcript(text)
    are_records = field or "audio_filepath" in values[0]
    are_texts = one_a_line and all(list(value.fields) == ["text"] for value in values)
    if not (are_records or are_texts) and (transcript := _recognised(text, values, one_a_line)):
        return transcript
    if are_records or (one_a_line and values[0].fields.keys() & {"text", "pred_text"}):
        return records.read(text, placed, field)
    raise Unrecognised(
        "is JSON of no known shape; name its records' text with --field, or pass --format text"
    )


def _recognised(text: str, values: Sequence[Node], one_a_line: bool) -> Transcript | None:
    """The values as the messages of a session, as documents, or as the items of one document."""
    from casepunct.formats.recognisers import check_finished, speech_in
    from casepunct.formats.recognisers.building import transcript_of
    from casepunct.formats.recognisers.sessions import settled

    if len(values) == 1:
        check_finished(values[0])
    whole = speech_in(Node([value.value for value in values]))
    if whole and (not one_a_line or _run_on(values)):
        return transcript_of(text, [whole])
    found = [speech for value in values if (speech := speech_in(value))]
    if any(speech.is_live for speech in found):
        # A log may have other messages among ours, but none with words that we would miss.
        others = (value for value in values if "text" in value and not speech_in(value))
        if len(found) == len(values) or not any(others):
            return transcript_of(text, [settled(found)])
    elif len(found) == len(values):
        return transcript_of(text, found)
    return None


def _run_on(values: Sequence[Node]) -> bool:
    """Whether timed records follow one another, as the segments of one recording do."""
    starts = [value["start"].seconds() for value in values]
    return all((before or 0) < (after or 0) for before, after in pairwise(starts))
