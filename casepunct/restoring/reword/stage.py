"""Takes a source through the steps that change its words."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from casepunct.formats.record import Record
from casepunct.restoring.options import Options
from casepunct.restoring.reword.clean import cleaned
from casepunct.restoring.reword.dictation import dictated
from casepunct.restoring.reword.numbers import in_digits
from casepunct.restoring.reword.said import Said
from casepunct.restoring.table import Source, Table
from casepunct.text.edits import Edit, shifter
from casepunct.text.positions import Token

Step = Callable[[Said], Iterable[Edit]]
Identified = Callable[[Source], Iterable[Table]]


def reworded(source: Source, options: Options, identified: Identified) -> Source:
    """The source with other words, and with a note of the edits that led to them.

    Fillers go first, since they can stand inside a number. Numbers come before dictation, so that
    a decimal point is never taken for a mark.
    """
    steps: dict[Step, bool] = {
        cleaned: options.clean,
        in_digits: options.numbers,
        dictated: options.dictation,
    }
    history: list[list[Edit]] = []
    removed: list[tuple[int, str]] = []
    for step in [step for step, is_wanted in steps.items() if is_wanted]:
        before = source.record
        assert isinstance(before, Record)  # A text that is to be reworded is held whole.
        edits: list[Edit] = []
        for said in _runs(before.text, identified(source), options.lines):
            edits += sorted(step(said), key=lambda edit: edit[:2])
            removed += said.removed
        after, shifted = before.edited(edits), shifter(edits)
        source = source.holding(after if step is cleaned else _with_merged_times(before, after))
        removed = [(shifted(offset), words) for offset, words in removed]
        history.append(edits)
    source.rewordings, source.removed = history, removed
    return source


def _runs(text: str, tables: Iterable[Table], lines: bool) -> Iterator[Said]:
    """Each run of words in one language. With `lines`, a line knows nothing of the others."""
    rows = [
        (table, at)
        for table in tables
        for at in table.order[table.given : len(table) - table.ahead]
    ]
    tokens, pauses = list[Token](), list[float]()
    codes = [table.language[at].code for table, at in rows]
    for (table, at), (code, following) in zip(rows, pairwise([*codes, ""]), strict=True):
        tokens.append(table.token[at])
        pauses.append(table.pause[at])
        if following != code or (lines and tokens[-1].gap.hard_end):
            if model := table.section[at].model:
                yield Said(text, tokens, pauses, table.language[at], model)
            tokens, pauses = [], []


def _with_merged_times(before: Record, after: Record) -> Record:
    """A timed word that has become a part of the one before leaves it its end."""
    phrases, last = list(after.phrases), None
    for at, (old, new) in enumerate(zip(before.texts, after.texts, strict=True)):
        if new.strip():
            last = at
        elif old.strip() and last is not None and phrases[at].end is not None:
            phrases[last] = phrases[last]._replace(end=phrases[at].end)
    return replace(after, phrases=phrases)
