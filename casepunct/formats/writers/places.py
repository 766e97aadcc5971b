"""Where each word stands in the files that the review page offers, so that it can correct them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from casepunct.errors import CasepunctError
from casepunct.formats.record import records_of
from casepunct.formats.transcript import Copy, Span, Transcript
from casepunct.formats.writers.words import Key, Piece, Row
from casepunct.storage.encodings import Encoding
from casepunct.text.alignment import matches
from casepunct.text.case import decoded
from casepunct.text.positions import Token
from casepunct.text.scanner import HARD_END, scan

_Run = list[tuple[str, Span]]  # Spans that read as one text, each after its gap.
_Found = list[tuple[int, Token]]  # The number of a row, and a place where its word stands.


class Place(NamedTuple):
    """Where a word's opening mark, letters and marks start and end, counted from `at`."""

    at: int
    opening_end: int
    form_start: int
    form_end: int
    marks_start: int
    marks_end: int

    def moved(self, distance: int) -> "Place":
        """The same place, in a text with `distance` more characters before it."""
        return self._replace(at=self.at + distance)


def own_place(row: Row) -> Place | None:
    """The word's place in its own `text`. Only a row that has one can be corrected."""
    token = row.word and next((one for one in _tokens(row.text) if one.text == row.form), None)
    return _place(row.text, token, row) if token else None


def in_output(
    pieces: Iterable[Piece],
    numbers: dict[Key, int],
    line_end: str,
    escaped: Callable[[str], str] = str,
) -> dict[str, Any]:
    """A writer's output, and its words' places. `numbers` has each word's under its row's `key`."""
    texts, places, length = [], [], 0
    for piece in pieces:
        texts.append(
            piece.replace("\n", line_end) if isinstance(piece, str) else escaped(piece.text)
        )
        if not isinstance(piece, str) and piece.key in numbers and (place := own_place(piece)):
            if texts[-1] != piece.text:
                ends = (place.at + end for end in (0, *place[1:]))
                at, *rest = (len(escaped(piece.text[:end])) for end in ends)
                place = Place(at, *(end - at for end in rest))
            places.append([numbers[piece.key], *place.moved(length)])
        length += len(texts[-1])
    return {"text": "".join(texts), "places": places}


def in_own_format(
    restored: Transcript, encoding: Encoding, rows: Sequence[Row], letters: set[str]
) -> dict[str, Any]:
    """The restored file, and the places of every copy of each of `rows` in its decoded spans.

    A browser can write only UTF-8, and knows no format's escapes. So it is told how to write each
    character that the file has, and each of the `letters` that a correction may bring in.
    """
    pieces, spans, places = list[str](), list[tuple[int, Span]](), list[list[int]]()
    length = 0
    for run, found in _runs(restored, rows):
        own = [piece for gap, span in run for piece in (gap, span.text)]
        starts, text = list(accumulate(map(len, own), initial=length)), "".join(own)
        spans += zip(starts[1::2], (span for _, span in run), strict=True)
        places += ([at, *_place(text, token, rows[at]).moved(length)] for at, token in found)
        pieces.append(text)
        length += len(text)
    said = "".join(pieces)
    letters = letters | set(said) | set("&#;0123456789")  # A letter may be written as an entity.
    encoders = list(dict.fromkeys(span.encode for _, span in spans))
    return {
        "text": said,
        "places": places,
        "file": restored.text,
        "spans": [
            [start, len(span.text), span.start, span.end, encoders.index(span.encode)]
            for start, span in spans
        ],
        "escapes": [_escapes(encode, letters) for encode in encoders],
        "bytes": dict(_bytes(encoding, letters | set(restored.text) | set(map(chr, range(128))))),
        "encoding": encoding.name,
    }


def _runs(restored: Transcript, rows: Sequence[Row]) -> Iterator[tuple[_Run, _Found]]:
    """The file's speech, and then each copy of a part of it, with the words found there."""
    speech = [
        (gap if at else HARD_END, phrase.span)
        for record in records_of(restored)
        for at, (gap, phrase) in enumerate(zip(record.gaps, record.phrases, strict=True))
    ]
    found = _found(speech, rows, range(len(rows)))
    yield speech, found
    starts = [token.start for _, token in found]
    bounds = list(accumulate((len(gap) + len(span.text) for gap, span in speech), initial=0))
    twins = (Copy(range(number, number + 1), [span]) for number, span in restored.twins)
    for copy in [*(one for one in restored.copies if one.phrases), *twins]:
        first = bisect_left(starts, bounds[copy.phrases[0]])
        stop = bisect_left(starts, bounds[copy.phrases[-1] + 1])
        run = [(copy.gap, span) for span in copy.spans]
        yield run, _found(run, rows, [number for number, _ in found[first:stop]])


def _found(run: _Run, rows: Sequence[Row], numbers: Sequence[int]) -> _Found:
    tokens = scan("".join(gap + span.text for gap, span in run))
    sides = [rows[number].form for number in numbers], [token.text for token in tokens]
    keys = ([decoded(word).casefold() for word in side] for side in sides)
    return [(numbers[ours], tokens[theirs]) for ours, theirs in matches(*keys)]


@lru_cache(maxsize=1 << 14)
def _tokens(text: str) -> list[Token]:
    return scan(text)


def _place(text: str, token: Token, row: Row) -> Place:
    at = token.start if token.opening_at is None else token.opening_at
    form_start = token.start - at
    marks = (end - at for end in _marks_span(text, token, row))
    return Place(at, min(1, form_start), form_start, form_start + len(token.text), *marks)


def _marks_span(text: str, token: Token, row: Row) -> tuple[int, int]:
    """Where the word's marks are, with any space before them, or else where one would go."""
    if token.gap.mark_spans:
        start, end = token.gap.mark_spans[-1]
        return start - (text[start - 1] == " "), end
    if row.added and text.startswith(row.marks, token.end):  # A model may add a dash.
        return token.end, token.end + len(row.marks)
    is_quoted = any(closer.sign != ")" for closer in token.gap.closers)
    at = token.end if is_quoted and row.language.marks_inside_quotes else token.outer_end
    return at, at


def _escapes(encode: Callable[[str], str], letters: set[str]) -> dict[str, tuple[str, str, str]]:
    """For no letter, and each that is special: what opens a span with it, its form, what closes."""

    def written(letter: str) -> tuple[str, str, str]:
        before, _, rest = encode(f"a{letter}a").partition("a")
        inside, _, after = rest.rpartition("a")
        return before, inside, after

    before, _, after = written("")
    special = (one for one in sorted(letters) if written(one) != (before, one, after))
    return {letter: written(letter) for letter in ("", *special)}


def _bytes(encoding: Encoding, letters: set[str]) -> Iterator[tuple[str, list[int]]]:
    """The bytes of each letter that the encoding has, and under no letter its byte order mark."""
    yield "", list(encoding.bom)
    for letter in sorted(letters):
        try:
            yield letter, list(encoding.encode(letter)[len(encoding.bom) :])
        except CasepunctError:
            continue
