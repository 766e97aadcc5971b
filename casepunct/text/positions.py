"""A word at its place in a user's text, and what stands around it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct


class Closer(NamedTuple):
    """A closing quote or bracket, the place of its opener (or -1), and the place after it."""

    sign: str
    opened_at: int
    end: int


class SpeakerLabel(NamedTuple):
    """A speaker's name, and the span of the whole label that gives it."""

    name: str
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Gap:
    """What follows a word, up to the next one."""

    symbols: int = 0  # This many characters belong to the word and precede its mark, as in `20%`.
    marks: str = ""
    mark_spans: list[tuple[int, int]] = field(default_factory=list)
    closers: list[Closer] = field(default_factory=list)
    before_quote: bool = False  # The next word opens a quotation.
    before_bracket: bool = False
    before_operator: bool = False  # A sign such as `&` or `+` links the word to the next.
    dash_span: tuple[int, int] | None = None  # A dash stands in for a mark.
    joined: bool = False  # No space parts the word from the next.
    sung: bool = False  # The word is part of a song's lyrics.
    hard_end: bool = False

    @property
    def dashed(self) -> bool:
        """Whether the gap has a dash."""
        return self.dash_span is not None

    @property
    def takes_mark(self) -> bool:
        """Whether the writer left room for a mark."""
        return not (self.marks or self.dash_span or self.joined or self.sung)

    @property
    def quoted(self) -> bool:
        """Whether the writer's marks lie inside a closing quote or bracket."""
        return bool(self.closers and self.marks and self.closers[-1].end > self.mark_spans[-1][1])


SPACE = Gap()  # Most words share this gap, so it must never be changed.


class Token(Struct, gc=False):
    """A word, which begins at `start`.

    A text has millions. A `Struct` is quick to make, and the garbage collector can pass it by.
    """

    start: int
    text: str
    gap: Gap = SPACE
    fixed: bool = False  # It is an address, or continues a word, so its case must not change.
    label_like: bool = False  # With capitals, it would begin a speaker's label.
    opens_line: bool = False  # It is the first word on its line.
    label: SpeakerLabel | None = None  # The label that stands before it.
    opening_at: int | None = None  # The place of the `¿` or `¡` that stands before it.
    exclaims: bool = False  # That mark is `¡`.
    resumes: bool = False  # A dash or an ellipsis before it shows that a turn goes on.
    after_apostrophe: bool = False

    @property
    def end(self) -> int:
        """Where the word stops, with any symbols that belong to it."""
        return self.start + len(self.text) + self.gap.symbols

    @property
    def outer_end(self) -> int:
        """Where the word stops, with the writer's marks and any closing quotes and brackets."""
        gap = self.gap
        return max(
            [self.end, *(end for _, end in gap.mark_spans), *(one.end for one in gap.closers)]
        )

    def own_gap(self) -> Gap:
        """The word's gap, in a form that may be changed."""
        if self.gap is SPACE:
            self.gap = Gap()
        return self.gap
