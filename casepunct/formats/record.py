"""A transcript as the plain texts that are restored, and the way back from those to its file."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise

from casepunct.formats.emptied import without_empty_cues
from casepunct.formats.transcript import LONG_SILENCE, Cue, Phrase, Span, Transcript
from casepunct.text import edits
from casepunct.text.copying import cleaned_like, restored_like
from casepunct.text.scanner import HARD_END

_GAP_OF_HABIT = 0.2  # Cues abut, or stand a few frames apart, whatever the speaker did.


@dataclass
class Record:
    """One independent text. Each list has an item for each of its phrases.

    The text is each phrase's gap and text in turn. Edits change those two lists, and `phrases`
    keeps what the file had.
    """

    gaps: Sequence[str]
    texts: Sequence[str]
    phrases: Sequence[Phrase]
    cues: Sequence[Cue]
    pauses: Sequence[float]  # The seconds of silence after each phrase.

    @classmethod
    def verbatim(cls, phrases: list[Phrase]) -> "Record":
        """The record of some phrases with the gaps that they have, and no cue's times."""
        cue = Cue(phrases)
        gaps, texts = [one.gap for one in phrases], [one.span.text for one in phrases]
        return cls(gaps, texts, phrases, [cue] * len(phrases), pauses_after([cue]))

    @classmethod
    def plain(cls, text: str) -> "Record":
        """The record of a plain text."""
        phrases = [Phrase(Span(0, len(text), text), "")]
        return cls([""], [text], phrases, [Cue(phrases)], [math.nan])

    def pieces(self) -> Iterator[str]:
        """The text, a little at a time."""
        return edits.woven(self.gaps, self.texts)

    @property
    def text(self) -> str:
        """The whole text, which the offsets of words and edits refer to."""
        return "".join(self.pieces())

    @property
    def length(self) -> int:
        """The number of characters in the text."""
        return sum(map(len, self.pieces()))

    @property
    def is_fixed(self) -> bool:
        """Whether it is a sign or a value, which is shown but never changed."""
        return bool(self.cues) and self.cues[0].is_fixed

    def phrase_at(self, offset: int) -> int:
        """The number of the phrase in which an offset into the text lies."""
        return bisect_right(self._ends, offset)

    def edited(self, changes: Iterable[edits.Edit]) -> "Record":
        """The record after some edits, which are in order."""
        return self.rewritten(edits.apply(self.pieces(), changes))

    def rewritten(self, pieces: Iterable[str]) -> "Record":
        """The record with other `pieces` in place of its own."""
        return Record(*edits.unwoven(pieces), self.phrases, self.cues, self.pauses)

    @cached_property
    def _ends(self) -> list[int]:
        pairs = zip(self.gaps, self.texts, strict=True)
        return list(accumulate(len(gap) + len(text) for gap, text in pairs))


def records_of(transcript: Transcript) -> list[Record]:
    """The transcript's independent texts: one for a recording, and one for each cell of a table."""
    cues = transcript.cues
    starts = [at for at, cue in enumerate(cues) if cue.opens and at]
    records = (_record(cues[start:stop]) for start, stop in pairwise([0, *starts, len(cues)]))
    return [record for record in records if record.phrases]


def pauses_after(cues: Iterable[Cue]) -> list[float]:
    """The seconds of silence after each phrase. It is NaN where the times do not tell."""
    pauses: list[float] = []
    silent_from = None
    for cue in cues:
        for at, (span, _, start, end) in enumerate(cue.phrases):
            is_timed_word = start is not None and end is not None
            start = cue.start if start is None and not at else start
            if start is not None and silent_from is not None:
                silence = max(0.0, start - silent_from)
                pauses[-1] = silence if is_timed_word or silence > _GAP_OF_HABIT else math.nan
            if end is not None or any(map(str.isalnum, span.text)):  # A lone mark takes no time.
                silent_from = end
            if end is None and at == len(cue.phrases) - 1 and cue.end is not None:
                silent_from = cue.end
            pauses.append(math.nan)
    return pauses


