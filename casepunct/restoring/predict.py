"""The predict stage: asks the models, first about the bare words and then with their context."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np

from casepunct.models import Model, Passage, Prediction
from casepunct.restoring.guesses import Guesses
from casepunct.restoring.marks import DASHES, placeable
from casepunct.restoring.table import Section, Table, cells, where
from casepunct.text.patterns import MARKS

_NEAR = 40  # A capital or a mark can tell about the words this close to it.
_MARGIN = 30  # The model also reads this many words on each side of those that it is asked about.
# On dev text, an end this near a written one was right three times in ten below this sum, and
# seven times in ten above it.
_RIVAL_REACH, _RIVAL_ENDS = 4, 1.2


def ask(model: Model, passages: Sequence[Passage]) -> list[Prediction]:
    """A model's predictions, with each mark on the word that it belongs to."""
    return _placed(model, model.predict(passages)) if passages else []


def start(table: Table, sections: Sequence[Section]) -> Callable[[], list[Section]]:
    """Set the models going on some sections' bare words.

    The function given waits for them, fills `blind`, and gives those sections back.
    """

    def read(section: Section) -> range:
        """A section's rows, without the oldest context of a stream."""
        return section.rows[max(0, min(table.unread, section.own.start) - section.rows.start) :]

    def passage(section: Section) -> Passage:
        whole = table.passage(section)
        if not table.unread:
            return whole
        return whole.between(len(section.rows) - len(read(section)), len(section.rows))

    waits = [
        (model, own, model.start(list(map(passage, own))))
        for model, own in _by_model(sections).items()
    ]

    def finish() -> list[Section]:
        for model, own, wait in waits:
            table.blind.fill([(read(one), 0) for one in own], _placed(model, wait()), model.marks)
            for section in own:
                section.was_predicted = True
        return list(sections)

    return finish


def no_guesses(table: Table) -> Guesses:
    """Empty columns for the marks of all the table's models."""
    marks = chain.from_iterable(model.marks for model in _by_model(table.sections))
    return Guesses.blank(len(table), list(dict.fromkeys(marks)))


def with_context(table: Table, sections: Sequence[Section], everywhere: bool) -> None:
    """Fill `informed`. What was lost near a capital or a mark is asked about again, with those."""
    table.informed = table.blind.copy()
    if not any(table.mark) and "".join(table.text).islower():
        return
    for model, own in _by_model(sections).items():
        stretches, passages = list[tuple[range, int]](), list[Passage]()
        for section in own if model.reads_context else ():
            if near := _near_hints(table, section, everywhere):
                whole, first = _informed_passage(table, section), section.rows.start
                for rows in near:
                    skip = min(_MARGIN, rows.start - first)
                    stretches.append((rows, skip))
                    passages.append(
                        whole.between(rows.start - first - skip, rows.stop - first + _MARGIN)
                    )
        table.informed.fill(stretches, ask(model, passages), model.marks)
        for rows, _ in stretches:
            table.section[rows.start].was_informed = True
    for section in sections:
        _drop_moved_ends(table, section)


def _by_model(sections: Iterable[Section]) -> dict[Model, list[Section]]:
    found: dict[Model, list[Section]] = {}
    for section in sections:
        if section.model:
            found.setdefault(section.model, []).append(section)
    return found


def _placed(model: Model, predictions: list[Prediction]) -> list[Prediction]:
    if not "".join(model.marks).strip(MARKS + DASHES):
        return predictions
    return [one._replace(labels=placeable(one.labels)) for one in predictions]


def _near_hints(table: Table, section: Section, everywhere: bool) -> list[range]:
    """The rows that may change and lie near a capital or a mark of the writer's."""
    hints = where(table.mark, section.rows) + table.capitalised(section.rows)
    if not hints:
        return []
    first = section.rows.start
    is_near, is_wanted = np.zeros((2, len(section.rows)), bool)
    for at in hints:
        is_near[max(0, at - first - _NEAR) : at - first + _NEAR] = True
    is_wanted[[at - first for at in where(table.lost_case, section.own)]] = True
    for rows in [section.own] if everywhere else [*section.unfinished, *section.lost]:
        is_wanted[rows.start - first : rows.stop - first] = True
    places = first + np.flatnonzero(is_near & is_wanted)
    groups = np.split(places, np.flatnonzero(np.diff(places) > 2 * _MARGIN) + 1)
    return [range(group[0], group[-1] + 1) for group in groups if len(group)]


def _informed_passage(table: Table, section: Section) -> Passage:
    rows = section.rows
    forms = cells(table.text, rows)
    for at in where(table.lost_case, rows):
        forms[at - rows.start] = table.word[at]
    marks = [table.mark[at] or ("-" if table.dashed[at] else "") for at in rows]
    return table.passage(section)._replace(forms=forms, marks=marks)


def _drop_moved_ends(table: Table, section: Section) -> None:
    """Take out each guessed sentence end that is only one of the writer's in the wrong place.

    In `it is done next week we start`, an end after `done` and one after `week` are rivals. The
    sign is that their probabilities add up to about one, and then the writer's has won.
    """
    blind, informed, rows = table.blind, table.informed, section.rows
    for written in filter(table.closes, where(table.mark, rows)):
        for at in range(written - _RIVAL_REACH, written + _RIVAL_REACH + 1):
            is_rival = at in rows and informed.ends[at] and not table.mark[at]
            if is_rival and blind.end[at] + blind.end[written] < _RIVAL_ENDS:
                word = table.word[at]
                own_stop = "." if "." in word and section.language.is_abbreviation(word) else ""
                comma = "," if blind.of_mark(at, ",") > blind.of_mark(at, "") else ""
                informed.label[at] = informed.label[at]._replace(after=tuple(own_stop + comma))
                informed.ends[at] = False
