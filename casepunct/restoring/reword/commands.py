"""Tells a dictated mark from the same words in their ordinary sense, as in `a trial period`.

The model is asked twice. Without the words, it says whether the mark would fit there. With them,
it says whether they stand apart from the word before, as a command does and a noun does not.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from casepunct.restoring.reword.said import Said
from casepunct.text.labels import CLOSING_MARKS

_NEAR = 40  # Words this near tell whether the speaker is dictating marks.
_RUNS_ON, _UNLIKELY, _LIKELY, _AT_AN_END = 0.03, 0.07, 0.5, 0.6
_SECONDS_APART = 0.7  # So long a silence before a word sets it apart, whatever the model thinks.
# The lowest score of a command: among other commands, in a text too short to tell, and in prose.
# On dev text, nine dictated stops in ten score above the second, and one noun in fifty does.
_AMONG_COMMANDS, _ALONE, _IN_PROSE = -5.5, -3.2, -1.5
_WEIGHT_OF_FIT, _ORDINARY = 0.4, -1.5
_FEWEST_UNSPOKEN = 3  # So many sentences with no dictated mark show that the text is prose.


class Command(NamedTuple):
    """The places of some words, and the sign for which they may stand."""

    start: int
    stop: int
    sign: str
    opens: bool  # The sign belongs to the next word, as `(` does.
    is_everyday: bool

    @property
    def is_enclosing(self) -> bool:
        """Whether the sign is a quotation mark or a bracket, of which a model knows nothing."""
        return self.opens or self.sign.strip() not in ("", *",.?!:;")


@dataclass
class _Evidence:
    """What speaks for and against a command. `fits` is the chance of its mark without its words."""

    said: Said
    command: Command
    fits: float
    follows_command: bool

    @cached_property
    def score(self) -> float:
        """The log odds that the words stand apart and, with less weight, that the mark fits."""
        said, before = self.said, self.command.start - 1
        is_apart = self.follows_command or said.is_last(before)
        apart = _LIKELY if is_apart or said.pauses[before] >= _SECONDS_APART else 0
        if not is_apart:
            apart = max(apart, said.chance(before).mark)
        score = _log_odds(apart) + _WEIGHT_OF_FIT * _log_odds(self.fits)
        return score + _ORDINARY * _looks_ordinary(said, self.command)

    def reaches(self, lowest: float) -> bool:
        """Whether it is a command. A word such as `comma` is in doubt only in prose."""
        if _looks_ordinary(self.said, self.command):
            return self.fits > _LIKELY and self.score > lowest
        if self.command.is_everyday:
            # Other commands near by are no reason to cut a sentence where no mark would fit.
            return self.score > (lowest if self.fits > _UNLIKELY else max(lowest, _ALONE))
        return lowest < _IN_PROSE or self.score > _AMONG_COMMANDS


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def commands(said: Said) -> list[Command]:
    """The phrases that were meant as marks."""
    found = list(_candidates(said))
    enclosing = list(_paired(said, [one for one in found if one.is_enclosing]))
    marks = [one for one in found if not one.is_enclosing and not _is_decimal(said, one)]
    marks = [one for one in marks if not _takes_a_mark(one, marks)]
    return sorted([*enclosing, *_meant(said, marks, enclosing)]) if marks else enclosing


def _candidates(said: Said) -> Iterator[Command]:
    language = said.language
    signs = language.dictation | language.dictated_openers
    first_words, done = {phrase.split()[0] for phrase in signs}, 0
    for at, word in enumerate(said.words):
        if at >= done and word in first_words and (phrase := said.phrase_at(at, signs)):
            done = at + len(phrase.split())
            opens = phrase in language.dictated_openers
            is_everyday = phrase in language.everyday_words
            # After a hard end, an everyday word opens a sentence unless it was said by itself.
            opens_sentence = is_everyday and said.is_last(at - 1) and not said.is_last(done - 1)
            has_host = done < len(said.words) if opens else at and not opens_sentence
            if has_host and not said.tokens[at].fixed:
                yield Command(at, done, signs[phrase], opens, is_everyday)


def _paired(said: Said, found: Sequence[Command]) -> Iterator[Command]:
    """The quotation marks and brackets. A plain `quote` counts only if it is closed again."""
    for one, following in zip(found, [*found[1:], None], strict=False):
        is_closed = following and not following.opens and 0 < following.start - one.stop <= _NEAR
        if (one.opens and is_closed) or not (one.is_everyday or _looks_ordinary(said, one)):
            yield one


def _is_decimal(said: Said, command: Command) -> bool:
    """Whether the word is the point of German `drei Komma fünf`."""
    numbers, before = said.language.numbers, command.start - 1
    if said.words[command.start] not in numbers.decimal:
        return False
    if said.word(command.stop) not in numbers.units:
        return False
    return said.words[before] in numbers.words or said.chance(before).mark < _RUNS_ON


def _takes_a_mark(command: Command, others: Sequence[Command]) -> bool:
    """Whether an everyday word has a dictated mark of its own: `a trial period comma`."""
    following = others[bisect_left(others, (command.stop,)) :][:1]
    return command.is_everyday and any(
        one.start == command.stop and one.sign.strip() for one in following
    )


def _looks_ordinary(said: Said, command: Command) -> bool:
    before = command.start - 1
    follows_article = said.runs_on(before) and said.words[before] in said.language.articles
    return follows_article or said.is_idiom(command.start, command.stop)


def _meant(said: Said, marks: list[Command], enclosing: list[Command]) -> Iterator[Command]:
    """An everyday word needs little evidence among other commands, and a great deal in prose."""
    spoken = {at for one in (*marks, *enclosing) for at in range(one.start, one.stop)}
    for near, own in _clusters(marks, len(said.words)):
        rest = [at for at in near if at not in spoken]
        without = dict(zip(rest, said.chances(rest), strict=True))
        weighed = []
        for one in own:
            if before := bisect_left(rest, one.start):
                chance = without[rest[before - 1]]
                fits = chance.end if one.sign[0] in CLOSING_MARKS else chance.mark
                if said.is_last(one.stop - 1):
                    fits = max(fits, _AT_AN_END)  # The text does end here.
                weighed.append(_Evidence(said, one, fits, one.start - 1 in spoken))
        dictated = [one.command.start for one in weighed if one.reaches(_ALONE)]
        unspoken = [at for at in rest if without[at].end > _LIKELY and at + 1 not in spoken]
        for evidence in weighed:
            others = _count_near(dictated, evidence.command.start) - evidence.reaches(_ALONE)
            sentences = _count_near(unspoken, evidence.command.start)
            lowest = _IN_PROSE if sentences >= _FEWEST_UNSPOKEN else _ALONE
            if evidence.reaches(_AMONG_COMMANDS if 2 * others >= max(1, sentences) else lowest):
                yield evidence.command


def _clusters(marks: list[Command], count: int) -> Iterator[tuple[range, list[Command]]]:
    """The stretches of words that the model must read, each with its commands."""
    start = 0
    for stop, (one, following) in enumerate(pairwise([*marks, None]), 1):
        if one and (not following or following.start - one.stop > 2 * _NEAR):
            own, start = marks[start:stop], stop
            yield range(max(0, own[0].start - _NEAR), min(count, one.stop + _NEAR)), own


def _count_near(places: list[int], at: int) -> int:
    return bisect_left(places, at + _NEAR) - bisect_left(places, at - _NEAR)
