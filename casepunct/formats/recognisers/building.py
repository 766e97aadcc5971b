"""Makes a transcript of a recogniser's speech."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from casepunct.formats.json_spans import Placed
from casepunct.formats.recognisers.channels import Times, in_turns, labelled
from casepunct.formats.recognisers.phrases import Said, phrases_of
from casepunct.formats.recognisers.speech import Segment, Speech
from casepunct.formats.spacing import bring_spaces
from casepunct.formats.transcript import Copy, Cue, Transcript

_MARK = re.compile(r"[,.?!،؟](?!\w)|[、。，？！।]")


def transcript_of(file: str, documents: Iterable[Speech]) -> Transcript:
    """One transcript of all the documents in a file."""
    transcript, count = Transcript(file, recordings=0), 0
    for speech in documents:
        transcript.language = transcript.language or speech.language
        transcript.read_only = transcript.read_only or speech.read_only
        for segments in _recordings(speech.segments):
            recording = _Recording(segments, speech)
            cues, numbers = recording.cues(count)
            transcript.cues += cues
            transcript.copies += recording.copies(numbers)
            transcript.recordings += 1 if cues else 0
            count += len(numbers)
    return transcript


def _recordings(segments: Iterable[Segment]) -> Iterator[Iterable[Segment]]:
    count = 0

    def recording(segment: Segment) -> int:
        nonlocal count
        count += 1 if segment.opens else 0
        return count

    return (own for _, own in groupby(segments, recording))


class _Recording:
    """The phrases of one recording in the file's order, and the strings that repeat them."""

    def __init__(self, segments: Iterable[Segment], speech: Speech) -> None:
        self._said: list[Said] = []
        self._starts: dict[int, float | None] = {}  # A segment's, under its first phrase's place.
        self._ends: dict[int, float | None] = {}  # A segment's, under its last phrase's place.
        self._copies: list[Copy] = []
        for segment in map(_by_its_words, segments):
            first = len(self._said)
            self._said += phrases_of(segment)
            if own := range(first, len(self._said)):
                self._starts[own[0]], self._ends[own[-1]] = segment.start, segment.end
                for strings in (_words_to_copy(segment), *segment.copies):
                    self._copy(own, strings)
        self._has_channels = len({one.channel for one in self._said}) > 1
        for strings, channel in speech.repeats:
            places: Sequence[int] = range(len(self._said))
            if channel and len({channel, *(one.channel for one in self._said)} - {""}) > 1:
                places = [at for at in places if self._said[at].channel == channel]
            self._copy(places, strings)

    def cues(self, first_number: int) -> tuple[list[Cue], Sequence[int]]:
        """A cue for each speaker's part of a segment, and the number that each phrase gets."""
        said = self._said
        order: Sequence[int] = range(len(said))
        numbers: Sequence[int] = range(first_number, first_number + len(said))
        if self._has_channels:
            said, order = labelled(said), in_turns(said, list(map(self._times, order)))
            numbers = [number for _, number in sorted(zip(order, numbers, strict=True))]
        cues: list[Cue] = []
        for at in order:
            phrase, speaker = said[at].phrase, said[at].speaker or None
            if not cues or at in self._starts or speaker != cues[-1].speaker:
                cues.append(Cue([], self._starts.get(at), None, speaker, opens=not cues))
            cues[-1].phrases.append(phrase)
            if at in self._ends:
                cues[-1] = cues[-1]._replace(end=self._ends[at])
        return cues, numbers

    def copies(self, numbers: Sequence[int]) -> Iterator[Copy]:
        """The copies, given the number of each phrase in the transcript."""
        for copy in self._copies:
            places = copy.phrases
            if isinstance(places, range):
                yield copy._replace(phrases=numbers[places.start : places.stop])
            else:
                yield copy._replace(phrases=[numbers[at] for at in places])

    def _copy(self, places: Sequence[int], strings: Sequence[str | None]) -> None:
        placed = [string for string in strings if isinstance(string, Placed)]
        if placed and places:
            gap = "" if bring_spaces(placed) else " "
            self._copies.append(Copy(places, [string.span for string in placed], gap))

    def _times(self, at: int) -> Times:
        phrase = self._said[at].phrase
        return (
            self._starts.get(at) if phrase.start is None else phrase.start,
            self._ends.get(at) if phrase.end is None else phrase.end,
        )


def _by_its_words(segment: Segment) -> Segment:
    """Where the words are just the text in pieces, as Whisper's are, it is the smaller copy."""
    texts = [word.text for word in segment.words if isinstance(word.text, Placed)]
    if "".join(texts) != segment.text or not bring_spaces(texts):
        return segment
    return segment._replace(text=None, copies=[[segment.text], *segment.copies])


def _words_to_copy(segment: Segment) -> list[str]:
    """Words follow their text, unless they are bare by design, as OpenAI's are."""
    texts = [word.text for word in segment.words]
    if not segment.text or segment.text.isspace():
        return []
    return [] if _MARK.search(segment.text) and not _MARK.search(" ".join(texts)) else texts
