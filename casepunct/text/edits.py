"""Changes to a text, and writing them into the pieces that the text was joined from."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from casepunct.text.case import lower
from casepunct.text.tokens import Token, scan


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def restoring(tokens: Iterable[Token], marks: bool = True) -> Iterator[Edit]:
    for token in tokens:
        if token.opening:
            yield Edit(token.start, token.start + 1, token.opening + token.form[0])
            yield Edit(token.start + 1, token.start + len(token.text), token.form[1:])
        elif token.form != token.text:
            yield Edit(token.start, token.start + len(token.text), token.form)
        if token.added and marks:
            yield Edit(token.mark_at, token.mark_at, token.added)


def stripping(text: str) -> Iterator[Edit]:
    """A mark that alone keeps two words apart has to stay."""
    for token in scan(text):
        if not token.fixed and lower(token.text) != token.text:
            yield Edit(token.start, token.start + len(token.text), lower(token.text))
        if token.dashed or not token.joined:
            yield from (Edit(start, end, "") for start, end in token.mark_spans)


def apply(pieces: Sequence[str], edits: Iterable[Edit]) -> list[str]:
    """The pieces after edits, in order, to their concatenation. An insertion goes to its left."""
    starts = [0, *accumulate(map(len, pieces))]
    parts: dict[int, list[str]] = {}
    done: dict[int, int] = {}
    for start, end, text in edits:
        at = bisect_right(starts, min(start, end - 1)) - 1
        while True:  # a word can lie across pieces, as `well` and `-known` do in Whisper's
            stop = min(end, starts[at + 1])
            here, text = (text, "") if stop == end else (text[: stop - start], text[stop - start :])
            parts.setdefault(at, []).extend(
                [pieces[at][done.get(at, 0) : start - starts[at]], here]
            )
            done[at] = stop - starts[at]
            if stop == end:
                break
            at, start = at + 1, stop
    return [
        "".join(parts[at]) + piece[done[at] :] if at in parts else piece
        for at, piece in enumerate(pieces)
    ]


def pieces_of(pieces: Sequence[str], tokens: Iterable[Token]) -> list[int]:
    """The piece in which each token starts."""
    starts = [0, *accumulate(map(len, pieces))]
    return [bisect_right(starts, token.start) - 1 for token in tokens]


def strip_pieces(pieces: Sequence[str]) -> list[str]:
    return apply(pieces, stripping("".join(pieces)))


def strip(text: str) -> str:
    """Lower the words and remove their marks. Quotes, dashes, addresses and non-words stay."""
    return strip_pieces([text])[0]
