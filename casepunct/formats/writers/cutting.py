"""Cuts timed words into subtitles and their lines, where the cuts cost least in all."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from casepunct.formats.writers.phrasing import Break, breaks_after
from casepunct.formats.writers.scheduling import GAP, LONGEST, SHORTEST, WAIT, Speech
from casepunct.formats.writers.timing import Timed
from casepunct.formats.writers.words import Layout, Row

# What it costs to end a subtitle at each kind of break, and to end a line inside one.
_COSTS = {
    Break.SENTENCE: (1, -2),
    Break.CLAUSE: (3, 0.5),
    Break.PHRASE: (8, 2.5),
    Break.WORD: (13, 6),
    Break.LEANING: (28, 20),
    Break.INSIDE: (100, 80),
}
_SAVING_OF_A_PAUSE, _COST_OF_A_SILENCE_INSIDE, _COST_OF_A_SENTENCE_INSIDE = 3, 14, 5
_COST_OF_HIDING_A_SPEAKER = 14
_COST_OF_A_SECOND_TOO_SHORT, _COST_OF_A_SECOND_TOO_FAST = 30, 8
_COST_OF_A_FULL_LINE = 3  # The cost grows as the square of a line's length, which evens lines out.
_PAUSE, _SILENCE = 250, 1500
_FULL = 1 + 1e-9  # Lengths are shares of a line, and their sums are not exact.


class Subtitle(NamedTuple):
    """Some words on their lines, where a speaker's label may stand before them."""

    words: Sequence[Timed]
    lines: list[Sequence[Row]]
    speech: Speech


class _Lines(NamedTuple):
    """The best way to put some words on lines: the fewest, and then the cheapest."""

    number: int
    cost: float
    first_stop: int


def cut(words: Sequence[Timed], layout: Layout, labels: bool) -> list[Subtitle]:
    """Subtitles in the order of their starts. With `labels`, a turn opens with its speaker."""
    opens = [
        at
        for at, one in enumerate(words)
        if not at or one.row.opens_turn or one.start < words[at - 1].start  # Cues may be unsorted.
    ]
    turn_starts = sorted(words[at].start for at in opens)
    subtitles = [
        subtitle
        for start, stop in pairwise([*opens, len(words)])
        for subtitle in _Turn(words[start:stop], layout, labels, turn_starts).subtitles()
    ]
    return sorted(subtitles, key=lambda subtitle: subtitle.speech.start)


