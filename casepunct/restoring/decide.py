"""The decide stage: takes the model's labels as far as the rules of restoration allow."""

from bisect import bisect_left
from dataclasses import replace
from itertools import groupby

import numpy as np

from casepunct.restoring.assess import capital_inside, long_runs, lost_runs, unstopped
from casepunct.restoring.capitals import with_meant_capitals
from casepunct.restoring.changes import changes
from casepunct.restoring.guesses import Guesses
from casepunct.restoring.marks import INNER_MARKS, is_inner
from casepunct.restoring.phrases import spelled_letters
from casepunct.restoring.split import LONGEST_RUN
from casepunct.restoring.table import Section, Table, where
from casepunct.text import CLOSING_MARKS, NOCHANGE, Label
from casepunct.text.case import copy_case, decoded
from casepunct.text.labels import UNCHANGED

# `--repair` makes a change only where the model gives it at least this probability.
SURE_END, SURE_COMMA, SURE_CAPITAL = 0.6, 0.9, 0.8
_PLAINLY_LOWER = 0.9  # A word this likely to be lower case has its capital from a sentence's start.
_ODDS_OF_A_START = 5.0


def decide(table: Table, sections: list[Section], repair: bool) -> None:
    """Fill `form`, `opening` and `added` wherever the assess stage found something lost."""
    sure = _only_sure(table.informed) if repair else None
    for section in sections:
        in_capitals = where(table.lost_case, section.own)
        for _, group in groupby(enumerate(in_capitals), lambda pair: pair[1] - pair[0]):
            rows = [at for _, at in group]
            _recase(table, range(rows[0], rows[-1] + 1))
        for stretch in section.unfinished:
            _finish(table, stretch)
        for run in section.lost:
            _fill(table, table.informed, run)
        if sure:
            _fill(table, sure, section.own)
    _settle(table, [one for one in sections if one.was_informed or where(table.lost_case, one.own)])


def _settle(table: Table, reread: list[Section]) -> None:
    """Put back dropped stops, and fill what a second pass would take for lost."""
    while True:
        for section in reread:
            for run in lost_runs(table, section):
                _fill(table, table.blind, run)
        if not (ends := unstopped(table)):
            return
        for at in ends:
            table.added[at], table.was_open[at] = table.informed.closing_mark(at), True
            _open_sentences(table, table.informed, range(at, at + 1))
        reread = list(dict.fromkeys(table.section[at] for at in ends))


def open_questions(table: Table, sections: list[Section]) -> None:
    """Give each `?` that was already there its Spanish `¿`, which a speaker seldom dictates."""
    for section in [one for one in sections if one.language.opening_marks]:
        for at in filter(table.closes, where(table.mark, section.own)):
            _open_question(table, range(table.sentence_start(at), at + 1))


def _recase(table: Table, rows: range) -> None:
    """Give words in capitals the model's case, and leave their marks as they are."""
    guesses, section, first = table.informed, table.section[rows.start], rows.start
    for at in rows:
        if not table.is_fixed(at):
            table.form[at] = copy_case(table.word[at], table.text[at])
    _spell_out(table, rows)
    for at in rows:
        table.was_open[at] = True
        table.form[at] = changes(table, at, Label(guesses.label[at].case))[0] or table.form[at]
        if not table.is_fixed(at):
            table.form[at] = with_meant_capitals(table.form[at], table.text[at])
    if table.closes(first - 1) if first > section.rows.start else section.opens:
        table.open_sentence(first)
    _open_sentences(table, guesses, rows)


def _finish(table: Table, stretch: range) -> None:
    """Give an unfinished stretch the model's case and marks, and open and close it."""
    guesses, section = table.informed, table.section[stretch.start]
    own = range(max(stretch.start, section.own.start), stretch.stop)
    first, last = own[0], own[-1]
    _spell_out(table, own)
    _follow(table, guesses, own)
    _close_before_capitals(table, guesses, own)
    for at in _forced_ends(table, stretch):
        table.added[at] = guesses.closing_mark(at) + table.added[at]
    is_open = table.token[last].gap.takes_mark and CLOSING_MARKS.isdisjoint(table.added[last][-2:])
    if is_open and section.closes and last == section.rows[-1]:
        table.added[last] = guesses.closing_mark(last) + table.added[last].lstrip(f".{INNER_MARKS}")
    if first == stretch.start and (first > section.rows.start or section.opens):
        table.open_sentence(first)
    _open_sentences(table, guesses, own)


def _fill(table: Table, guesses: Guesses, run: range) -> None:
    """Give some words inside finished text the model's case and marks."""
    _follow(table, guesses, run)
    _close_before_capitals(table, guesses, run)
    _open_sentences(table, guesses, run)


def _only_sure(guesses: Guesses) -> Guesses:
    """The guesses with no change but those that `--repair` makes in finished text."""
    is_end = guesses.end >= SURE_END
    has_mark = (is_end | (guesses.comma >= SURE_COMMA)).tolist()
    has_capital = (guesses.capital >= SURE_CAPITAL).tolist()
    labels = [
        Label(label.case if capital else NOCHANGE, label.after if mark else ())
        if mark or capital
        else UNCHANGED
        for label, mark, capital in zip(guesses.label, has_mark, has_capital, strict=True)
    ]
    return replace(guesses, label=labels, ends=(is_end & guesses.ends).tolist())


