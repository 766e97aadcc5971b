"""The rules know a mark by its role alone, so a model may declare any marks that it likes."""

import re
from collections.abc import Sequence

from casepunct.languages import Language
from casepunct.text import CLOSING_MARKS, Label
from casepunct.text.patterns import MARKS

DASHES = "-‐‑–—―"
# These part a sentence without ending it, as a comma does.
INNER_MARKS = "".join(mark for mark in MARKS + DASHES if mark not in CLOSING_MARKS)
CLOSERS = '"”»)“'
_OPENERS = "(¿¡«„"
_DASH = re.compile(f"[{DASHES}]+")


def is_inner(marks: str) -> bool:
    """Whether there are marks, and all of them are inner ones."""
    return bool(marks) and not marks.strip(INNER_MARKS)


def written(marks: str, language: Language) -> str:
    """A model's marks as a language writes them. A dash has a no-break space before it."""
    text = language.written(marks)
    return _DASH.sub("\u00a0\\g<0>", text) if text == marks and marks not in MARKS else text


def placeable(labels: Sequence[Label]) -> list[Label]:
    """The labels, with each opening mark moved to the word that it opens.

    A quotation mark opens every other time. A transition model also takes signs such as `/` and
    `%` for marks, and those are left out.
    """
    placed, opening, in_quote = [], list[str](), False
    for label in labels:
        before, after, opening = opening, [], []
        for at, mark in enumerate([*label.before, *label.after]):
            opens = (mark == '"' and not in_quote) or mark in _OPENERS
            in_quote ^= mark == '"'
            if opens:
                (before if at < len(label.before) else opening).append(mark)
            elif at >= len(label.before) and not mark.strip(MARKS + DASHES + CLOSERS):
                after.append(mark)
        placed.append(Label(label.case, tuple(after), tuple(before)))
    return placed
