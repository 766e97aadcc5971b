"""The assess stage: tells the stretches that a writer finished from those that lost something."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from casepunct.restoring.changes import changes
from casepunct.restoring.marks import CLOSERS, is_inner
from casepunct.restoring.split import LONGEST_RUN
from casepunct.restoring.table import Section, Source, Table, cells, where
from casepunct.text import CLOSING_MARKS, NOCHANGE
from casepunct.text.case import decoded
from casepunct.text.labels import UNCHANGED
from casepunct.text.scanner import Scanner

SHORTEST_LOST_RUN = 12
# A run is lost once the evidence against it passes this. Each word adds a little, and also the
# surprise, in nats, of its having no sentence end, no comma and no capital. Commas and capitals
# weigh less, since writers differ in them. `experiments/benchmarks/repair.py` measures the result.
_LOST_EVIDENCE, _EVIDENCE_OF_A_WORD = 5.0, 0.05
_END_WEIGHT, _COMMA_WEIGHT, _CAPITAL_WEIGHT, _MOST_SURPRISE = 1.0, 0.25, 0.5, 4.0
_UNSURE_LABEL = 0.8  # A model that gives no probabilities is taken to be this sure of a change.
_FALSE_END, _LONGEST_ABBREVIATION = 0.02, 6
_OPENS_WITH_A_SMALL_LETTER = re.compile(r"[A-Za-z ,]*[a-z][,.?]? [^:]*\Z")
_ENOUGH_TO_SHOW_CASE = 20  # Few texts need to be read further than this many words.


def assess(table: Table, section: Section) -> None:
    """Find the section's unfinished sentences and lost runs, going by its bare words alone.

    Those are the same once the text is restored, so a second pass finds nothing more.
    """
    for at in list(_false_ends(table, section)):
        table.ends[at] = bool(table.ends[at])
    section.unfinished = _unfinished(table, section)
    section.lost = lost_runs(table, section, section.unfinished)


def is_bare(table: Table, section: Section) -> bool:
    """Whether a section has too few marks to be finished, which takes no closer look."""
    return len(where(table.mark, section.rows)) * LONGEST_RUN < len(section.rows)


def looks_finished(table: Table, section: Section) -> bool:
    """Whether a section has plainly lost nothing, so that no model need read it."""
    return not (
        where(table.lost_case, section.own)
        or _unfinished(table, section)
        or _plain_runs(table, section)
    )


def is_caseless(source: Source) -> bool:
    """Whether the text's words are mostly capitals, with no lower-case letter among them."""
    start = "".join(piece[:500] for piece in islice(source.record.pieces(), 20))
    if _OPENS_WITH_A_SMALL_LETTER.match(start):
        return False  # Most texts show it at once.
    capitals = letters = 0
    scanner = Scanner(sounds=source.language.sounds)
    for run in scanner.scan(source.record.pieces(), _ENOUGH_TO_SHOW_CASE):
        words = decoded(" ".join([token.text for token in run if not token.fixed]))
        if source.language.upper(words) != words:
            return False
        capitals += sum(map(str.isupper, words))
        letters += sum(map(str.isalpha, words))
    return capitals > max(1, letters / 2)


def find_lost_case(table: Table) -> None:
    """Fill `lost_case`."""
    table.lost_case = [source.is_caseless for source in table.source]


def lost_runs(table: Table, section: Section, apart_from: Sequence[range] = ()) -> list[range]:
    """The runs without capitals and marks that no writer would leave so."""
    if not (runs := _plain_runs(table, section, apart_from)):
        return []
    (of_no_mark, of_no_capital), labels = _surprise(table, section), table.blind.label
    first, lost = section.rows.start, []
    for run in runs:
        evidence = _EVIDENCE_OF_A_WORD * len(run)
        evidence += of_no_mark[[at - first for at in run if table.takes_mark(at)]].sum()
        evidence += of_no_capital[[at - first for at in run if not table.is_fixed(at)]].sum()
        if evidence > _LOST_EVIDENCE and any(
            any(changes(table, at, labels[at])) for at in run if labels[at] != UNCHANGED
        ):
            lost.append(run)
    return lost


def long_runs(table: Table, stretch: range) -> Iterator[list[int]]:
    """The rows of each overlong run of words that could take a mark and have none."""
    if len(stretch) <= LONGEST_RUN:
        return
    breaks = {*where(table.mark, stretch), *where(table.dashed, stretch)}
    breaks.update(at for at in where(table.added, stretch) if table.added[at].strip(CLOSERS))
    for before, after in pairwise([stretch.start - 1, *sorted(breaks), stretch.stop]):
        if after - before > LONGEST_RUN:
            run = list(filter(table.takes_mark, range(before + 1, after)))
            if len(run) > LONGEST_RUN:
                yield run


