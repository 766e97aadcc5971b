"""Live text: words go in as they are heard, and come out final a few words later."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.formats.record import Record
from casepunct.formats.transcript import LONG_SILENCE, Phrase, Span
from casepunct.formats.writers.words import Row
from casepunct.restoring import assess, reword
from casepunct.restoring.changes import edits_of
from casepunct.restoring.engine import Engine
from casepunct.restoring.recognised import timed_word
from casepunct.restoring.rows import Word, rows_of, words_of
from casepunct.restoring.split import CONTEXT_WORDS, add_rows
from casepunct.restoring.table import Source, Table
from casepunct.text import edits
from casepunct.text.patterns import WIDE_SIGNS
from casepunct.text.scanner import Scanner, scan
from casepunct.text.tokens import is_unspaced

LOOKAHEAD = 12
# A sentence ends at about one word in fifteen, but at most silences, so a small chance is enough.
_END_AT_A_SILENCE = 0.1
_MOST_CHARACTERS = 20_000  # No more are held or kept as context, however few words they make.
_TO_THE_NEXT_WORD = re.compile(r"(?:<[^<>]{0,200}>|\[[^\[\]]{0,200}\]|\S)*\s*")
# Text, or words that are each `(word, start, end)` or a mapping with those three keys.
Heard = str | Iterable[Sequence[Any] | Mapping[str, Any]]


class Stream:
    """All that `feed` and `flush` return, joined, is the input restored. Use one a thread.

    Each call takes a new table through the stages. It holds the last words that were given out,
    as context, and those that are still held. `changed` of the `word_count` words given out so
    far were changed.
    """

    def __init__(self, engine: Engine, lookahead: int) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise CasepunctError(f"lookahead is {lookahead!r}; give a whole number, 1 or more")
        self._engine, self._lookahead = engine, lookahead
        (self._source,) = engine.identifier.expect([Record.verbatim([])])
        # A word passes through these three in turn. None of them has our changes in it.
        self._unsettled: list[Phrase] = []
        self._held: list[Phrase] = []
        self._context: list[Phrase] = []
        self._previous: Table | None = None  # It has the decisions on the context's words.
        self._context_words = 0
        self._opens = self._after_space = self._is_caseless = True
        self._last_end: float | None = None
        self._final_rows: Callable[[], Iterable[Row]] = list
        self._held_text = ""  # The held words as they last looked.
        self._start = ""  # The first few hundred words show what language this is.
        self._code = ""  # The language of the last word that was given out.
        self.word_count = self.changed = 0

    @property
    def rows(self) -> list[Row]:
        """What the last `feed` or `flush` made final, as the writers take it."""
        return list(self._final_rows())

    @property
    def words(self) -> list[Word]:
        """The words that the last `feed` or `flush` made final."""
        return words_of(self._final_rows())

    @property
    def notices(self) -> list[str]:
        """What the user should hear about the text so far."""
        start = self._source.holding(Record.plain(self._start))
        doubts = self._engine.identifier.doubts([start])
        return list(dict.fromkeys(start.unrestored + start.notices + doubts))

    @property
    def is_complete(self) -> bool:
        """Whether no passage has been left as it came for want of a model."""
        return not self._source.unrestored

    def feed(self, text: Heard) -> str:
        """Take whole, final words, with or without times, and give whatever has become final."""
        self._unsettled += (phrases := self._phrases(text))
        if phrases:
            self._after_space = _needs_no_space(phrases[-1].span.text[-1])
            self._last_end = phrases[-1].end
        if not self._context:
            heard = Record.verbatim(self._held + self._unsettled)
            self._source.language = self._engine.identifier.expect([heard], self._code)[0].language
        steps = reword.steps(self._engine.options)
        settled = reword.settled(_joined(self._unsettled), self._source.language, steps)
        ready_phrases, self._unsettled = _split(self._unsettled, settled)
        self._held += self._reworded(ready_phrases)
        source, table = self._decide(self._held, closes=False)
        tokens = [table.token[at] for at in table.order[table.given :]]
        ends = [count for count, token in enumerate(tokens, 1) if token.gap.hard_end]
        lookahead = len(tokens) if self._engine.identifier.needs_more(table) else self._lookahead
        ready = max([len(tokens) - lookahead, *ends, 0])
        while ready and tokens[ready - 1].gap.joined:
            ready -= 1
        context, held = _joined(self._context), _joined(self._held)
        if ready == len(tokens) or len(held) > _MOST_CHARACTERS + 200 * self._lookahead:
            return self._give(len(held), source, table, len(tokens))
        if not ready:
            return self._give(0, source, table, 0)
        tail = _TO_THE_NEXT_WORD.match(context + held, tokens[ready - 1].outer_end)
        cut = min(tail.end(), tokens[ready].start)  # type: ignore[union-attr]
        return self._give(cut - len(context), source, table, ready)

    def preview(self, partial: Heard = "") -> str:
        """The held words and a recogniser's partial result, as they look now. Nothing changes."""
        if not (more := self._unsettled + self._phrases(partial)):
            return self._held_text
        phrases = self._held + self._reworded(more)
        (text,) = self._written(self._decide(phrases, closes=False)[1], phrases)
        return text

    def preview_rows(self, partial: Heard = "") -> list[Row]:
        """The same, as the writers take it."""
        phrases = self._held + self._reworded(self._unsettled + self._phrases(partial))
        start = len(_joined(self._context))
        place = range(start, start + len(_joined(phrases)))
        return list(_rows(*self._decide(phrases, closes=False), place))

    def flush(self) -> str:
        """Close the sentence and give the held words. The stream goes on."""
        self._held, self._unsettled = self._held + self._reworded(self._unsettled), []
        source, table = self._decide(self._held, closes=True)
        final = self._give(len(_joined(self._held)), source, table, len(table) - table.given)
        self._context, self._context_words, self._opens = [], 0, True
        return final

    def release(self) -> str:
        """Give the held words after a silence. Their sentence is closed if it seems to be over."""
        self._held, self._unsettled = self._held + self._reworded(self._unsettled), []
        source, table = self._decide(self._held, closes=False)
        count = len(table) - table.given
        if count and table.informed.end[table.order[-1]] > _END_AT_A_SILENCE:
            return self.flush()
        return self._give(len(_joined(self._held)), source, table, count)

    def _phrases(self, heard: Heard) -> list[Phrase]:
        """A space goes between words that lack one, and a blank line stands for a long silence."""
        phrases, after_space, last_end = [], self._after_space, self._last_end
        for text, start, end in (
            [(heard, None, None)] if isinstance(heard, str) else map(timed_word, heard)
        ):
            if text:
                is_silent = (
                    start is not None and last_end is not None and start - last_end >= LONG_SILENCE
                )
                needs_space = not (after_space or _needs_no_space(text[0]))
                gap = "\n\n" if is_silent else " " if needs_space else ""
                phrases.append(Phrase(Span(0, 0, text), gap, start, end))
                after_space, last_end = _needs_no_space(text[-1]), end
        return phrases

    def _reworded(self, phrases: list[Phrase]) -> list[Phrase]:
        """A word that has been merged into the one before leaves it its end."""
        if not (self._engine.options.strip_first or self._engine.options.changes_words):
            return phrases
        (source,) = self._engine.reworded([self._source.holding(Record.verbatim(phrases))])
        (gaps, texts), reworded = edits.unwoven(source.record.pieces()), list[Phrase]()
        for phrase, gap, text in zip(phrases, gaps, texts, strict=True):
            if text or gap or not reworded:
                reworded.append(phrase._replace(span=Span(0, 0, text), gap=gap))
            else:
                reworded[-1] = reworded[-1]._replace(end=phrase.end)
        return reworded

    def _decide(self, phrases: list[Phrase], closes: bool) -> tuple[Source, Table]:
        """The context and some phrases after it, and the table of their words."""
        source = self._source.holding(Record.verbatim(self._context + phrases))
        source.is_caseless = self._is_caseless and assess.is_caseless(source)
        # A word after the text keeps its end from counting as a hard one.
        text, start = source.record.text, len(_joined(self._context))
        scanner = Scanner(self._engine.options.lines, source.language.sounds)
        scanned = chain.from_iterable(scanner.scan([text, "" if closes else " a"]))
        tokens = [token for token in scanned if token.start < len(text)]
        old = [token for token in tokens if token.start < start]
        since_end = next((n for n, one in enumerate(reversed(old)) if one.gap.hard_end), len(old))
        decided = len(self._previous) - self._previous.ahead if self._previous else 0
        given = min(since_end, self._context_words, decided)
        table = Table(given, opens=self._opens or since_end < len(old))
        if len(tokens) == len(old):
            return source, Table()
        add_rows(table, source, tokens[len(old) - given :])
        wait = self._engine.begin(table, self._previous)
        return source, self._engine.finish(table, self._previous, wait)

    def _written(self, table: Table, *parts: list[Phrase]) -> list[str]:
        """The text of each of the parts that follow the context, with the table's decisions."""
        texts = map(_joined, [self._context, *parts])
        return list(edits.apply(texts, edits_of(table, table.sections)))[1:]

    def _give(self, length: int, source: Source, table: Table, count: int) -> str:
        """Write so many held characters, which hold `count` words, and keep them as context."""
        given, self._held = _split(self._held, length)
        final, self._held_text = self._written(table, given, self._held)
        start = len(_joined(self._context))
        self._final_rows = lambda: _rows(source, table, range(start, start + length))
        self._context += given
        self._start += final[: max(0, 2000 - len(self._start))]
        if count:
            table.ahead, self._previous = len(table) - table.given - count, table
            rows = table.last_rows(count)
            self._code = table.language[rows[-1]].code
            self._source.language = table.language[rows[-1]]
            self._source.other_languages = list({*self._source.other_languages, self._code})
            self.word_count += count
            self.changed += len(table.changed(rows))
            self._context_words += count
            self._is_caseless &= not any(
                table.text[at].islower() and not table.token[at].fixed for at in rows
            )
        context = _joined(self._context)
        if self._context_words > CONTEXT_WORDS or len(context) > _MOST_CHARACTERS:
            tail = context[-_MOST_CHARACTERS:]
            kept = scan(tail, sounds=source.language.sounds)[-CONTEXT_WORDS:]
            dropped = len(context) - len(tail) + (kept[0].start if kept else len(tail))
            _, self._context = _split(self._context, dropped)
            self._context_words, self._opens = min(self._context_words, CONTEXT_WORDS), False
        return final


def _needs_no_space(character: str) -> bool:
    """Whether a character is a space, or belongs to a script that is written without any."""
    return character.isspace() or is_unspaced(character) or character in WIDE_SIGNS


def _rows(source: Source, table: Table, place: range) -> Iterator[Row]:
    return (row for row in rows_of(source, [(table, table.sections)]) if row.offset in place)


def _joined(phrases: Iterable[Phrase]) -> str:
    return "".join([phrase.gap + phrase.span.text for phrase in phrases])


def _split(phrases: list[Phrase], offset: int) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases before an offset into their text, and those after it."""
    for at, phrase in enumerate(phrases):
        gap, text = phrase.gap, phrase.span.text
        if offset < len(gap) + len(text):
            inside = max(0, offset - len(gap))
            # A gap that has been given out alone stays with the words before it.
            first = phrase._replace(span=Span(0, 0, text[:inside]), gap=gap[:offset])
            first = first if inside else first._replace(start=phrase.start, end=phrase.start)
            second = phrase._replace(span=Span(0, 0, text[inside:]), gap=gap[offset:])
            return phrases[:at] + [first] * bool(offset), [second, *phrases[at + 1 :]]
        offset -= len(gap) + len(text)
    return phrases, []
