"""Parts a source's rows into the lines of which each has one language."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from casepunct.formats.record import Record
from casepunct.languages.tracking import Edge, Line
from casepunct.restoring.table import Source
from casepunct.text.positions import SPACE, Token

_LONGEST_LINE, _PIECE = 120, 20  # A line of more words than the first is read in such pieces.
_SPACES_IN_AN_UTTERANCE = 3


def lines_of(source: Source, tokens: Sequence[Token], words: Sequence[str]) -> list[Line]:
    """The `words`, line by line. A recogniser's segment is a line too, and so is an utterance."""
    starts = {
        at + 1: (Edge.PARAGRAPH, 0)
        for at, token in enumerate(tokens[:-1])
        if token.gap is not SPACE and token.gap.hard_end
    }
    starts[0] = Edge.PARAGRAPH, 0
    record = source.record
    if isinstance(record, Record) and len(record.phrases) > 1:
        starts = dict(_starts_among_cues(record, tokens)) | starts
    else:
        starts = {at: (Edge.LINE, 0) for at, one in enumerate(tokens) if one.opens_line} | starts
    lines = []
    for start, stop in pairwise([*sorted(starts), len(tokens)]):
        edge, track = starts[start]
        count = 1 if stop - start <= _LONGEST_LINE else (stop - start) // _PIECE
        for first, last in pairwise([*range(start, stop, _PIECE)[:count], stop]):
            lines.append(Line(words[first:last], edge if first == start else Edge.PIECE, track))
    return lines


def _starts_among_cues(
    record: Record, tokens: Sequence[Token]
) -> Iterator[tuple[int, tuple[Edge, int]]]:
    """Each line's first word, with its edge and its track."""
    phrase, cue, track = -1, None, 0
    for at, token in enumerate(tokens):
        before, phrase = phrase, record.phrase_at(token.start)
        if record.cues[phrase] is not cue:
            cue, track = record.cues[phrase], 0
        elif token.opens_line:
            track += cue is not None and cue.start is not None
        elif phrase == before or record.texts[phrase].strip().count(" ") < _SPACES_IN_AN_UTTERANCE:
            continue
        yield at, (Edge.LINE, track)
