"""The rules of restoration, which stand between every model and a user's text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.case import copy_case, lower, upper
from casepunct.text.guesses import Guesses
from casepunct.text.parts import LONGEST_RUN, Part
from casepunct.text.tokens import ENDING_MARKS, Token

_CLOSERS = '"”»)“'
_SMALL = re.compile("[a-z]")


class Rules(NamedTuple):
    """`abbreviations` are the model's."""

    abbreviations: frozenset[str]

    def closes(self, token: Token) -> bool:
        """Whether the word's marks, the writer's or ours, surely end a sentence."""
        marks = (token.marks or token.added).rstrip(_CLOSERS)
        if marks[-1:] not in ENDING_MARKS or marks.endswith(".."):
            return False
        if marks[-1] == ".":
            return len(marks) > 1 or not is_abbreviation(token.form, self.abbreviations)
        return not token.quoted  # "Really?" he asked.

    def unfinished(self, part: Part) -> list[range]:
        """The stretches that the writer has not finished."""
        tokens = part.tokens[: part.stop]
        cuts = [at for at, token in enumerate(tokens, 1) if token.marks and self.closes(token)]
        return [
            range(start, stop)
            for start, stop in pairwise([0, *cuts, part.stop])
            if stop > max(start, part.start)
            and ((part.carried and start == 0) or not _finished(tokens[start:stop]))
        ]

    def write(self, part: Part, guesses: Guesses, stretch: range) -> None:
        """Finish a stretch. Any of its words that are context are already out, and stay so."""
        tokens = part.tokens[stretch.start : stretch.stop]
        guesses = guesses.between(stretch.start, stretch.stop)
        first = max(0, part.start - stretch.start)
        _follow(tokens[first:], guesses.between(first, len(tokens)))
        for at in _forced_ends(tokens, guesses.end_chances, first):
            tokens[at].added = guesses.closings[at] + tokens[at].added
        last = tokens[-1]
        if last.hard_end and last.takes_mark and ENDING_MARKS.isdisjoint(last.added[-2:]):
            last.added = guesses.closings[-1] + last.added.lstrip(".,:;")
        if not first:
            _open_sentence(tokens[0])
        for at in [at for at, token in enumerate(tokens) if token.marks or token.added]:
            token = tokens[at]
            token.ends = self.closes(token) or (
                guesses.ends[at] and (token.marks or token.added)[-1] in ".?!…"
            )
            if token.ends and first <= at + 1 < len(tokens):
                _open_sentence(tokens[at + 1])


def _follow(tokens: Sequence[Token], guesses: Guesses) -> None:
    """Take the model's case and marks wherever the writer left room."""
    written = "".join([token.text for token in tokens if not token.fixed])
    # The cheap test first: `upper` goes letter by letter unless all are ASCII.
    caseless = len(written) > 1 and not _SMALL.search(written) and upper(written) == written
    forms, afters, _, _, _, befores, of_cases, of_marks = guesses
    for token, form, after, before, of_case, of_mark in zip(
        tokens, forms, afters, befores, of_cases, of_marks, strict=True
    ):
        may_change = form != token.text and not (token.fixed or token.label_like)
        if may_change and (caseless or lower(token.text) == token.text):
            token.form = copy_case(form, token.text)
        if after and token.takes_mark and not token.in_phrase:
            token.added = after
        token.opening, token.case_confidence, token.mark_confidence = before, of_case, of_mark


def _open_sentence(token: Token) -> None:
    token.form = _at_a_start(token)


def _at_a_start(token: Token) -> str:
    """A word with a capital anywhere, such as `iPhone`, already suits a sentence's start."""
    word = token.form
    return word if token.fixed or lower(word) != word else upper(word[0]) + word[1:]


def _finished(tokens: Sequence[Token]) -> bool:
    first, last = tokens[0], tokens[-1]
    is_closed = not last.takes_mark if last.hard_end else last.marks[-1:] in ENDING_MARKS
    return is_closed and _at_a_start(first) == first.form and not any(_long_runs(tokens))


def _long_runs(tokens: Sequence[Token]) -> Iterator[list[int]]:
    """The places of each overlong run of words that could take a mark and have none."""
    if len(tokens) <= LONGEST_RUN:
        return
    breaks = [
        at
        for at, token in enumerate(tokens)
        if token.marks or token.dashed or (token.added and token.added.strip(_CLOSERS))
    ]
    for before, after in pairwise([-1, *breaks, len(tokens)]):
        if after - before > LONGEST_RUN:
            places = range(before + 1, after)
            run = [at for at in places if not (tokens[at].joined or tokens[at].in_phrase)]
            if len(run) > LONGEST_RUN:
                yield run


def _forced_ends(tokens: Sequence[Token], end_chances: Sequence[float], first: int) -> list[int]:
    """Where to cut runs that the model left too long: at its likeliest ends."""
    ends = []
    for run in _long_runs(tokens):
        start = 0
        while len(run) - start > LONGEST_RUN:
            near = range(start + 5, start + LONGEST_RUN)
            earliest = bisect_left(run, first)  # the words before are already out
            free = [n for n in near if n >= earliest] or range(earliest, len(run))[:1]
            if not free:
                break
            start = max(free, key=lambda n: (end_chances[run[n]], n)) + 1
            ends.append(run[start - 1])
    return ends
