"""A file as every format describes it: cues of words, and the places where their copies stand."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from casepunct.errors import CasepunctError

LONG_SILENCE = 5.0  # A sentence cannot run on across this many seconds.
_CLOCK = re.compile(r"(\d{1,9}(?::\d{1,2}){1,2})(?:[.,](\d{0,9}))?")
_STAMP = re.compile(rf"<({_CLOCK.pattern})>")
_LINE_END = re.compile(r"\r{0,3}\n|\r")
_LINE = re.compile(rf"(?<![^\r\n])\ufeff?([^\r\n]*)(?:{_LINE_END.pattern}|\Z)")


class FormatError(CasepunctError):
    """A file cannot be read. The message does not name the file, which the caller knows."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


class Unrecognised(FormatError):
    """The file may be no transcript at all, so a run over a folder passes it by."""


class Span(NamedTuple):
    """A place in the file, its decoded text, and how to encode a new text for that place."""

    start: int
    end: int
    text: str
    encode: Callable[[str], str] = str


class Phrase(NamedTuple):
    """A word with its times, or a line of words. `gap` parts it from the phrase before."""

    span: Span
    gap: str = "\n"
    start: float | None = None
    end: float | None = None


class Cue(NamedTuple):
    """One speaker's subtitle, segment or turn. Context does not flow into one that `opens`."""

    phrases: list[Phrase]
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    opens: bool = False
    language: str = ""  # The file may declare one for each cue.
    is_fixed: bool = False  # It is shown but not said, as a sign is, and so it never changes.


class Copy(NamedTuple):
    """Spans that, joined by `gap`, repeat the phrases with these numbers."""

    phrases: Sequence[int]
    spans: Sequence[Span]
    gap: str = " "


@dataclass
class Transcript:
    """A file's text and what is said in it. With `has_markup`, phrases hold tags and entities."""

    text: str
    cues: list[Cue] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    language: str = ""
    has_markup: bool = False
    twins: list[tuple[int, Span]] = field(default_factory=list)  # Each is a phrase's exact copy.
    recordings: int = 1
    is_plain: bool = False
    has_blocks: bool = False  # Each cue is a line with its times, and lines of text under it.
    read_only: str = ""  # The name of a format that cannot be rewritten.

    @property
    def lists_words(self) -> bool:
        """Whether the file has each word as an item, or has it twice, as a recogniser's does."""
        is_timed = any(one.start is not None for cue in self.cues for one in cue.phrases)
        return not self.has_markup and (is_timed or bool(self.copies))

    @classmethod
    def of_records(cls, text: str, spans: Sequence[Span]) -> "Transcript":
        """A file of independent texts, such as the cells of a table."""
        return cls(text, [Cue([Phrase(span, "")], opens=True) for span in spans])


def lines_of(text: str) -> Iterator[Span]:
    """Each line without its end, whether that is LF, CRLF or CR."""
    return (Span(*match.span(1), match[1]) for match in _LINE.finditer(text))


def line_number(text: str, offset: int) -> int:
    """The number of the line that holds an offset."""
    return len(_LINE_END.findall(text, 0, offset)) + 1


def clock_seconds(clock: str) -> float | None:
    """The seconds of a time such as `1:02:03.5` or `02:03`, or `None` if it is no time."""
    if not (match := _CLOCK.fullmatch(clock)):
        return None
    whole = sum(int(part) * 60**at for at, part in enumerate(reversed(match[1].split(":"))))
    return float(f"{whole}.{match[2] or 0}")


def stamped_phrases(line: Span, shift: float = 0) -> list[Phrase]:
    """A line's phrases: one, and another from each stamp such as `<00:01.200>` on."""
    stamps = [
        (0, None),
        *((match.start(), clock_seconds(match[1])) for match in _STAMP.finditer(line.text)),
    ]
    phrases: list[Phrase] = []
    for (start, time), (end, _) in pairwise([*stamps, (len(line.text), None)]):
        if end > start:
            span = Span(line.start + start, line.start + end, line.text[start:end])
            phrases.append(
                Phrase(span, "" if phrases else "\n", None if time is None else time + shift)
            )
    return phrases
