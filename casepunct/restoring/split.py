"""The split stage: finds the words of the sources, and deals them out into tables."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from casepunct.formats.record import Record
from casepunct.restoring.table import Source, Table
from casepunct.text.positions import Token
from casepunct.text.scanner import Scanner

LONGEST_RUN = 60  # No finished text goes on for more words than this without a mark.
CONTEXT_WORDS = LONGEST_RUN + 10  # This is enough to see that a run has grown too long.
TABLE_WORDS = 8000
_SHARED_WORDS = 2000  # Short sources fill smaller tables, so that the networks can start sooner.


def split(sources: Iterable[Source], lines: bool) -> Iterator[Table]:
    """Tables of a bounded size, so that memory stays flat. With `lines`, each line is apart.

    A source is cut at fixed counts of its own words, whatever else shares its table. The tables
    on both sides of a cut inside a passage hold the words around it.
    """
    table = Table()
    for source in sources:
        if len(table) >= _SHARED_WORDS:
            yield table
        if not 0 < len(table) < _SHARED_WORDS:
            table = Table()
        waiting, given, first = list[Token](), 0, len(table)
        for tokens in Scanner(lines, source.language.sounds).scan(source.record.pieces()):
            waiting += tokens
            while len(waiting) > (cut := given + TABLE_WORDS) + CONTEXT_WORDS:
                add_rows(table, source, waiting[: cut + CONTEXT_WORDS])
                table.ahead = given = CONTEXT_WORDS
                yield table
                table, first = Table(given, opens=False, continues=True), 0
                waiting = waiting[cut - CONTEXT_WORDS :]
            if waiting[-1].gap.hard_end:
                add_rows(table, source, waiting)
                waiting, given = [], 0
                if len(table) - first >= TABLE_WORDS:
                    yield table
                    table, first = Table(continues=True), 0
    if len(table):
        yield table


def add_rows(table: Table, source: Source, tokens: Sequence[Token]) -> None:
    """Add a row for each of some words that follow each other in a source."""
    table.source += [source] * len(tokens)
    table.token += tokens
    table.text += [token.text for token in tokens]
    record = source.record
    if isinstance(record, Record) and len(record.phrases) > 1:
        table.pause += _pauses(record, tokens)
    else:
        table.pause += [math.nan] * len(tokens)


def _pauses(record: Record, tokens: Sequence[Token]) -> list[float]:
    """Each word takes the longest silence between its own start and the next word's."""
    phrases = [record.phrase_at(token.start) for token in tokens]
    return [
        math.nan
        if token.gap.hard_end
        else max((one for one in record.pauses[own:following] if one >= 0), default=math.nan)
        for token, (own, following) in zip(tokens, pairwise(phrases + phrases[-1:]), strict=True)
    ]
