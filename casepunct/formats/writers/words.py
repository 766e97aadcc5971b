"""What every writer is given: the restored words, each once, with their times and speakers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casepunct.formats.transcript import Cue
from casepunct.languages import Language

_PARAGRAPH = 90  # After this many words, the next sentence begins a new paragraph.


class Layout(NamedTuple):
    """The name of the file that was read, and the most characters and lines that a cue may have."""

    title: str = ""
    width: int = 42
    lines: int = 2


class Row(NamedTuple):
    """A word of the restored text, or a non-word that is shown, such as `[music]`.

    `start` and `end` are those of the phrase that it lies in, where the file gives any.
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
    def times(self) -> tuple[float | None, float | None]:
        """The word's own start and end if the file has both, or else its cue's."""
        is_timed = self.start is not None and (self.end is not None or self.cue.start is None)
        return (self.start, self.end) if is_timed else (self.cue.start, self.cue.end)

    @property
    def label(self) -> str:
        """The speaker as a reader would want to see it, which a bare number is not."""
        return speaker_label(self.speaker or "")


def speaker_label(speaker: str) -> str:
    """A speaker's name on one line, with a word before it if it is only a number."""
    name = " ".join(speaker.split())
    return f"Speaker {name}" if name.isdigit() else name


def between_spaces(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, with those that no space parts made into one, which has the last one's marks."""
    run: list[Row] = []
    for row in rows:
        run.append(row)
        if not row.joined:
            text, original = "".join(one.text for one in run), "".join(one.original for one in run)
            yield row._replace(
                text=text, original=original, opens_turn=run[0].opens_turn, start=run[0].start
            )
            run = []
    yield from run


def paragraphs_of(words: Iterable[Row]) -> Iterator[list[Row]]:
    """The words of each turn, in one paragraph or, if it is long, in several."""
    paragraph: list[Row] = []
    for word in between_spaces(words):
        if paragraph and (
            word.opens_turn or (len(paragraph) >= _PARAGRAPH and paragraph[-1].ends_sentence)
        ):
            yield paragraph
            paragraph = []
        paragraph.append(word)
    if paragraph:
        yield paragraph
