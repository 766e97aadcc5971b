"""Groups a table's rows into sections once their languages are known, and reads them as such."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from casepunct.restoring.table import Section, Table, cells
from casepunct.text.positions import SPACE


def group(table: Table) -> None:
    """Fill `sections`, and the columns that depend on a language.

    Where languages alternate between two hard ends, as in bilingual subtitles, the rows of each
    are brought together. Its context then flows past the lines of the other.
    """
    count, tokens = len(table), table.token
    with_gaps = [at for at, token in enumerate(tokens) if token.gap is not SPACE]
    cuts = [at + 1 for at in with_gaps if tokens[at].gap.hard_end and at + 1 < count]
    places: list[int] = []  # Where each row stands in the text's order.
    for start, stop in pairwise([0, *cuts, count]):
        for own in _by_language(table, range(start, stop)):
            rows, first = range(len(places), len(places) + len(own)), own[0]
            given, ahead = bisect_left(own, table.given), bisect_left(own, count - table.ahead)
            section = Section(
                table.source[first],
                rows,
                rows[given:ahead],
                table.language[first],
                None if table.source[first].is_fixed else table.model[first],
                opens=table.opens or start > 0,
                closes=tokens[stop - 1].gap.hard_end,
            )
            table.sections.append(section)
            table.section += [section] * len(own)
            places += own
    table.order = range(count)
    if len(table.sections) > len(cuts) + 1:
        _rearrange(table, places)
        with_gaps = [table.order[at] for at in with_gaps]
    _read(table, with_gaps)


def _by_language(table: Table, rows: range) -> Iterator[Sequence[int]]:
    languages = cells(table.language, rows)
    if languages.count(languages[0]) == len(rows):
        yield rows
        return
    for code in dict.fromkeys(language.code for language in languages):
        yield [at for at in rows if table.language[at].code == code]


def _rearrange(table: Table, places: Sequence[int]) -> None:
    for column in ("token", "text", "pause", "language", "model"):
        old = getattr(table, column)
        setattr(table, column, [old[at] for at in places])
    table.order = sorted(range(len(places)), key=places.__getitem__)


def _read(table: Table, with_gaps: Sequence[int]) -> None:
    for section in table.sections:
        table.word += section.language.bare_words(cells(table.text, section.rows))
    table.mark, table.dashed = [""] * len(table), [False] * len(table)
    for at in with_gaps:
        gap = table.token[at].gap
        table.mark[at] = gap.marks and table.language[at].plain(gap.marks)
        table.dashed[at] = gap.dashed or gap.sung
