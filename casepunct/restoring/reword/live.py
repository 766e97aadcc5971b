"""Rewords live text, in which a stutter, a number or a spoken mark may be only half said."""

from collections.abc import Callable

from casepunct.formats.record import Record, joined, split_at
from casepunct.formats.transcript import Phrase, Span
from casepunct.restoring.table import Source
from casepunct.text.edits import shifter
from casepunct.text.scanner import HARD_END, scan

WORDS_IN_DOUBT = 6  # What is said next may still change a stream's last few words.
_CONTEXT_WORDS, _MOST_WAITING = 40, 40
_MOST_CHARACTERS = 1000


class LiveRewording:
    """Holds the last words as they were heard, and rewords them anew each time that more come.

    With no function to reword them, it passes every word on at once.
    """

    def __init__(self, reworded: Callable[[Record], Source] | None) -> None:
        self._reworded = reworded
        self._context: list[Phrase] = []
        self.waiting: list[Phrase] = []

    def preview(self, more: list[Phrase]) -> list[Phrase]:
        """The waiting words and some more, as they would be reworded now."""
        if not self._reworded:
            return self.waiting + more
        return self._phrases(self.waiting + more)[1][len(self._context) :]

    @property
    def is_overfull(self) -> bool:
        """Whether so much waits, as in a long run of numbers, that it should wait no longer."""
        heard = joined(self.waiting)
        is_long = len(heard.split()) > _MOST_WAITING or len(heard) > _MOST_CHARACTERS
        return is_long and bool(self._reworded)

    def settle(self, in_doubt: int = WORDS_IN_DOUBT) -> tuple[list[Phrase], list[Phrase]]:
        """Give up the words that can no longer change, reworded. The rest come as a preview."""
        if not self._reworded:
            return self.flush(), []
        source, phrases = self._phrases(self.waiting)
        start, phrases = len(joined(phrases[: len(self._context)])), phrases[len(self._context) :]
        heard_start, heard = len(joined(self._context)), joined(self._context + self.waiting)
        tokens = scan(heard, sounds=source.language.sounds)
        words = source.language.bare_words([token.text for token in tokens])
        waiting = [at for at, token in enumerate(tokens) if token.start >= heard_start]
        for at in reversed(waiting[1 : max(0, len(waiting) - in_doubt + 1)]):
            around = tokens[at - 1].start, tokens[at].start, tokens[at].start + len(tokens[at].text)
            is_plain = source.language.spoken_words.isdisjoint(words[at - 1 : at + 1])
            if is_plain and (cut := _if_untouched(source, *around)) is not None:
                settled, self.waiting = split_at(self.waiting, tokens[at].start - heard_start)
                self._keep(settled, source)
                return split_at(phrases, cut - start)
        return [], phrases

    def flush(self, closes: bool = True) -> list[Phrase]:
        """Give up all the words. If that `closes` a passage, the next ones begin another."""
        heard = phrases = self.waiting
        if heard and self._reworded:
            source, phrases = self._phrases(heard)
            phrases = phrases[len(self._context) :]
            self._keep([*heard, Phrase(Span(0, 0, HARD_END if closes else ""), "")], source)
        self.waiting = []
        return phrases

    def _phrases(self, heard: list[Phrase]) -> tuple[Source, list[Phrase]]:
        assert self._reworded
        source = self._reworded(Record.verbatim(self._context + heard))
        record = source.record
        assert isinstance(record, Record)
        return source, [
            phrase._replace(span=Span(0, 0, text), gap=gap)
            for phrase, gap, text in zip(record.phrases, record.gaps, record.texts, strict=True)
        ]

    def _keep(self, phrases: list[Phrase], source: Source) -> None:
        """Add to the context, of which only the last words are kept."""
        text = joined(self._context + phrases)
        tail = text[-_MOST_CHARACTERS:]
        kept = scan(tail, sounds=source.language.sounds)[-_CONTEXT_WORDS:]
        dropped = len(text) - len(tail) + (kept[0].start if len(kept) == _CONTEXT_WORDS else 0)
        _, self._context = split_at(self._context + phrases, dropped)


def _if_untouched(source: Source, start: int, cut: int, end: int) -> int | None:
    """Where a place lies in the reworded text, if no edit has come near it."""
    for edits in source.rewordings:
        if any(first <= end and last >= start for first, last, _ in edits):
            return None
        start, cut, end = map(shifter(edits), (start, cut, end))
    return cut
