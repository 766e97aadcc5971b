"""Live text: words go in as they are heard, and come out final a few words later."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, pairwise
from numbers import Real
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.formats.times import seconds
from casepunct.formats.transcript import LONG_SILENCE, Cue, Phrase, Span
from casepunct.formats.writers.words import SpokenWord
from casepunct.restoring.draft import Decision, Part
from casepunct.restoring.engine import Engine
from casepunct.restoring.parts import CONTEXT_WORDS, Text, is_caseless, parts
from casepunct.restoring.rewording import Rewording
from casepunct.restoring.spoken import placed_words
from casepunct.text import edits
from casepunct.text.scanner import Scanner, scan

LOOKAHEAD = 12
_MOST_CHARACTERS = 20_000  # No more are held or kept as context, however few words they make.
_TO_THE_NEXT_WORD = re.compile(r"(?:<[^<>]{0,200}>|\[[^\[\]]{0,200}\]|\S)*\s*")
# Text, or words that are each `(word, start, end)` or a mapping with those three keys.
Heard = str | Iterable[Sequence[Any] | Mapping[str, Any]]


class Stream:
    """All that `feed` and `flush` return, joined, is the input restored. Use one a thread."""

    def __init__(
        self,
        engine: Engine,
        choose: Callable[[Iterable[str]], Text],
        lookahead: int,
        rewording: Rewording,
    ) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise CasepunctError(f"lookahead is {lookahead!r}; give a whole number, 1 or more")
        self._engine, self._choose, self._lookahead = engine, choose, lookahead
        self._rewording, self._text = rewording, choose([])
        # A word passes through these three in turn. None of them has our changes in it.
        self._unsettled: list[Phrase] = []
        self._held: list[Phrase] = []
        self._context: list[Phrase] = []
        self._decided: list[Decision] = []  # The decisions on the context's words.
        self._opens = self._after_space = self._is_caseless = True
        self._last_end: float | None = None
        self._listener: Callable[[list[SpokenWord], list[Decision]], None] | None = None

    def feed(self, text: Heard) -> str:
        """Take whole, final words, with or without times, and give whatever has become final."""
        self._unsettled += (phrases := self._phrases(text))
        if phrases:
            self._after_space, self._last_end = phrases[-1].span.text[-1].isspace(), phrases[-1].end
        if not self._context:
            self._text = self._choose(_pieces(self._held + self._unsettled))
        settled = self._rewording.settled(_joined(self._unsettled), self._text.language)
        ready_phrases, self._unsettled = _split(self._unsettled, settled)
        self._held += self._reworded(ready_phrases)
        decided = self._decide(self._held, closes=False)
        words = [decision for part in decided for decision in part.decisions()]
        ends = [at for at, word in enumerate(words, 1) if word.token.gap.hard_end]
        ready = max([len(words) - self._lookahead, *ends, 0])
        while ready and words[ready - 1].token.gap.joined:
            ready -= 1
        context, held = _joined(self._context), _joined(self._held)
        if ready == len(words) or len(held) > _MOST_CHARACTERS + 200 * self._lookahead:
            return self._give(len(held), decided, words)
        if not ready:
            return ""
        tail = _TO_THE_NEXT_WORD.match(context + held, words[ready - 1].token.outer_end)
        cut = min(tail.end(), words[ready].token.start)  # type: ignore[union-attr]
        return self._give(cut - len(context), decided, words[:ready])

    def preview(self, partial: Heard = "") -> str:
        """The held words and a recogniser's partial result, as they look now. Nothing changes."""
        phrases = self._held + self._reworded(self._unsettled + self._phrases(partial))
        return self._written(_joined(phrases), self._decide(phrases, closes=False))

    def flush(self) -> str:
        """Close the sentence and give the held words. The stream goes on."""
        self._held, self._unsettled = self._held + self._reworded(self._unsettled), []
        decided = self._decide(self._held, closes=True)
        words = [decision for part in decided for decision in part.decisions()]
        final = self._give(len(_joined(self._held)), decided, words)
        self._context, self._decided, self._opens = [], [], True
        return final

    def _phrases(self, heard: Heard) -> list[Phrase]:
        """A space goes between words that lack one, and a blank line stands for a long silence."""
        phrases, after_space, last_end = [], self._after_space, self._last_end
        for text, start, end in (
            [(heard, None, None)] if isinstance(heard, str) else map(_timed, heard)
        ):
            if text:
                is_silent = (
                    start is not None and last_end is not None and start - last_end >= LONG_SILENCE
                )
                gap = "\n\n" if is_silent else "" if after_space or text[0].isspace() else " "
                phrases.append(Phrase(Span(0, 0, text), gap, start, end))
                after_space, last_end = text[-1].isspace(), end
        return phrases

    def _reworded(self, phrases: list[Phrase]) -> list[Phrase]:
        """A word that has been merged into the one before leaves it its end."""
        if not any(self._rewording):
            return phrases
        pieces, reworded = (
            self._rewording.apply(_pieces(phrases), self._text.language),
            list[Phrase](),
        )
        for phrase, gap, text in zip(phrases, pieces[::2], pieces[1::2], strict=True):
            if text or gap or not reworded:
                reworded.append(phrase._replace(span=Span(0, 0, text), gap=gap))
            else:
                reworded[-1] = reworded[-1]._replace(end=phrase.end)
        return reworded

    def _decide(self, phrases: list[Phrase], closes: bool) -> list[Part]:
        every, start = self._context + phrases, len(_joined(self._context))
        text = self._text._replace(pieces=_pieces(every), pauses=_pauses(every))
        # A word after the text keeps its end from counting as a hard one.
        whole, scanner = _joined(every), Scanner(self._engine.lines, text.language.sounds)
        tokens = [
            one
            for one in chain(*scanner.scan([whole, "" if closes else " a"]))
            if one.start < len(whole)
        ]
        old = [token for token in tokens if token.start < start]
        since_end = next((n for n, one in enumerate(reversed(old)) if one.gap.hard_end), len(old))
        count = min(since_end, len(self._decided))
        runs = ([token] for token in tokens[len(old) - count :])
        context, opens = (
            self._decided[len(self._decided) - count :],
            self._opens or since_end < len(old),
        )
        return list(
            self._engine.decide(
                parts(runs, text, self._is_caseless and is_caseless(text), context, opens)
            )
        )

    def _written(self, text: str, decided: list[Part]) -> str:
        changes = chain.from_iterable(part.edits() for part in decided)
        return list(edits.apply([_joined(self._context), text], changes))[1]

    def _give(self, length: int, decided: list[Part], words: list[Decision]) -> str:
        """Write so many held characters, which hold these words, and keep them as context."""
        given, held = _split(self._held, length)
        final = self._written(_joined(given), decided)
        if self._listener:
            every, start, cue = self._context + self._held, len(_joined(self._context)), Cue([])
            placed = placed_words(
                _pieces(every), [(cue, one) for one in every], decided, self._text.language
            )
            self._listener([word for at, word in placed if start <= at < start + length], words)
        self._context, self._held, self._decided = (
            self._context + given,
            held,
            self._decided + words,
        )
        self._is_caseless &= not any(
            word.token.text.islower() and not word.token.fixed for word in words
        )
        context = _joined(self._context)
        if len(self._decided) > CONTEXT_WORDS or len(context) > _MOST_CHARACTERS:
            tail = context[-_MOST_CHARACTERS:]
            starts = [token.start for token in scan(tail, sounds=self._text.language.sounds)][
                -CONTEXT_WORDS:
            ]
            self._context = _split(
                self._context, len(context) - len(tail) + [*starts, len(tail)][0]
            )[1]
            self._decided, self._opens = self._decided[-CONTEXT_WORDS:], False
        return final


def _timed(word: Any) -> tuple[str, float | None, float | None]:
    if isinstance(word, Mapping):
        word = word.get("word", word.get("text")), word.get("start"), word.get("end")
    if (
        not isinstance(word, Sequence)
        or isinstance(word, str)
        or len(word) < 3
        or not isinstance(word[0], str)
    ):
        raise TypeError(f"feed takes text, or a list of (word, start, end), not {word!r}")
    start, end = (seconds(float(time)) if isinstance(time, Real) else None for time in word[1:3])
    return word[0], start, end


def _pieces(phrases: Iterable[Phrase]) -> list[str]:
    return [piece for phrase in phrases for piece in (phrase.gap, phrase.span.text)]


def _joined(phrases: Iterable[Phrase]) -> str:
    return "".join(_pieces(phrases))


def _pauses(phrases: Sequence[Phrase]) -> list[float]:
    pauses = [0.0] * (2 * len(phrases))
    for at, (one, following) in enumerate(pairwise(phrases)):
        if one.end is not None and following.start is not None:
            pauses[2 * at + 1] = max(0.0, following.start - one.end)
    return pauses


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
