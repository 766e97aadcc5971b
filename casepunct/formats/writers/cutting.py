"""Cuts timed words into subtitles: at sentences, then clauses, then pauses, never across turns."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from casepunct.formats.writers.timing import Timed
from casepunct.formats.writers.words import Layout

SHORTEST, LONGEST = 1.0, 7.0  # A subtitle lasts this many seconds.
_MOST_DELAY = 0.4  # A subtitle may start this late, so that a short one before it can be read.
_LEAST = 0.1  # Even where speakers talk at once, a subtitle lasts this long.
# The cuts that are chosen are those of least total cost.
_COST_OF_A_CUT_AT = {"sentence": 1.0, "clause": 3.0, "pause": 7.0, "word": 11.0}
_COST_OF_A_SENTENCE_INSIDE, _COST_OF_A_SILENCE_INSIDE, _COST_OF_A_SECOND_SHORT = 4.0, 14.0, 30.0
_PAUSE, _SILENCE = 0.25, 1.5


class Subtitle(NamedTuple):
    """Some words on their lines, and when they are shown."""

    words: Sequence[Timed]
    lines: list[str]
    start: float
    end: float


def subtitles(
    words: Sequence[Timed], layout: Layout, labels: bool, earliest: float = 0.0
) -> list[Subtitle]:
    """Subtitles in order that never overlap. With `labels`, a turn opens with its speaker."""
    opens = [at for at, one in enumerate(words) if at and one.word.opens_turn]
    found = [
        one
        for start, stop in pairwise([0, *opens, len(words)])
        for one in _turn(words[start:stop], layout, labels)
    ]
    found.sort(key=lambda subtitle: subtitle.start)
    shown = []
    for subtitle, next_start in zip(
        found, [*(one.start for one in found[1:]), math.inf], strict=False
    ):
        start = max(subtitle.start, earliest)
        end = max(min(subtitle.end, next_start), min(start + SHORTEST, next_start + _MOST_DELAY))
        earliest = min(max(end, start + _LEAST), start + LONGEST)
        shown.append(subtitle._replace(start=start, end=earliest))
    return shown


def _turn(words: Sequence[Timed], layout: Layout, labels: bool) -> Iterator[Subtitle]:
    texts = [[one.word.text] for one in words]
    if labels and words and words[0].word.opens_turn and words[0].word.speaker:
        texts[0][:0] = f"{words[0].word.label}:".split()
    silences = [after.start - before.end for before, after in pairwise(words)] + [SHORTEST]
    best: list[tuple[float, int]] = [(0.0, 0)]  # The least cost up to each word, and its last cut.
    for stop in range(1, len(words) + 1):
        last, options = words[stop - 1], list[tuple[float, int]]()
        cost = _COST_OF_A_CUT_AT[_boundary(last, silences[stop - 1])]
        lines, width, length = 1, -1, 0
        for start in range(stop - 1, -1, -1):
            for text in reversed(texts[start]):
                width, length = width + 1 + len(text), length + 1 + len(text)
                if width > layout.width and width > len(text):
                    lines, width = lines + 1, len(text)
            seconds = last.end - words[start].start
            if options and (lines > layout.lines or seconds > LONGEST):
                break
            if options:
                cost += _COST_OF_A_SENTENCE_INSIDE * words[start].word.ends_sentence
                cost += _COST_OF_A_SILENCE_INSIDE * (silences[start] > _SILENCE)
            shortness = _COST_OF_A_SECOND_SHORT * max(
                0.0, SHORTEST - seconds - max(0.0, silences[stop - 1])
            )
            unevenness = (length / (layout.width * layout.lines)) ** 2
            options.append((best[start][0] + cost + shortness + unevenness, start))
        best.append(min(options))
    cuts = [len(words)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    for start, stop in pairwise(reversed(cuts)):
        lines_of_text = _balanced([text for own in texts[start:stop] for text in own], layout.width)
        yield Subtitle(words[start:stop], lines_of_text, words[start].start, words[stop - 1].end)


def _boundary(word: Timed, silence: float) -> str:
    if word.word.ends_sentence:
        return "sentence"
    if word.word.marks or word.word.text in "–—--":
        return "clause"
    return "pause" if silence >= _PAUSE else "word"


def _balanced(texts: Sequence[str], width: int) -> list[str]:
    """As few lines as the width allows, each as short as that number of lines allows."""
    count = len(_wrapped(texts, width))
    widths = range(min(width, len(" ".join(texts)) // count), width + 1)
    return next(lines for narrower in widths if len(lines := _wrapped(texts, narrower)) <= count)


def _wrapped(texts: Sequence[str], width: int) -> list[str]:
    lines = [texts[0]]
    for text in texts[1:]:
        if len(lines[-1]) + 1 + len(text) > width:
            lines.append(text)
        else:
            lines[-1] += f" {text}"
    return lines
