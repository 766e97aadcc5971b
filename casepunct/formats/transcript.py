"""A file as every format describes it: passages to restore, and copies that follow them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from casepunct.errors import CasepunctError
from casepunct.text.copying import restored_like
from casepunct.text.edits import joined, strip_pieces
from casepunct.text.tokens import HARD_END

_LINE = re.compile(r"(?<![^\r\n])\ufeff?([^\r\n]*)(?:\r*\n|\r|\Z)")


class FormatError(CasepunctError):
    """The message does not name the file, which the caller knows."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


class Unrecognised(FormatError):
    """Perhaps no transcript at all, so a folder's run passes over it."""


class Field(NamedTuple):
    """A span of the file, its decoded text, and how to encode a new text for that place."""

    start: int
    end: int
    text: str
    encode: Callable[[str], str] = str


class Passage(NamedTuple):
    """`gap` parts it from the one before: nothing, a space, a line break or `HARD_END`."""

    field: Field
    gap: str = "\n"
    start: float | None = None
    end: float | None = None


class Copy(NamedTuple):
    """Fields that, joined by `gap`, repeat some passages."""

    passages: Sequence[int]
    fields: Sequence[Field]
    gap: str = " "


@dataclass
class Transcript:
    text: str
    passages: list[Passage] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    language: str = ""
    has_markup: bool = False

    def pieces(self) -> list[str]:
        """Each passage's gap and text in turn. Joined, they read as plain text."""
        pieces, hard = [], False
        for passage in self.passages:
            hard |= passage.gap == HARD_END
            blank = not passage.field.text.strip()  # whose gap would make a blank line
            pieces += ["" if blank else HARD_END if hard else passage.gap, passage.field.text]
            hard &= blank
        return pieces

    def pauses(self) -> list[float]:
        """The seconds of silence after each of the `pieces`, where the times tell."""
        pauses = [0.0] * (2 * len(self.passages))
        for at, (passage, following) in enumerate(pairwise(self.passages)):
            if passage.end is not None and following.start is not None:
                pauses[2 * at + 1] = max(0.0, following.start - passage.end)
        return pauses

    def write(self, restored: Sequence[str], strip_copies: bool = False) -> str:
        """The file, given its `pieces` restored."""
        texts = zip(self.passages, restored[1::2], strict=True)
        changes = [(passage.field, text) for passage, text in texts]
        for copy in self.copies:
            model = "".join(restored[2 * at + part] for at in copy.passages for part in (0, 1))
            pieces = [piece for one in copy.fields for piece in (copy.gap, one.text)]
            pieces = strip_pieces(pieces) if strip_copies else pieces
            changes += zip(copy.fields, restored_like(model, pieces)[1::2], strict=True)
        parts, done = [], 0
        for place, text in sorted(changes, key=lambda change: change[0].start):
            if text != place.text:
                parts += [self.text[done : place.start], place.encode(text)]
                done = place.end
        return joined([*parts, self.text[done:]])


def lines_of(text: str) -> Iterator[Field]:
    """Each line without its end, whether that is LF, CRLF or CR."""
    return (Field(*match.span(1), match[1]) for match in _LINE.finditer(text))


def line_number(text: str, offset: int) -> int:
    return len(re.findall(r"\r*\n|\r", text[:offset])) + 1
