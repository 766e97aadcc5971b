"""The views of a table's rows: `Row` for the writers, and `Word` for programs."""

import html
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

import regex

from casepunct.formats.record import Record, records_of
from casepunct.formats.spacing import gap_between
from casepunct.formats.transcript import Cue, Transcript
from casepunct.formats.writers.words import Row
from casepunct.restoring.changes import edits_of
from casepunct.restoring.marks import written
from casepunct.restoring.table import Decided, Source, Table
from casepunct.text import edits
from casepunct.text.positions import Token
from casepunct.text.scanner import scan

_HIDDEN = "\0"  # This stands in for each character that is not to be shown.
_NOTHING = r"\x1b\[[\d;?]{0,40}[@-~]|<(?:eps|sil)>"  # A terminal's colour, or Kaldi's silence.
# Only a real tag is markup, which `<b and c>` is not.
_MARKUP = r"""(?ix) <rt\b[^<>]{0,200}>[^<]{0,200} | <[\d:.]{1,20}> | \{\\[^{}]{0,200}\}
    | <(?:v|lang)(?:\.[^\s<>]{1,200})?[ \t][^<>]{1,200}>
    | </?(?:[biusvc]|em|strong|font|lang|ruby|rt|span) (?:\.[^\s<>]{0,200})?
      (?:\s+[\w:-]+\s*=[^<>]{0,200})? \s*>"""
_SPACE_ENTITY = r"&(?:nbsp|\#160|\#[xX]0*[aA]0);"
_LINE_BREAK = regex.compile(r"[\r\n\u2029\0]")
_LINE_END, _WIDE_MARK = regex.compile(r"[\r\n]"), regex.compile("[、。，．？！；：]")
# A sound tag is shown whole, and so is a mark with the space that French puts before it.
_SHOWN = r"(?:\[[^\[\]\r\n\u2029]{1,30}\]|(?<=\S)[\u00a0\u202f](?=[?!;:»%])|\S)++"
_OPENERS = regex.compile(r"(?r)[\p{Ps}\p{Pi}\"'¿¡\0]*")


class Word(NamedTuple):
    """A restored word. `marks` are those added. A confidence is `None` if no tagger was asked."""

    form: str
    marks: str = ""
    ends_sentence: bool = False
    case_confidence: float | None = None
    mark_confidence: float | None = None
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    language: str | None = None


class _Place(NamedTuple):
    """What a row shows of the text: a span, and the number of the word in it if there is one."""

    start: int
    end: int
    number: int | None


def words_of(rows: Iterable[Row]) -> list[Word]:
    """The rows that are words."""
    return [
        Word(
            row.opening + row.form,
            row.added,
            row.ends_sentence,
            row.case_confidence,
            row.mark_confidence,
            *row.times,
            row.speaker,
            row.language.code,
        )
        for row in rows
        if row.word
    ]


def words_of_phrases(record: Record, decided: Decided) -> list[Word]:
    """A `Word` for each phrase of a record that was made from a list of words."""
    decided = list(decided)
    recasing = chain.from_iterable(edits_of(*share, with_marks=False) for share in decided)
    forms = record.edited(recasing).texts
    pairs = zip(forms, record.phrases, strict=True)
    words = [Word(form, start=phrase.start, end=phrase.end) for form, phrase in pairs]
    for table, at in _in_order(decided):
        number, language = record.phrase_at(table.token[at].start), table.language[at]
        words[number] = Word(
            table.opening[at] + forms[number],
            written(table.added[at], language),
            table.closes(at),
            *table.confidences(at),
            words[number].start,
            words[number].end,
            language=language.code,
        )
    return words


def rows_of(source: Source, decided: Decided, has_markup: bool = False) -> Iterator[Row]:
    """What is shown of a source, and among it a row without text for each word that was removed."""
    rows, removed = (
        _shown_rows(source, decided, has_markup),
        deque(sorted(source.removed, key=itemgetter(0))),
    )
    for row, following in pairwise(chain(rows, [None])):
        assert row
        while removed and removed[0][0] <= row.offset:
            yield _removed(row, removed.popleft()[1], row.opens_turn)
            row = row._replace(opens_turn=False)
        yield row
        while removed and (not following or removed[0][0] <= row.offset + len(row.original)):
            yield _removed(row, removed.popleft()[1], False)


def _removed(beside: Row, words: str, opens_turn: bool) -> Row:
    place = beside.speaker, beside.start, beside.end, beside.cue, beside.language
    return Row("", words, beside.offset, False, opens_turn, *place)


