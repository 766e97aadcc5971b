"""Finds the stretches in capitals that no writer would mean, as a broadcaster's captions are.

A shouted line or a heading is a few capitals among ordinary words. Case is lost where it is the
other way round, or where the capitals go on for a long time.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from casepunct.restoring.split import CONTEXT_WORDS
from casepunct.restoring.table import Source, Table
from casepunct.text.case import decoded, upper

_CAPITALS, _ORDINARY, _NEITHER = "C", "o", "-"
# A stray word or two in small letters, such as `p.m.`, does not end a run of capitals.
_RUN = re.compile(r"[C-]*C(?:[C-]|(?<=CC)o{1,2}(?=CC))*")
_NUMBER = re.compile(r"[\d,.:]+\D{0,3}")
_LONG_RUN = 40  # Nobody shouts for so many words.
_FEWEST_AMONG_ORDINARY = 12
_EDGE = 3  # So many words at a run's edge may be an ordinary sentence's, as in `call NASA`.


def find_lost_case(table: Table, previous: Table | None) -> None:
    """Fill `lost_case`."""
    if previous and table.continues:
        source, stop = previous.source[-1], len(previous) - previous.ahead - table.given
        rows = previous.order[max(0, stop - CONTEXT_WORDS) : stop]
        own = [previous.text[at] for at in rows if previous.source[at] is source]
        earlier = previous.words_before if previous.source[0] is source else ()
        table.words_before = [*earlier, *own][-CONTEXT_WORDS:]
    if not "".join(table.text).islower():
        for at in in_lost_case(table, table.text, range(len(table))):
            table.lost_case[at] = True


def in_lost_case(table: Table, words: Sequence[str], among: Iterable[int]) -> Iterator[int]:
    """The rows that have lost their case, if they are spelled as `words` are.

    A source is looked at only if one of the rows `among` has no ordinary word in or beside it.
    """

    def is_ordinary(at: int, source: Source) -> bool:
        is_own = 0 <= at < len(words) and table.source[at] is source
        return is_own and not table.token[at].fixed and _kind(words[at]) == _ORDINARY

    sources = {
        source
        for at in among
        if _kind(words[at]) != _ORDINARY
        and not (is_ordinary(at - 1, source := table.source[at]) or is_ordinary(at + 1, source))
    }
    for source, own in groupby(table.order, table.source.__getitem__) if sources else ():
        if source in sources:
            rows = list(own)
            before = table.words_before if rows[0] == table.order[0] else ()
            kinds = [_NEITHER if table.token[at].fixed else _kind(words[at]) for at in rows]
            yield from _lost(table, rows, "".join(kinds), "".join(map(_kind, before)))


def with_meant_capitals(form: str, text: str) -> str:
    """A recased word, with what its small letters showed: `CDs` stays, `DeVOS` is `DeVos`."""
    small = [at for at, letter in enumerate(text) if letter != upper(letter)]
    if not small or ";" in text or len(form) != len(text):
        return form
    kept = small[-1] + 2
    return text[:kept] + form[kept:]


def _lost(table: Table, rows: list[int], kinds: str, before: str) -> Iterator[int]:
    if _CAPITALS not in kinds:
        return
    unshouted = before + _without_shouts(table, rows, kinds)
    for match in _RUN.finditer(kinds):
        start, stop = match.span()
        near = slice(
            max(0, len(before) + start - CONTEXT_WORDS), len(before) + stop + CONTEXT_WORDS
        )
        capitals, ordinary = unshouted[near].count(_CAPITALS), unshouted[near].count(_ORDINARY)
        outnumber = capitals >= max(_FEWEST_AMONG_ORDINARY, ordinary)
        if not ordinary or outnumber or stop - start >= _LONG_RUN:
            own = _whole_sentences(table, rows, start, stop)
            yield from (rows[at] for at in own if kinds[at] != _ORDINARY)


def _without_shouts(table: Table, rows: list[int], kinds: str) -> str:
    """The kinds, without the capitals of sentences that end in `!`. Those prove nothing."""
    if "!" not in "".join(table.mark) + "".join(table.added):
        return kinds
    ends = [count for count, at in enumerate(rows[:-1], 1) if _is_end(table, at)]
    return "".join(
        kinds[start:stop].replace(_CAPITALS, _NEITHER)
        if "!" in table.marks(rows[stop - 1])
        else kinds[start:stop]
        for start, stop in pairwise([0, *ends, len(rows)])
    )


def _whole_sentences(table: Table, rows: list[int], start: int, stop: int) -> range:
    """A run without the words at its edges that belong to an ordinary sentence or line."""

    def is_edge(at: int) -> bool:
        return (
            at in (0, len(rows)) or _is_end(table, rows[at - 1]) or table.token[rows[at]].opens_line
        )

    is_short = stop - start < _FEWEST_AMONG_ORDINARY
    first = next(filter(is_edge, range(start, min(stop, start + _EDGE + 1))), None)
    last = next(filter(is_edge, range(stop, max(start, stop - _EDGE - 1), -1)), None)
    if is_short and (first is None or last is None):
        return range(0)
    return range(start if first is None else first, stop if last is None else last)


def _is_end(table: Table, at: int) -> bool:
    return table.token[at].gap.hard_end or table.marks(at)[-1:] in (".", "?", "!")


@lru_cache(maxsize=1 << 14)
def _kind(word: str) -> str:
    """`McBRIDE` and `CDs` are in capitals, and `3rd` and `I` are spelled so in any text."""
    word = decoded(word).replace("ß", "")
    capitals, letters = sum(map(str.isupper, word)), sum(map(str.isalpha, word))
    if capitals > max(1, letters / 2):
        return _CAPITALS
    return _NEITHER if letters == capitals or _NUMBER.fullmatch(word) else _ORDINARY
