"""What every writer is given: the restored words, each once, with their times and speakers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from casepunct.formats.transcript import Cue, Transcript
from casepunct.languages import Language
from casepunct.storage.encodings import Encoding

_PARAGRAPH = 90  # After this many words, the next sentence begins a new paragraph.
_CLOSING_SIGNS = regex.compile(r"[\p{Pe}\p{Pf}\p{Term}%‰…]+")

Key = tuple[int, int]


class Origin(NamedTuple):
    """The file that was read. The review page is also given it `restored`, in its own format."""

    name: str = ""
    encoding: Encoding = Encoding("utf-8")
    line_end: str = "\n"
    recordings: int = 1
    restored: Transcript | None = None


class Layout(NamedTuple):
    """A subtitle's most lines, characters on a line and characters a second, and the input.

    Where a limit is `None`, each language has its own.
    """

    lines: int = 2
    width: int | None = None
    speed: float | None = None
    origin: Origin = Origin()


class Written(NamedTuple):
    """An output, and anything that its user should hear about it."""

    text: str
    notice: str = ""


class Row(NamedTuple):
    """A word of the restored text, or a non-word that is shown, such as `[music]`.

    `start` and `end` are those of the phrase that it lies in, where the file gives any. A word
    that was removed has an `original` and no `text`.
    """

    text: str  # As it is shown, with the quotes and marks around it.
    original: str  # The same before it was restored.
    offset: int  # Its place in its record's text.
    joined: bool  # No space parts it from the next row.
    opens_turn: bool  # A hard end lies before it.
    speaker: str | None
    start: float | None
    end: float | None
    cue: Cue
    language: Language
    word: str = ""  # The word alone as it came, which a non-word lacks.
    form: str = ""  # The word alone as it now stands.
    opening: str = ""  # Our mark before it.
    marks: str = ""  # The marks after it, whether the writer's or ours.
    added: str = ""  # Those that are ours.
    ends_sentence: bool = False
    case_confidence: float | None = None
    mark_confidence: float | None = None

    @property
    def key(self) -> Key:
        """What tells the row, and any altered copy of it, from the other rows of its file."""
        return id(self.cue), self.offset if self.text else -1

    @property
    def times(self) -> tuple[float | None, float | None]:
        """The word's own start and end if the file has both, or else its cue's."""
        is_timed = self.start is not None and (self.end is not None or self.cue.start is None)
        return (self.start, self.end) if is_timed else (self.cue.start, self.cue.end)

    @property
    def label(self) -> str:
        """The speaker as a reader would want to see it, which a bare number is not."""
        return speaker_label(self.speaker or "")

    @property
    def is_closing_sign(self) -> bool:
        """Whether this belongs to the word before it despite a space, as French `?` and `»` do."""
        return not self.word and bool(_CLOSING_SIGNS.fullmatch(self.text))


def speaker_label(speaker: str) -> str:
    """A speaker's name on one line, with a word before it if it is only a number."""
    name = " ".join(speaker.split())
    return f"Speaker {name}" if name.isdigit() else name


Piece = str | Row  # An output is made of rows and of the format's own text between them.


def shown(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that were not removed. Where a turn's first was, the next one opens it."""
    opens_turn = False
    for row in rows:
        opens_turn |= row.opens_turn
        if row.text:
            yield row if row.opens_turn == opens_turn else row._replace(opens_turn=True)
            opens_turn = False


def spaced(rows: Sequence[Row]) -> Iterator[Piece]:
    """The rows of one line, with the spaces between them."""
    for count, row in enumerate(rows, 1):
        yield row
        if not row.joined and count < len(rows):
            yield " "


def assembled(pieces: Iterable[Piece], escaped: Callable[[str], str] = str) -> str:
    """An output's text, with that of its rows `escaped`."""
    return "".join(piece if isinstance(piece, str) else escaped(piece.text) for piece in pieces)


def paragraphs_of(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The rows of each turn, in one paragraph or, if it is long, in several."""
    paragraph, count, is_full = list[Row](), 0, False
    for row in rows:
        if paragraph and (row.opens_turn or (is_full and row.text and not row.is_closing_sign)):
            yield paragraph
            paragraph, count, is_full = [], 0, False
        paragraph.append(row)
        if row.word:
            count += 1
            is_full = count >= _PARAGRAPH and row.ends_sentence
    if paragraph:
        yield paragraph