def written(
    transcript: Transcript,
    records: Sequence[Record],
    strip_copies: bool = False,
    is_cleaned: bool = False,
) -> Iterator[str]:
    """The file, a little at a time, with the texts of its edited records in every copy.

    With `is_cleaned`, the records have lost some words, and so may a line or a cue all its own.
    """
    pieces = _written(transcript, records, strip_copies, is_cleaned)
    if not (is_cleaned and transcript.has_blocks):
        return pieces
    speech = [phrase.span for cue in transcript.cues for phrase in cue.phrases]
    speech += [span for copy in transcript.copies for span in copy.spans]
    return iter([without_empty_cues(transcript.text, "".join(pieces), speech)])


def _written(
    transcript: Transcript, records: Sequence[Record], strip_copies: bool, is_cleaned: bool
) -> Iterator[str]:
    gaps = list(chain.from_iterable(record.gaps for record in records))
    texts = list(chain.from_iterable(record.texts for record in records))
    spans = (phrase.span for record in records for phrase in record.phrases)
    changes = _differing(spans, texts)
    changes += [(span, texts[number]) for number, span in transcript.twins]
    for numbers, copied, gap in transcript.copies:
        original = [piece for at in numbers for piece in (gaps[at], texts[at])]
        pieces = [piece for span in copied for piece in (gap, span.text)]
        pieces = cleaned_like(original, pieces) if is_cleaned else pieces
        pieces = edits.strip_pieces(pieces) if strip_copies or is_cleaned else pieces
        _, copied_texts = edits.unwoven(restored_like(original, pieces))
        changes += _differing(copied, copied_texts)
    done = 0
    for span, new in sorted(changes, key=lambda change: change[0].start):
        yield transcript.text[done : span.start]
        yield span.encode(new)
        done = span.end
    yield transcript.text[done:]


def _differing(spans: Iterable[Span], texts: Iterable[str]) -> list[tuple[Span, str]]:
    return [(span, text) for span, text in zip(spans, texts, strict=True) if span.text != text]


def _record(cues: Sequence[Cue]) -> Record:
    """A change of speaker or a long silence puts a hard end in place of a phrase's gap."""
    pauses = pauses_after(cues)
    gaps, phrases, owners = list[str](), list[Phrase](), list[Cue]()
    speaker, is_hard = None, False
    for cue in cues:
        is_hard |= bool(speaker and cue.speaker and cue.speaker != speaker)
        speaker = cue.speaker or speaker
        for phrase in cue.phrases:
            is_silent = bool(gaps) and pauses[len(gaps) - 1] >= LONG_SILENCE
            is_hard |= is_silent or phrase.gap == HARD_END
            if phrase.span.text.strip():
                gaps.append(HARD_END if is_hard else phrase.gap)
                is_hard = False
            else:
                gaps.append("")  # The gap of a blank phrase would make a blank line.
            phrases.append(phrase)
            owners.append(cue)
    return Record(gaps, [phrase.span.text for phrase in phrases], phrases, owners, pauses)


def joined(phrases: Iterable[Phrase]) -> str:
    """The text of some phrases, each after its gap."""
    return "".join([phrase.gap + phrase.span.text for phrase in phrases])


def split_at(phrases: list[Phrase], offset: int) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases before an offset into their text, and those after it."""
    for at, phrase in enumerate(phrases):
        gap, text = phrase.gap, phrase.span.text
        if offset < len(gap) + len(text):
            inside = max(0, offset - len(gap))
            # A gap that has been given out alone stays with the words before it.
            first = phrase._replace(span=Span(0, 0, text[:inside]), gap=gap[:offset])
            first = first if inside else first._replace(start=phrase.start, end=phrase.start)
            second = phrase._replace(span=Span(0, 0, text[inside:]), gap=gap[offset:])
            return phrases[:at] + ([first] if offset else []), [second, *phrases[at + 1 :]]
        offset -= len(gap) + len(text)
    return phrases, []
