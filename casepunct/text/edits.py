"""Changes to a text, and writing them into the pieces that the text was joined from."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import itemgetter

from casepunct.text.case import lower
from casepunct.text.tokens import Token, scan

Edit = tuple[int, int, str]  # a start, an end, and the text to put between them


def restoring(tokens: Iterable[Token], marks: bool = True) -> Iterator[Edit]:
    for token in tokens:
        if token.opening:
            yield token.start, token.start + 1, token.opening + token.form[0]
            yield token.start + 1, token.start + len(token.text), token.form[1:]
        elif token.form != token.text:
            yield token.start, token.start + len(token.text), token.form
        if token.added and marks:
            yield token.mark_at, token.mark_at, token.added


def stripping(text: str) -> Iterator[Edit]:
    """A mark that alone keeps two words apart has to stay."""
    for token in scan(text):
        if not token.fixed and lower(token.text) != token.text:
            yield token.start, token.start + len(token.text), lower(token.text)
        if token.dashed or not token.joined:
            yield from ((start, end, "") for start, end in token.mark_spans)


def apply(pieces: Sequence[str], edits: Iterable[Edit]) -> list[str]:
    """The pieces after edits, in order, to their concatenation. An insertion goes to its left."""
    starts, edited = [0, *accumulate(map(len, pieces))], list(pieces)
    for at, own in groupby(_placed(edits, starts), itemgetter(0)):
        # As UTF-8, a huge text takes half the room of a string with one curly quote in it.
        piece, written, done = pieces[at], bytearray(), 0
        for _, start, end, text in own:
            written += (piece[done:start] + text).encode("utf-8", "surrogatepass")
            done = end
        written += piece[done:].encode("utf-8", "surrogatepass")
        edited[at] = written.decode("utf-8", "surrogatepass")
    return edited


def _placed(edits: Iterable[Edit], starts: Sequence[int]) -> Iterator[tuple[int, int, int, str]]:
    """Each edit's piece, and the edit in that piece's own offsets."""
    at = 0
    for start, end, text in edits:
        while end > starts[at + 1]:
            if (inside := starts[at + 1] - start) > 0:  # as Whisper's `well` and `-known` part
                yield at, start - starts[at], starts[at + 1] - starts[at], text[:inside]
                start, text = start + inside, text[inside:]
            at += 1
        yield at, start - starts[at], end - starts[at], text


def joined(pieces: Iterable[str]) -> str:
    """A lone piece, which may be huge, is not copied."""
    return "".join(filter(None, pieces))


def pieces_of(pieces: Sequence[str], tokens: Iterable[Token]) -> list[int]:
    """The piece in which each token starts."""
    starts = [0, *accumulate(map(len, pieces))]
    return [bisect_right(starts, token.start) - 1 for token in tokens]


def strip_pieces(pieces: Sequence[str]) -> list[str]:
    return apply(pieces, stripping(joined(pieces)))


def strip(text: str) -> str:
    """Lower the words and remove their marks. Quotes, dashes, addresses and non-words stay."""
    return strip_pieces([text])[0]
