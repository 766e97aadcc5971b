"""The rules of restoration, which stand between every model and a user's text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.case import copy_case, lower, upper
from casepunct.text.tokens import ENDING_MARKS, Token

LONGEST_RUN = 60  # words with no mark; more than this is not taken for finished text


class Guess(NamedTuple):
    """What a model would do to a word. `form` need not have a sentence's opening capital."""

    form: str
    after: str = ""
    ends: bool = False  # the sentence, which `after` alone does not tell of `U.S.`
    end_chance: float = 0.0
    closing: str = "."  # the mark to use if the sentence has to end here
    case_confidence: float | None = None
    mark_confidence: float | None = None
    before: str = ""


class Rules(NamedTuple):
    """`abbreviations` are the model's. A segment is the words from one hard end to the next."""

    abbreviations: frozenset[str]

    def closes(self, token: Token) -> bool:
        """Whether the word's marks, the writer's or ours, surely end a sentence."""
        marks = (token.marks or token.added).rstrip('"”»)“')
        if marks[-1:] not in ENDING_MARKS or marks.endswith(".."):
            return False
        if marks[-1] == ".":
            return len(marks) > 1 or not is_abbreviation(token.form, self.abbreviations)
        return not token.quoted  # "Really?" he asked.

    def unfinished(self, segment: Sequence[Token]) -> list[range]:
        """The stretches that the writer has not finished."""
        cuts = [at for at, token in enumerate(segment, 1) if token.marks and self.closes(token)]
        bounds = zip([0, *cuts], [*cuts, len(segment)], strict=True)
        return [range(a, b) for a, b in bounds if a < b and not _finished(segment[a:b])]

    def write(
        self, segment: Sequence[Token], guesses: Sequence[Guess], stretch: range, held: int = 0
    ) -> None:
        """Finish a stretch. Its words before `held` are already out, and stay as they are."""
        tokens, guessed = (
            segment[stretch.start : stretch.stop],
            guesses[stretch.start : stretch.stop],
        )
        first = max(0, held - stretch.start)
        written = "".join(token.text for token in tokens[first:] if not token.fixed)
        caseless = upper(written) == written and len(written) > 1
        for token, guess in zip(tokens[first:], guessed[first:], strict=True):
            if not (token.fixed or token.label_like) and (
                caseless or lower(token.text) == token.text
            ):
                token.form = copy_case(guess.form, token.text)
            if guess.after and token.takes_mark and not token.in_phrase:
                token.added = guess.after
            token.opening = guess.before
            token.confidences = guess.case_confidence, guess.mark_confidence
        for at in _forced_ends(tokens, guessed, first):
            tokens[at].added = guessed[at].closing + tokens[at].added
        last = tokens[-1]
        if last.hard_end and last.takes_mark and ENDING_MARKS.isdisjoint(last.added[-2:]):
            last.added = guessed[-1].closing + last.added.lstrip(".,:;")
        opens = True
        for at, (token, guess) in enumerate(zip(tokens, guessed, strict=True)):
            if opens and at >= first and not token.fixed:
                token.form = _capitalised(token.form)
            marks = token.marks or token.added
            opens = token.ends = bool(marks) and (
                self.closes(token) or (guess.ends and marks[-1] in ".?!…")
            )


def segments(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    segment = []
    for token in tokens:
        segment.append(token)
        if token.hard_end:
            yield segment
            segment = []
    if segment:
        yield segment


def _capitalised(word: str) -> str:
    """A word with a capital anywhere, such as `iPhone`, already suits a sentence's start."""
    return upper(word[0]) + word[1:] if lower(word) == word else word


def _finished(tokens: Sequence[Token]) -> bool:
    first, last = tokens[0], tokens[-1]
    is_closed = not last.takes_mark if last.hard_end else last.marks[-1:] in ENDING_MARKS
    if not is_closed or not (first.fixed or _capitalised(first.form) == first.form):
        return False
    return len(tokens) <= LONGEST_RUN or all(len(run) <= LONGEST_RUN for run in _runs(tokens))


def _runs(tokens: Sequence[Token]) -> Iterator[list[int]]:
    """The places of each run of words that could take a mark and have none."""
    run: list[int] = []
    for at, token in enumerate(tokens):
        if token.marks or token.dashed or token.added.strip('"”»)“'):
            yield run
            run = []
        elif not (token.joined or token.in_phrase):
            run.append(at)
    yield run


def _forced_ends(tokens: Sequence[Token], guesses: Sequence[Guess], first: int) -> list[int]:
    """Where to cut runs that the model left too long: at its likeliest ends."""
    ends = []
    for run in _runs(tokens):
        start = 0
        while len(run) - start > LONGEST_RUN:
            near = range(start + 5, start + LONGEST_RUN)
            free = [n for n in near if run[n] >= first] or [
                n for n, at in enumerate(run) if at >= first
            ]
            if not free:
                break
            start = max(free, key=lambda n: (guesses[run[n]].end_chance, n)) + 1
            ends.append(run[start - 1])
    return ends
