"""What a label may do to one word, and the edits that write a decided row into its text."""

from collections.abc import Iterable
from operator import itemgetter

from casepunct.restoring.marks import INNER_MARKS, written
from casepunct.restoring.table import Section, Table
from casepunct.text import NOCHANGE, Label, apply_case
from casepunct.text.case import copy_case
from casepunct.text.edits import Edit

_NEEDED_COMMA = 0.8


def changes(table: Table, at: int, label: Label) -> tuple[str, str]:
    """The new form and the marks that a label would give a word, each empty if it may not."""
    form, marks = "", ""
    if label.case != NOCHANGE and not (table.token[at].label_like or table.is_fixed(at)):
        old, word, language = table.form[at], table.word[at], table.language[at]
        # The `ca` of a split `ca n't` is no word, so a model knows nothing of its case.
        is_stem = table.following(at) in language.clitics
        if not is_stem and (old == word or language.lower(old) == old):
            form = apply_case(word, label.case, language.upper)
            form = form if old == word else copy_case(form, old)
            form = "" if form == old else form
    if label.after and table.takes_mark(at):
        marks = "".join(label.after)
        # A model does not see brackets or operators, and would put a comma in their place.
        # A comma is easily copied along with an address, so there it has to be needed.
        token = table.token[at]
        before_sign = token.gap.before_bracket or token.gap.before_operator
        if before_sign or (token.fixed and table.blind.comma[at] < _NEEDED_COMMA):
            marks = marks.rstrip(INNER_MARKS)
    return form, marks


def edits_of(table: Table, sections: Iterable[Section], with_marks: bool = True) -> list[Edit]:
    """The changes to the own rows of some sections of one source, in the text's order."""
    edits: list[Edit] = []
    for section in sections:
        for at in section.changed:
            start, text, form = table.token[at].start, table.text[at], table.form[at]
            end = start + len(text)
            if with_marks and table.opening[at]:  # An insertion would go to the phrase before.
                edits += (start, start + 1, table.opening[at] + form[0]), (start + 1, end, form[1:])
            elif form != text:
                edits.append((start, end, form))
            if with_marks and table.added[at]:
                edits += _placed_marks(table, at)
    return sorted(edits, key=itemgetter(0))


def _placed_marks(table: Table, at: int) -> list[Edit]:
    """A mark stays inside a quote or bracket that holds its whole sentence, or by custom."""
    token, marks, language = table.token[at], table.added[at], table.language[at]
    place, own_stop = token.end, []
    if not token.gap.closers:
        return [(place, place, written(marks, language))]
    if marks[0] == "." and language.is_abbreviation(table.form[at]):
        own_stop, marks = [(place, place, ".")], marks[1:]
    for closer in token.gap.closers if marks else ():
        holds_all = (
            table.closes(at) and closer.opened_at < table.token[table.sentence_start(at)].start
        )
        is_quote = closer.sign != ")"
        if is_quote and marks in language.marks_inside_quotes:
            break
        if holds_all and not (is_quote and marks in language.marks_outside_quotes):
            break
        place = closer.end
    return [*own_stop, (place, place, written(marks, language))]
