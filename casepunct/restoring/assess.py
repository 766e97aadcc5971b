"""The assess stage: tells the stretches that a writer finished from those that lost something."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from casepunct.restoring.changes import changes
from casepunct.restoring.marks import CLOSERS, is_inner
from casepunct.restoring.split import LONGEST_RUN
from casepunct.restoring.table import Section, Table, where
from casepunct.text import CLOSING_MARKS, NOCHANGE
from casepunct.text.labels import UNCHANGED

SHORTEST_LOST_RUN = 12
# A run is lost once the evidence against it passes this. Each word adds a little, and also the
# surprise, in nats, of its having no sentence end, no comma and no capital. Commas and capitals
# weigh less, since writers differ in them. `experiments/benchmarks/repair.py` measures the result.
_LOST_EVIDENCE, _EVIDENCE_OF_A_WORD = 5.0, 0.05
_EVIDENCE_OF_A_CAPITAL = 0.25  # Each capital that a run does have speaks for its writer's care.
_END_WEIGHT, _COMMA_WEIGHT, _CAPITAL_WEIGHT, _MOST_SURPRISE = 1.0, 0.25, 0.5, 4.0
_UNSURE_LABEL = 0.8  # A model that gives no probabilities is taken to be this sure of a change.
_FALSE_END, _LONGEST_ABBREVIATION = 0.02, 6
# Stops are lost where the capitals that are near give this much evidence of it, in nats. One that
# gives less than the second may well be a name's, and counts for nothing.
_UNSTOPPED_EVIDENCE, _WEAK_EVIDENCE, _NEAR = 6.0, 1.5, 60
_RAREST_CAPITAL, _STRAY_CAPITAL, _CAPITAL_OF_A_LINE = 0.002, 0.01, 0.15


def assess(table: Table, section: Section) -> None:
    """Find the section's unfinished sentences and lost runs, going by its bare words alone.

    Those are the same once the text is restored, so a second pass finds nothing more.
    """
    if _is_untouched(table, section):
        section.unfinished = [section.own]
        return
    for at in list(_false_ends(table, section)):
        table.ends[at] = bool(table.ends[at])
    section.unfinished = _unfinished(table, section)
    section.lost = lost_runs(table, section, section.unfinished)


def _is_untouched(table: Table, section: Section) -> bool:
    """Whether a section is a whole utterance with no mark. Most are, and need no closer look."""
    rows = section.rows
    is_open = section.closes and table.token[rows[-1]].gap.takes_mark
    return is_open and section.own == rows and not any(table.mark[rows.start : rows.stop])


def is_bare(table: Table, section: Section) -> bool:
    """Whether a section has too few marks to be finished, which takes no closer look."""
    return len(where(table.mark, section.rows)) * LONGEST_RUN < len(section.rows)


def looks_finished(table: Table, section: Section) -> bool:
    """Whether a section has plainly lost nothing, so that no model need read it."""
    return not (
        where(table.lost_case, section.own)
        or _unfinished(table, section)
        or _unmarked_runs(table, section)
        or _has_odd_capital(table, section)
    )


def lost_runs(table: Table, section: Section, apart_from: Sequence[range] = ()) -> list[range]:
    """The runs without marks that no writer would leave so, whether or not they have capitals."""
    if not (runs := _unmarked_runs(table, section, apart_from)):
        return []
    (of_no_mark, of_no_capital), labels = _surprise(table, section), table.blind.label
    first, lost = section.rows.start, []
    for run in runs:
        capitals = set(table.capitalised(run, table.form))
        # An end that a capital still shows is for `unstopped` to find.
        unmarked = [at - first for at in run if table.takes_mark(at) and at + 1 not in capitals]
        small = [at - first for at in run if not (at in capitals or table.is_fixed(at))]
        evidence = _EVIDENCE_OF_A_WORD * len(run)
        evidence += of_no_mark[unmarked].sum() + of_no_capital[small].sum()
        if not section.language.capital_nouns:
            evidence -= _EVIDENCE_OF_A_CAPITAL * len(capitals)
        if evidence > _LOST_EVIDENCE and any(
            any(changes(table, at, labels[at])) for at in run if labels[at] != UNCHANGED
        ):
            lost.append(run)
    return lost


def unstopped(table: Table) -> list[int]:
    """The words after which a stop was dropped, though the next sentence kept its capital.

    By Bayes' rule, the less likely a capital is inside a sentence, the likelier an end before it.
    Where sentences plainly run into each other, an even chance is enough.
    """
    end, capital = table.blind.end[:-1], table.blind.capital[1:]
    evidence = np.log1p(end / ((1 - end) * capital).clip(_RAREST_CAPITAL))
    likely = [
        at
        for at in np.flatnonzero((evidence > np.log(2)) & (end > _STRAY_CAPITAL)).tolist()
        if table.added[at] not in CLOSING_MARKS
        and table.form[at + 1][0].isupper()
        and table.following(at)
        and _may_end_before(table, at + 1)
        and end[at] > (1 - end[at]) * capital_inside(table, at + 1)
    ]
    found = []
    for section, group in groupby(likely, table.section.__getitem__):
        places = np.array(list(group))
        strong = np.where(evidence[places] > _WEAK_EVIDENCE, evidence[places], 0)
        sums = np.concatenate([[0], strong.cumsum()])
        first, stop = (places.searchsorted(places + step) for step in (-_NEAR, _NEAR))
        is_lost = sums[stop] - sums[first] > _UNSTOPPED_EVIDENCE
        found += [at for at in places[is_lost].tolist() if at in section.own]
    return found


def capital_inside(table: Table, at: int) -> float:
    """How likely a word is to have a capital though no sentence ends before it.

    Zoom's captions and many subtitles give one to each line, wherever that begins.
    """
    least = _CAPITAL_OF_A_LINE if table.token[at].opens_line else _STRAY_CAPITAL
    return max(table.blind.capital[at], least)


def _may_end_before(table: Table, at: int) -> bool:
    """Whether the writer left room for a stop before a word that has a first capital."""
    if len(table.word[at - 1]) == len(table.word[at]) == 1:
        return False  # They may be letters that spell a word.
    has_room = is_inner(table.added[at - 1]) or table.takes_mark(at - 1)
    return has_room and not (table.token[at - 1].gap.before_bracket or table.is_fixed(at))


def _has_odd_capital(table: Table, section: Section) -> bool:
    """Whether a capital with no mark before it may open a sentence. Only a model can be sure."""
    language, rows = section.language, section.rows
    small_words = language.common_words | language.subtitles.lean_on_next
    is_long = len(rows) >= SHORTEST_LOST_RUN and not language.capital_nouns
    return any(
        (is_long or table.word[at] in small_words) and _may_end_before(table, at)
        for at in table.capitalised(rows[1:])
    )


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
    is_opened = began_earlier or table.is_opened(first)
    return is_opened and not any(long_runs(table, stretch))


def _unmarked_runs(table: Table, section: Section, apart_from: Sequence[range] = ()) -> list[range]:
    """The long runs of words that have no mark, unless it follows the last."""
    own = section.own
    if len(own) < SHORTEST_LOST_RUN or sum(map(len, apart_from)) >= len(own):
        return []
    taken = [at for stretch in apart_from for at in stretch if at in own]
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
            and not table.is_opened(at + 1)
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
