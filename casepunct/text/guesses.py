"""Turns a research model's labels into what the rules of restoration take."""

from collections.abc import Sequence

from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.case import apply_case
from casepunct.text.labels import CLOSING_MARKS, MARK_NAMES, Label
from casepunct.text.rules import Guess

_OPENERS, _CLOSERS = "(¿¡«„", ")»”"


def guesses_of(words: Sequence[str], labels: Sequence[str]) -> list[Guess]:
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
    return guesses
