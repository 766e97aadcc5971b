"""Live text: words go in as they are heard, and come out final a few words later."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.formats.record import Record, joined, split_at
from casepunct.formats.transcript import LONG_SILENCE, Phrase, Span
from casepunct.formats.writers.words import Row
from casepunct.restoring.changes import edits_of
from casepunct.restoring.engine import Engine
from casepunct.restoring.marks import CLOSERS
from casepunct.restoring.recognised import timed_word
from casepunct.restoring.reword.live import WORDS_IN_DOUBT, LiveRewording
from casepunct.restoring.rows import Word, rows_of, words_of
from casepunct.restoring.split import CONTEXT_WORDS, add_rows
from casepunct.restoring.table import Source, Table
from casepunct.text import edits
from casepunct.text.patterns import WIDE_SIGNS
from casepunct.text.scanner import Scanner, scan
from casepunct.text.tokens import is_unspaced

LOOKAHEAD = 12
# A sentence ends at about one word in fifteen, but at most silences, so a small chance is enough.
# On dev text, 93% of the sentences' last words have more than this, and 26% of the other words.
_END_AT_A_SILENCE = 0.03
# The model reads so many of the words that are out. On dev text, 70 do no better at twice the cost.
_READ_WORDS = 22
_MOST_CHARACTERS = 2000  # No more are held or kept as context, however few words they make.
_MOST_NON_WORDS = 20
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
        self._rewording = LiveRewording(self._reworded if engine.options.changes_words else None)
        self._held: list[Phrase] = []
        self._context: list[Phrase] = []
        self._previous: Table | None = None  # It has the decisions on the context's words.
        self._context_words = 0
        self._opens = self._after_space = True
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
        if phrases := self._phrases(text):
            self._after_space = _needs_no_space(phrases[-1].span.text[-1])
            self._last_end = phrases[-1].end
        if not self._context:
            heard = Record.verbatim(self._held + self._rewording.waiting + phrases)
            self._source.language = self._engine.identifier.expect([heard], self._code)[0].language
        self._rewording.waiting += self._stripped(phrases)
        return self._advance(self._lookahead, WORDS_IN_DOUBT)

    def pause(self) -> str:
        """The speaker has stopped. This is `flush`, unless the next word may be a dictated mark.

        The last word then waits for that.
        """
        if self._engine.options.dictation and not self._engine.options.lines:
            text = joined(self._held + self._rewording.preview([]))
            if self._source.language.plain(text.rstrip(f" {CLOSERS}")[-1:]) not in ".?!\n":
                return self._advance(1, 1)
        return self.flush()

    def _advance(self, lookahead: int, in_doubt: int) -> str:
        """Give the words that have so many after them, and that will not be reworded."""
        settled, doubtful = self._rewording.settle(in_doubt)
        if self._rewording.is_overfull:
            settled, doubtful, lookahead = settled + self._rewording.flush(closes=False), [], 0
        self._held += settled
        source, table = self._decide(self._held + doubtful, closes=False)
        context, held = joined(self._context), joined(self._held)
        tokens = [table.token[at] for at in table.order[table.given :]]
        most = sum(token.start < len(context) + len(held) for token in tokens)
        ends = [count for count, token in enumerate(tokens, 1) if token.gap.hard_end]
        # Sound tags are no words, but a long run of them must not hold back the words before it.
        is_overdue = len(held.split()) > 2 * lookahead + _MOST_NON_WORDS
        if self._engine.identifier.needs_more(table):
            lookahead = len(tokens)
        ready = min(most, max([len(tokens) - lookahead, *ends, 0]))
        while ready and tokens[ready - 1].gap.joined:
            ready -= 1
        if ready == len(tokens) or (
            not ready and (is_overdue or len(held) > _MOST_CHARACTERS + 200 * lookahead)
        ):
            return self._give(len(held), source, table, most)
        if not ready:
            return self._give(0, source, table, 0)
        tail = _TO_THE_NEXT_WORD.match(context + held, tokens[ready - 1].outer_end)
        cut = min(tail.end(), tokens[ready].start)  # type: ignore[union-attr]
        return self._give(cut - len(context), source, table, ready)

    def preview(self, partial: Heard = "") -> str:
        """The held words and a recogniser's partial result, as they look now. Nothing changes."""
        if not (partial or self._rewording.waiting):
            return self._held_text
        phrases = self._held + self._rewording.preview(self._stripped(self._phrases(partial)))
        (text,) = self._written(self._decide(phrases, closes=False)[1], phrases)
        return text

    def preview_rows(self, partial: Heard = "") -> list[Row]:
        """The same, as the writers take it."""
        phrases = self._held + self._rewording.preview(self._stripped(self._phrases(partial)))
        start = len(joined(self._context))
        place = range(start, start + len(joined(phrases)))
        return list(_rows(*self._decide(phrases, closes=False), place))

    def flush(self) -> str:
        """Close the sentence and give the held words. The stream goes on."""
        self._held += self._rewording.flush()
        source, table = self._decide(self._held, closes=True)
        final = self._give(len(joined(self._held)), source, table, len(table) - table.given)
        self._context, self._context_words, self._opens = [], 0, True
        return final

    def release(self) -> str:
        """Give the held words after a silence. Their sentence is closed if it seems to be over."""
        if self._engine.options.dictation:
            return self.pause()
        self._held += self._rewording.flush(closes=False)
        source, table = self._decide(self._held, closes=False)
        count = len(table) - table.given
        if count and table.informed.end[table.order[-1]] > _END_AT_A_SILENCE:
            return self.flush()
        return self._give(len(joined(self._held)), source, table, count)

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
                is_silent &= not self._engine.options.dictation  # The speaker says where it ends.
                needs_space = not (after_space or _needs_no_space(text[0]))
                gap = "\n\n" if is_silent else " " if needs_space else ""
                phrases.append(Phrase(Span(0, 0, text), gap, start, end))
                after_space, last_end = _needs_no_space(text[-1]), end
        return phrases

    def _stripped(self, phrases: list[Phrase]) -> list[Phrase]:
        if not self._engine.options.strip_first:
            return phrases
        pieces = edits.strip_pieces(
            list(Record.verbatim(phrases).pieces()), self._source.language.lower
        )
        return [
            phrase._replace(span=Span(0, 0, text), gap=gap)
            for phrase, gap, text in zip(phrases, *edits.unwoven(pieces), strict=True)
        ]

    def _reworded(self, record: Record) -> Source:
        return self._engine.reword(self._source.holding(record))

    def _decide(self, phrases: list[Phrase], closes: bool) -> tuple[Source, Table]:
        """The context and some phrases after it, and the table of their words."""
        source = self._source.holding(Record.verbatim(self._context + phrases))
        # A word after the text keeps its end from counting as a hard one.
        text, start = source.record.text, len(joined(self._context))
        scanner = Scanner(self._engine.options.lines, source.language.sounds)
        scanned = chain.from_iterable(scanner.scan([text, "" if closes else " a"]))
        tokens = [token for token in scanned if token.start < len(text)]
        old = [token for token in tokens if token.start < start]
        since_end = next((n for n, one in enumerate(reversed(old)) if one.gap.hard_end), len(old))
        decided = len(self._previous) - self._previous.ahead if self._previous else 0
        given = min(since_end, self._context_words, decided)
        table = Table(given, opens=self._opens or since_end < len(old), continues=True)
        table.unread = max(0, given - _READ_WORDS)
        if len(tokens) == len(old):
            return source, Table()
        add_rows(table, source, tokens[len(old) - given :])
        wait = self._engine.begin(table, self._previous)
        return source, self._engine.finish(table, self._previous, wait)

    def _written(self, table: Table, *parts: list[Phrase]) -> list[str]:
        """The text of each of the parts that follow the context, with the table's decisions."""
        texts = map(joined, [self._context, *parts])
        return list(edits.apply(texts, edits_of(table, table.sections)))[1:]

    def _give(self, length: int, source: Source, table: Table, count: int) -> str:
        """Write so many held characters, which hold `count` words, and keep them as context."""
        given, self._held = split_at(self._held, length)
        final, self._held_text = self._written(table, given, self._held)
        start = len(joined(self._context))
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
        context = joined(self._context)
        if self._context_words > CONTEXT_WORDS or len(context) > _MOST_CHARACTERS:
            tail = context[-_MOST_CHARACTERS:]
            kept = scan(tail, sounds=source.language.sounds)[-CONTEXT_WORDS:]
            dropped = len(context) - len(tail) + (kept[0].start if kept else len(tail))
            _, self._context = split_at(self._context, dropped)
            self._context_words, self._opens = min(self._context_words, CONTEXT_WORDS), False
        return final


def _needs_no_space(character: str) -> bool:
    """Whether a character is a space, or belongs to a script that is written without any."""
    return character.isspace() or is_unspaced(character) or character in WIDE_SIGNS


def _rows(source: Source, table: Table, place: range) -> Iterator[Row]:
    return (row for row in rows_of(source, [(table, table.sections)]) if row.offset in place)
