"""Follows the messages of a live recogniser, whose guesses give way to final words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from casepunct.formats.recognisers.phrases import is_blank
from casepunct.formats.recognisers.speech import NOTHING, Segment, Speech, Strings


class Session:
    """Takes messages in turn. `guess` is what the recogniser now thinks follows the final words."""

    def __init__(self) -> None:
        self.guess: list[Segment] = []
        self._last = NOTHING  # The last message that had segments.

    def take(self, message: Speech) -> list[Segment]:
        """The segments that a message makes final."""
        segments, last = list(message.segments), self._last
        if not segments:
            return []
        self._last = message._replace(segments=segments)
        if _revises(message, last):
            return []
        final = [segment for segment in segments if segment.is_final]
        if last.utterance and message.utterance not in ("", last.utterance):
            final = self.guess + final  # No better guess at that utterance will come.
        if final or not message.adds_to_guess:
            self.guess = []
        self.guess += [one for one in segments if not one.is_final and not is_blank(one)]
        return final


def settled(log: Sequence[Speech]) -> Speech:
    """A saved session as one document. Each guess becomes a copy of the words that it led to."""
    log = [message._replace(segments=list(message.segments)) for message in log]
    spoken = [message for message in log if message.segments]
    session, segments = Session(), list[Segment]()
    guesses: dict[str, list[Segment]] = defaultdict(list)  # Under their channels.

    def settle(final: list[Segment]) -> None:
        for segment in final:
            earlier = [one for one in guesses.pop(segment.channel, ()) if not _is_among(one, final)]
            copies = [strings for guess in earlier for strings in _strings(guess)]
            segments.append(segment._replace(copies=[*segment.copies, *copies]))

    for message, following in pairwise([*spoken, NOTHING]):
        if _revises(following, message):  # A file can wait for the better version.
            message = message._replace(
                segments=[one._replace(is_final=False) for one in message.segments]
            )
        settle(session.take(message))
        for segment in message.segments:
            if not segment.is_final and not is_blank(segment):
                guesses[segment.channel].append(segment)
    settle(session.guess)
    return Speech(
        segments,
        language=next((message.language for message in log if message.language), ""),
        read_only=max(message.read_only for message in log),
    )


def _revises(message: Speech, last: Speech) -> bool:
    is_again = message.revises and not last.revises and message.utterance == last.utterance
    return is_again and any(segment.is_final for segment in last.segments)


def _is_among(segment: Segment, segments: list[Segment]) -> bool:
    return any(segment is other for other in segments)


def _strings(guess: Segment) -> list[Strings]:
    return [[guess.text], [word.text for word in guess.words], *guess.copies]