class _Turn:
    """One speaker's words. `turn_starts` has the time at which every turn begins."""

    def __init__(
        self, words: Sequence[Timed], layout: Layout, labels: bool, turn_starts: list[int]
    ) -> None:
        label = list(_label(words[0])) if labels else []
        self._words, self._label_length = [*label, *words], len(label)
        self._most_lines, self._turn_starts = layout.lines, turn_starts
        self._breaks = [Break.LEANING] * len(label) + breaks_after([one.row for one in words])
        self._rows = rows = [one.row for one in self._words]
        widths = [layout.width or row.language.subtitles.line_width for row in rows]
        speeds = [layout.speed or row.language.subtitles.reading_speed for row in rows]
        self._lengths, self._readings = _Sums(rows, widths), _Sums(rows, speeds)
        self._characters = _Sums(rows, [1] * len(rows))
        self._lines_from = [list(self._line_costs(start)) for start in range(len(rows))]

    def subtitles(self) -> Iterator[Subtitle]:
        best = [(0.0, 0)]  # The least cost up to each word, and where its last subtitle starts.
        for stop in range(1, len(self._words) + 1):
            best.append(min((best[start][0] + cost, start) for start, cost in self._costs(stop)))
        cuts = [len(self._words)]
        while cuts[-1]:
            cuts.append(best[cuts[-1]][1])
        for start, stop in pairwise(reversed(cuts)):
            layouts, ends = self._layouts(stop), [start]
            while ends[-1] < stop:
                ends.append(layouts[ends[-1]].first_stop)
            yield Subtitle(
                self._words[max(start, self._label_length) : stop],
                [self._rows[a:b] for a, b in pairwise(ends)],
                self._speech(start, stop),
            )

    def _speech(self, start: int, stop: int) -> Speech:
        reading = math.ceil(1000 * self._readings.between(start, stop) - 1e-6)
        length = round(self._characters.between(start, stop))
        return Speech(self._words[start].start, self._words[stop - 1].end, reading, length)

    def _layouts(self, stop: int) -> dict[int, _Lines]:
        """The lines of each subtitle that can end at `stop`, under its start, from the shortest."""
        layouts, end = dict[int, _Lines](), self._words[stop - 1].end
        for start in reversed(range(stop)):
            lines = self._best_lines(start, stop, layouts)
            is_over = lines.number > self._most_lines or end - self._words[start].start > LONGEST
            if is_over and layouts:
                break
            layouts[start] = lines
        return layouts

    def _best_lines(self, start: int, stop: int, shorter: dict[int, _Lines]) -> _Lines:
        first_lines = self._lines_from[start]
        if stop - start <= len(first_lines):
            return _Lines(1, first_lines[stop - start - 1][0], stop)
        end = start + len(first_lines)
        fewest, best = shorter[end].number, (math.inf, end)
        # A shorter first line leaves more for the rest, until they need a further line.
        while end > start and shorter[end].number == fewest:
            best = min(best, (sum(first_lines[end - start - 1]) + shorter[end].cost, end))
            end -= 1
        return _Lines(fewest + 1, *best)

    def _line_costs(self, start: int) -> Iterator[tuple[float, float]]:
        """The costs of the length and of the break, for each line that can begin at `start`."""
        for stop in range(start + 1, len(self._words) + 1):
            if (length := self._lengths.between(start, stop)) > _FULL and stop > start + 1:
                return
            yield _COST_OF_A_FULL_LINE * length**2, _COSTS[self._breaks[stop - 1]][1]

    def _costs(self, stop: int) -> Iterator[tuple[int, float]]:
        """Each start of a subtitle that can end at `stop`, and what that subtitle costs."""
        words, kind, end = self._words, self._breaks[stop - 1], self._words[stop - 1].end
        next_word = words[stop].start if stop < len(words) else math.inf
        cuts = _COSTS[kind][0]
        if kind in (Break.PHRASE, Break.WORD) and next_word - end >= _PAUSE:
            cuts -= _SAVING_OF_A_PAUSE
        for start, lines in self._layouts(stop).items():
            if start < stop - 1:
                silence = words[start + 1].start - words[start].end
                cuts += _COST_OF_A_SENTENCE_INSIDE if self._breaks[start] is Break.SENTENCE else 0
                cuts += _COST_OF_A_SILENCE_INSIDE if silence > _SILENCE else 0
            yield start, cuts + lines.cost + self._timing_cost(start, stop, next_word)

    def _timing_cost(self, start: int, stop: int, next_word: float) -> float:
        begins, ends = self._words[start].start, self._words[stop - 1].end
        at = bisect_right(self._turn_starts, begins)
        next_turn = self._turn_starts[at] if at < len(self._turn_starts) else math.inf
        room = min(min(next_word, max(next_turn, ends)) - begins - GAP, LONGEST) / 1000
        return (
            _COST_OF_A_SECOND_TOO_SHORT * max(0, SHORTEST / 1000 - room)
            + _COST_OF_A_SECOND_TOO_FAST * max(0, self._readings.between(start, stop) - room)
            + (_COST_OF_HIDING_A_SPEAKER if next_turn + WAIT < ends else 0)
        )


class _Sums:
    """Counts the characters of any run of rows, each as a share of its row's limit."""

    def __init__(self, rows: Sequence[Row], limits: Sequence[float]) -> None:
        pairs = list(zip(rows, limits, strict=True))
        shares = ((len(row.text) + (not row.joined)) / limit for row, limit in pairs)
        self._starts = list(accumulate(shares, initial=0.0))
        self._ends = [
            start + len(row.text) / limit
            for start, (row, limit) in zip(self._starts, pairs, strict=False)
        ]

    def between(self, start: int, stop: int) -> float:
        return self._ends[stop - 1] - self._starts[start]


def _label(first: Timed) -> Iterator[Timed]:
    """The words of the speaker's label, if a turn opens here. They take no time to say."""
    if first.row.opens_turn and first.row.label:
        for text in f"{first.row.label}:".split():
            row = first.row._replace(text=text, word="", joined=False)
            yield Timed(row, first.start, first.start)