def _shown_rows(source: Source, decided: Decided, has_markup: bool) -> Iterator[Row]:
    """Each word and shown non-word once, with the quotes and marks around it but no markup."""
    record = (
        source.record if isinstance(source.record, Record) else Record.plain(source.record.text)
    )
    decided = list(decided)
    words = list(_in_order(decided))
    tokens = [table.token[at] for table, at in words]
    starts = [token.start for token in tokens]
    text = _with_hidden(record.text, tokens, has_markup)
    places = list(_places(text, tokens, starts))
    ends = [0, *(place.end for place in places)]
    gaps = [text[end : place.start] for end, place in zip(ends, places, strict=False)]
    originals = [text[place.start : place.end] for place in places]
    changes = chain.from_iterable(edits_of(*share) for share in decided)
    _, restored = edits.unwoven(edits.apply(edits.woven(gaps, originals), changes))

    def shown(text: str) -> str:
        return (html.unescape(text) if has_markup else text).replace(_HIDDEN, "")

    speaker, language, is_over = None, source.language, True
    for count, (start, _, number) in enumerate(places):
        original, is_word = originals[count], number is not None
        # A sound tag stays with the turn on whose line it stands.
        opens = is_over and bool(is_word or not count or _LINE_BREAK.search(gaps[count]))
        following = bisect_left(starts, start)
        label = tokens[following].label if following < len(tokens) else None
        if opens or (label and label.start <= start):
            speaker = shown(label.name) if label and label.start <= start else None
        # A tag may begin the phrase before, and tell nothing of the word's time.
        first = start + len(original) - len(original.lstrip(_HIDDEN))
        cue, begins, stops = _timed(record, first, first + len(original.strip(_HIDDEN)))
        row = Row(
            shown(restored[count]),
            shown(original),
            first,
            count + 1 < len(places)
            and _joins(restored[count], restored[count + 1], gaps[count + 1]),
            opens,
            speaker or cue.speaker,
            begins,
            stops,
            cue,
            language,
        )
        if number is None:
            is_over = is_over and not opens
        else:
            row, is_over = _with_word(row, *words[number], shown), tokens[number].gap.hard_end
            language = row.language
        yield row


def speech_of(transcript: Transcript) -> str:
    """What is said in a transcript, without its markup, speakers' labels and other non-words."""
    tokens = chain.from_iterable(scan(record.text) for record in records_of(transcript))
    said = " ".join(f"{token.text}{token.gap.marks}" for token in tokens)
    return html.unescape(said) if transcript.has_markup else said


def _in_order(decided: Decided) -> Iterator[tuple[Table, int]]:
    """Each decided word's table and row, in the text's order."""
    for table, sections in decided:
        own = [(table.token[at].start, at) for section in sections for at in section.own]
        yield from ((table, at) for _, at in sorted(own))


def _with_word(row: Row, table: Table, at: int, shown: Callable[[str], str]) -> Row:
    added = written(table.added[at], table.language[at])
    case, mark = (None if one is None else round(one, 4) for one in table.confidences(at))
    return row._replace(
        language=table.language[at],
        word=shown(table.text[at]),
        form=shown(table.form[at]),
        opening=table.opening[at],
        marks=table.token[at].gap.marks + added,
        added=added,
        ends_sentence=table.closes(at),
        case_confidence=case,
        mark_confidence=mark,
    )


def _joins(text: str, following: str, gap: str) -> bool:
    """Whether no space is shown. In Chinese, neither a line's end nor a mark's space makes one."""
    if gap == " " and text.isascii():
        return False
    before, after = text.rstrip(_HIDDEN), following.lstrip(_HIDDEN)
    is_idle = _LINE_END.search(gap) or _WIDE_MARK.match(before[-1:])
    return not gap or bool(is_idle and not gap_between(before, after))


def _places(text: str, tokens: Sequence[Token], starts: Sequence[int]) -> Iterator[_Place]:
    """What stands between two spaces, cut before each word but the first if it holds several."""
    for match in regex.finditer(_SHOWN, text):
        start, end = match.span()
        numbers = range(bisect_left(starts, start), bisect_left(starts, end))
        if not numbers and match[0].strip(_HIDDEN):
            yield _Place(start, end, None)
        for before, number in pairwise(numbers):
            after = min(tokens[before].outer_end, starts[number])
            cut = _OPENERS.match(text, after, starts[number]).start()  # type: ignore[union-attr]
            yield _Place(start, cut, before)
            start = cut
        if numbers:
            yield _Place(start, end, numbers[-1])


def _timed(record: Record, start: int, end: int) -> tuple[Cue, float | None, float | None]:
    """The cue and the times of a span's phrases."""
    first, last = record.phrase_at(start), record.phrase_at(end - 1)
    own = record.phrases[first : last + 1]
    return (
        record.cues[first],
        next((one.start for one in own if one.start is not None), None),
        next((one.end for one in reversed(own) if one.end is not None), None),
    )


def _with_hidden(text: str, tokens: Sequence[Token], has_markup: bool) -> str:
    """The text with its markup and speakers' labels blotted out, and every offset as it was."""
    labels = (token.label for token in tokens if token.label)
    blots = ((one.start, one.end, _HIDDEN * (one.end - one.start)) for one in labels)
    text = "".join(edits.apply([text], blots))
    text = regex.sub(_NOTHING, lambda match: _HIDDEN * len(match[0]), text)
    if has_markup:
        text = regex.sub(_SPACE_ENTITY, lambda match: " " * len(match[0]), text)
        text = regex.sub(_MARKUP, lambda match: _HIDDEN * len(match[0]), text)
    return text
