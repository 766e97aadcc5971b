"""Changes to a text, and writing them into the pieces that the text was joined from."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain

from casepunct.text.case import copy_case, lower
from casepunct.text.positions import Token
from casepunct.text.scanner import Scanner

Edit = tuple[int, int, str]  # A start, an end, and the text to put between them.


def apply(pieces: Iterable[str], edits: Iterable[Edit]) -> Iterator[str]:
    """The pieces after edits, in order, to their concatenation. An insertion goes to its left."""
    edits, offset = iter(edits), 0
    edit = next(edits, None)
    for piece in pieces:
        written, done, limit = list[str](), 0, offset + len(piece)
        while edit and (edit[1] <= limit or edit[0] < limit):
            start, end, text = edit
            if end <= limit:
                edit = next(edits, None)
            else:  # A word can lie in two pieces, as Whisper's `well` and `-known` do.
                edit, end, text = (limit, end, text[limit - start :]), limit, text[: limit - start]
            written += piece[done : start - offset], text
            done = end - offset
        yield "".join([*written, piece[done:]]) if written else piece
        offset = limit


def shifter(edits: Sequence[Edit]) -> Callable[[int], int]:
    """A function that says where a place in a text lies after some edits, which are in order."""
    ends = [end for _, end, _ in edits]
    growth = list(accumulate((len(text) - end + start for start, end, text in edits), initial=0))

    def shifted(offset: int) -> int:
        passed = bisect_right(ends, offset)
        return min(offset, edits[passed][0] if passed < len(edits) else offset) + growth[passed]

    return shifted


def woven(gaps: Iterable[str], texts: Iterable[str]) -> Iterator[str]:
    """The pieces of a text whose phrases each have a gap before them."""
    return chain.from_iterable(zip(gaps, texts, strict=True))


def unwoven(pieces: Iterable[str]) -> tuple[list[str], list[str]]:
    """The gaps and the texts that were `woven` into some pieces."""
    pieces = list(pieces)
    return pieces[::2], pieces[1::2]


def stripping(tokens: Iterable[Token], lower: Callable[[str], str]) -> Iterator[Edit]:
    """The edits that remove case and marks. A mark that alone parts two words has to stay."""
    for token in tokens:
        if token.opening_at is not None:
            yield token.opening_at, token.opening_at + 1, ""
        if not token.fixed and (bare := lower(token.text)) != token.text:
            yield token.start, token.start + len(token.text), copy_case(bare, token.text)
        if token.gap.dashed or not token.gap.joined:
            yield from ((start, end, "") for start, end in token.gap.mark_spans)


def strip_pieces(pieces: Sequence[str], lower: Callable[[str], str] = lower) -> list[str]:
    """The pieces of a text without its case and marks."""
    tokens = chain.from_iterable(Scanner().scan(pieces))
    return list(apply(pieces, sorted(stripping(tokens, lower))))


def strip(text: str) -> str:
    """Lower the words and remove their marks. Quotes, dashes, addresses and non-words stay."""
    return strip_pieces([text])[0]
