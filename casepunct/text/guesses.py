"""What a model is asked and what it answers, and a research model's labels as such an answer."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.case import apply_case
from casepunct.text.labels import CLOSING_MARKS, MARK_NAMES, Label

_OPENERS, _CLOSERS = "(¿¡«„", ")»”"


class Reading(NamedTuple):
    """`opens` and `closes` say whether the words begin and end a text."""

    words: Sequence[str]
    opens: bool = True
    closes: bool = True
    pauses: Sequence[float] = ()  # the seconds of silence after each word


class Guess(NamedTuple):
    """What a model would do to a word. `form` need not have a sentence's opening capital."""

    form: str
    after: str = ""
    ends: bool = False  # the sentence, which `after` alone does not tell of `U.S.`
    end_chance: float = 0.0
    closing: str = "."  # the mark to use if the sentence has to end here
    before: str = ""
    case_confidence: float | None = None
    mark_confidence: float | None = None


class Guesses(NamedTuple):
    """The `Guess` of each word, field by field: an object a word would keep the collector busy."""

    forms: Sequence[str]
    afters: Sequence[str]
    ends: Sequence[bool]
    end_chances: Sequence[float]
    closings: Sequence[str]
    befores: Sequence[str]
    case_confidences: Sequence[float | None]
    mark_confidences: Sequence[float | None]

    @classmethod
    def of(cls, guesses: Sequence[Guess]) -> Self:
        return cls._make(zip(*guesses, strict=True))

    def between(self, start: int, stop: int) -> Self:
        if start == 0 and stop == len(self.forms):
            return self
        return type(self)._make([field[start:stop] for field in self])


def guesses_of(words: Sequence[str], labels: Sequence[str]) -> Guesses:
    """An opening mark moves to the word after its gap, and a quotation mark opens every other time.

    Dashes and slashes are left out: they would need a change to the spaces around them.
    """
    guesses, opening, in_quote = [], "", False
    for word, label in zip(words, map(Label.parse, labels), strict=True):
        before, after, opening = opening, "", ""
        for at, mark in enumerate([*label.before, *label.after]):
            opens = (mark == '"' and not in_quote) or mark in _OPENERS
            in_quote ^= mark == '"'
            if at < len(label.before):
                before += mark * opens
            elif opens:
                opening += mark
            elif mark in MARK_NAMES or mark in _CLOSERS or mark == '"':
                after += mark
        form = apply_case(word, label.case)
        ends = not CLOSING_MARKS.isdisjoint(after) and not is_abbreviation(form)
        guesses.append(Guess(form, after, ends and after[-1] not in ",;:", before=before))
    return Guesses.of(guesses)
