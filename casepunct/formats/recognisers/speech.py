"""What a recogniser's JSON says, in terms that are the same for every vendor."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casepunct.formats.json_nodes import Node
from casepunct.formats.json_spans import Placed

Strings = Sequence[str | None]  # Only those that have a place in the file are ever changed.


class Word(NamedTuple):
    """A word, a piece of one or a mark. Without a `gap`, its text tells if a space is before it."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str = ""
    channel: str = ""
    gap: str | None = None


class Segment(NamedTuple):
    """A run of speech, as a text, as words, or as both. Its speaker and channel are its words'."""

    text: Placed | None = None
    words: Sequence[Word] = ()
    start: float | None = None
    end: float | None = None
    speaker: str = ""
    channel: str = ""
    copies: Sequence[Strings] = ()  # Each repeats it, or is another guess at it.
    is_final: bool = True
    gap: str = "\n"  # This parts it from the segment before.
    opens: bool = False  # Another recording begins with it.


class Repeat(NamedTuple):
    """Strings that together repeat all that is said, or all that is said on one channel."""

    strings: Strings
    channel: str = ""


class Speech(NamedTuple):
    """A whole document, or one message of a live recogniser."""

    segments: Iterable[Segment] = ()
    repeats: Sequence[Repeat] = ()
    language: str = ""
    read_only: str = ""  # The name of a format whose marks are items of their own.

    is_live: bool = False  # It goes on from the message before.
    ends_speech: bool = False  # The speaker has stopped.
    adds_to_guess: bool = False  # What is not final here follows the last guess, which stands.
    utterance: str = ""  # Messages that have the same one are about the same words.
    revises: bool = False  # It may say again what was already final for this utterance.


NOTHING, SILENCE = Speech(is_live=True), Speech(is_live=True, ends_speech=True)


def words_in(
    items: Node,
    text: str | int = "word",
    start: str | int = "start",
    end: str | int = "end",
    speaker: str = "speaker",
    unit: float = 1,
) -> list[Word]:
    """The words of a list whose items have these keys."""
    return [
        Word(
            said,
            item[start].seconds(unit),
            item[end].seconds(unit),
            item[speaker].name,
            item["channel"].name,
        )
        for item in items
        if (said := item[text].string) is not None
    ]


def rivals_in(alternatives: Node, text: str) -> list[Strings]:
    """The text of each alternative but the best."""
    return [[rival] for rival in alternatives.strings(text)[1:]]


def has_texts(items: Node, *keys: str) -> bool:
    """Whether this is a list of objects that each have one of these keys."""
    return items.is_list and all(any(key in item for key in keys) for item in items)