def _follow(table: Table, guesses: Guesses, rows: range) -> None:
    """Take the model's case and marks, wherever the writer left room."""
    table.was_open[rows.start : rows.stop] = [True] * len(rows)
    labels = guesses.label
    for at in [at for at in rows if labels[at] is not UNCHANGED]:
        form, marks = changes(table, at, labels[at])
        if form:
            table.form[at] = form
        if marks:
            table.added[at] = marks
        if labels[at].before and table.token[at].opening_at is None:
            table.opening[at] = "".join(labels[at].before)


def _spell_out(table: Table, rows: range) -> None:
    """Letters that spell a word are all capitals, with no mark among them but a sentence's end."""
    language, ends = table.language[rows.start], table.informed.ends
    for run in spelled_letters(table.word, rows, language):
        for at in run[:-1]:
            table.unbroken[at] |= not (ends[at] and at in (run[0], run[-2]))
        for at in run[1:] if ends[run[0]] else run:
            if not table.is_fixed(at):
                table.form[at] = language.upper(table.form[at])


def _close_before_capitals(table: Table, guesses: Guesses, rows: range) -> None:
    """A capital of the writer's that plainly starts a sentence gets a stop, and never a comma."""
    section = table.section[rows.start]
    capitals = table.capitalised(range(rows.start + 1, min(rows.stop + 1, section.rows.stop)))
    reads_context = section.model and section.model.reads_context
    is_unsure = reads_context or section.language.capital_nouns
    if not capitals or (is_unsure and not guesses.has_probabilities(rows.start)):
        return  # Its labels cannot say whether the capital is a name's.
    for at in capitals:
        word, before = table.word[at], at - 1
        has_comma = is_inner(table.added[before])
        if (
            word != section.language.title(word) == decoded(table.text[at])
            and (has_comma or table.takes_mark(before))
            and not (table.token[before].gap.before_quote or table.is_fixed(at))
            and _starts_sentence(table, at, has_comma)
        ):
            table.added[before] = guesses.closing_mark(before)


def _starts_sentence(table: Table, at: int, has_comma: bool) -> bool:
    """Whether a word has its capital from a sentence's start, and not as a name.

    By Bayes' rule, the less likely the capital is inside a sentence, the likelier an end before it.
    """
    if not (blind := table.blind).has_probabilities(at):
        return has_comma and blind.label[at].case == NOCHANGE
    end, is_plain = blind.end[at - 1], has_comma and 1 - blind.capital[at] > _PLAINLY_LOWER
    return is_plain or end > _ODDS_OF_A_START * (1 - end) * capital_inside(table, at)


def _open_sentences(table: Table, guesses: Guesses, rows: range) -> None:
    """Settle which marks end a sentence, and give the word after each its capital."""
    section = table.section[rows.start]
    for at in table.marked(rows):
        if guesses.ends[at] and table.marks(at)[-1] in ".?!…" and table.ends[at] is None:
            table.ends[at] = True
        if table.closes(at):
            if section.language.opening_marks and table.added[at]:
                _open_question(table, range(table.sentence_start(at), at + 1))
            if at + 1 < section.own.stop:
                table.open_sentence(at + 1)


def _open_question(table: Table, sentence: range) -> None:
    """Add Spanish `¿` at the first clause that a question word opens, or else at the start."""
    section, last = table.section[sentence.start], sentence[-1]
    if opened := [at for at in sentence if table.token[at].opening_at is not None]:
        partner = "!" if table.token[opened[-1]].exclaims else "?"
        is_closed = any(partner in table.marks(at) for at in range(opened[-1], last))
        if table.added[last] in CLOSING_MARKS and not is_closed:
            table.added[last] = partner  # The writer's own opening mark needs it.
        return
    mark = section.language.opening_marks.get(table.marks(last)[-1])
    if not mark or where(table.opening, sentence):
        return
    clauses = [at for at in sentence if at == sentence[0] or is_inner(table.marks(at - 1)[-1:])]
    asking = (
        at
        for at in clauses
        if section.language.question_words
        & {table.word[at], f"{table.word[at]} {table.following(at)}"}
    )
    # A stream has already given out the words before the section's own.
    if (place := next(asking, sentence[0])) in section.own and not table.token[place].fixed:
        table.opening[place] = mark


def _forced_ends(table: Table, stretch: range) -> list[int]:
    """Where to cut the runs that the model left too long: at its likeliest sentence ends."""

    def likelihood(at: int) -> tuple[float, int]:
        return np.nan_to_num(table.informed.end[at]), at

    ends, own = [], table.section[stretch.start].own
    for run in list(long_runs(table, stretch)):
        start, earliest = 0, bisect_left(run, own.start)  # The words before are already out.
        while len(run) - start > LONGEST_RUN:
            free = run[max(start + 5, earliest) : start + LONGEST_RUN] or run[earliest:][:1]
            if not free:
                break
            ends.append(max(free, key=likelihood))
            start = bisect_left(run, ends[-1]) + 1
    return ends