def _unfinished(table: Table, section: Section) -> list[range]:
    """The stretches between sentence ends that lack their capital or their closing mark."""
    rows, own = section.rows, section.own
    # The table before may have stopped in the middle of a stretch that it was restoring.
    goes_on = own.start > rows.start and table.was_open[own.start - 1]
    goes_on = goes_on and not table.mark[own.start - 1]
    cuts = [at + 1 for at in table.marked(rows) if table.closes(at)]
    return [
        range(start, min(stop, own.stop))
        for start, stop in pairwise([rows.start, *cuts, rows.stop])
        if min(stop, own.stop) > max(start, own.start)
        and ((goes_on and start <= own.start) or not _is_finished(table, range(start, stop)))
    ]


def _is_finished(table: Table, stretch: range) -> bool:
    first, last, section = stretch[0], stretch[-1], table.section[stretch.start]
    if section.closes and last == section.rows[-1]:
        is_closed = not table.token[last].gap.takes_mark
    else:  # A sentence that runs past the table's last row may still be closed there.
        is_closed = table.marks(last)[-1:] in CLOSING_MARKS or last >= section.own.stop
    if not is_closed:
        return False
    began_earlier = first == section.rows.start and not section.opens
    is_opened = began_earlier or table.opening_form(first) == table.form[first]
    return is_opened and not any(long_runs(table, stretch))


def _plain_runs(table: Table, section: Section, apart_from: Sequence[range] = ()) -> list[range]:
    """The long runs of words that have no capital, and no mark unless it follows the last."""
    own, lower = section.own, section.language.lower
    if len(own) < SHORTEST_LOST_RUN or sum(map(len, apart_from)) >= len(own):
        return []
    taken = [
        at
        for at, form in zip(own, cells(table.form, own), strict=True)
        if not form.islower() and lower(form) != form and not table.is_fixed(at)
    ]
    taken += [at for stretch in apart_from for at in stretch if at in own]
    cuts = {own.start, own.stop, *taken}
    cuts.update(at + 1 for at in (*taken, *table.marked(own), *where(table.dashed, own)))
    runs = (range(start, stop) for start, stop in pairwise(sorted(cuts)))
    return [run for run in runs if len(run) >= SHORTEST_LOST_RUN]


def _false_ends(table: Table, section: Section) -> Iterator[int]:
    """Marks that end no sentence: an unlisted abbreviation's stop, or the `!` of `Yahoo!`.

    The sign is a lower-case word after one, from a writer who does use capitals, at a place
    where the model sees hardly any chance of an end.
    """
    marked, language = where(table.mark, section.rows[:-1]), section.language
    for at in marked if marked and table.capitalised(section.rows) else ():
        marks, text, word = table.mark[at], table.text[at], table.word[at]
        is_short = marks == "." and len(word) <= _LONGEST_ABBREVIATION
        is_name = marks in ("!", "?") and language.lower(text) != text
        if (
            table.blind.end[at] < _FALSE_END
            and (is_name or (is_short and not language.is_whole(word)))
            and table.opening_form(at + 1) != table.text[at + 1]
        ):
            yield at


def _surprise(table: Table, section: Section) -> tuple[np.ndarray, np.ndarray]:
    """For each word, the evidence against its having no mark and against its having no capital."""
    blind, rows = table.blind, slice(section.rows.start, section.rows.stop)
    if blind.has_probabilities(rows.start):
        end, comma, capital = blind.end[rows], blind.comma[rows], blind.capital[rows]
    else:
        marks = [("".join(label.after), label.case) for label in blind.label[rows]]
        wanted = [
            (bool(after) and not is_inner(after[-1]), is_inner(after), case != NOCHANGE)
            for after, case in marks
        ]
        end, comma, capital = _UNSURE_LABEL * np.array(wanted).T

    def surprise(probability: np.ndarray) -> np.ndarray:
        return -np.log((1 - probability).clip(np.exp(-_MOST_SURPRISE)))

    of_no_mark = _END_WEIGHT * surprise(end) + _COMMA_WEIGHT * surprise(comma)
    return of_no_mark, _CAPITAL_WEIGHT * surprise(capital)
