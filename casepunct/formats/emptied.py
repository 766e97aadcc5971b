"""Takes out of a subtitle file the lines and the cues that have lost all their words."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby

from casepunct.formats.transcript import Span

_LINE = re.compile(r"[^\r\n]*+(?:\r{0,3}\n|\r)|[^\r\n]++")
_TAG = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_NUMBER = re.compile(r"\d+")


def without_empty_cues(old: str, new: str, speech: Iterable[Span]) -> str:
    """`new` is `old` with some words gone, line for line. `speech` is where `old` had any.

    A blank line would end its cue, and a cue with no text makes players and checkers complain.
    """
    old_lines, lines = list(_LINE.finditer(old)), _LINE.findall(new)
    lines += [""] * (len(old_lines) - len(lines))
    starts = [line.start() for line in old_lines]
    labels: dict[int, int] = {}  # On each line of speech, how many characters come before it.
    for span in speech:
        at = bisect_right(starts, span.start) - 1
        labels.setdefault(at, span.start - starts[at])
    numbered = [at for at, line in enumerate(lines[:-1]) if _is_number(line, lines[at + 1])]
    counts_up = [int(lines[at]) for at in numbered] == list(range(1, len(numbered) + 1))

    for cue in _cues([line[0] for line in old_lines], labels):
        said = [at for at in cue if at in labels and _is_shown(lines[at][labels[at] :])]
        emptied = [at for at in cue if at not in said and _is_shown(old_lines[at][0])]
        if emptied and not said:
            _drop_cue(lines, cue)
        for at in emptied if said else ():
            _drop_line(lines, at, said)
    for number, at in enumerate([at for at in numbered if lines[at] and counts_up], 1):
        lines[at] = _NUMBER.sub(str(number), lines[at]) if int(lines[at]) != number else lines[at]
    return "".join(lines)


def _cues(lines: list[str], speech: Iterable[int]) -> Iterator[list[int]]:
    """The numbers of each cue's lines of speech, with any lines of mere spaces among them."""
    spoken = set(speech)
    is_inside = [
        at in spoken or (line[0] in " \t" and line.isspace()) for at, line in enumerate(lines)
    ]
    for is_cue, own in groupby(range(len(lines)), is_inside.__getitem__):
        if is_cue:
            yield list(own)


def _drop_cue(lines: list[str], cue: list[int]) -> None:
    """The cue goes with its times, any number or name above them, and the blank line after it."""
    first, stop = cue[0] - 1, cue[-1] + 1
    while first > 0 and not lines[first].strip():
        first -= 1
    if first > 0 and "->" in lines[first] and lines[first - 1].strip():
        first -= first < 2 or not lines[first - 2].strip() or lines[first - 1].strip().isdecimal()
    stop += stop < len(lines) and not lines[stop].strip()
    lines[first:stop] = [""] * (stop - first)


def _drop_line(lines: list[str], at: int, said: list[int]) -> None:
    """Any tags or label on the line go to the next one that has words, or else to the last."""
    left = lines[at].rstrip("\r\n")
    lines[at] = ""
    if at < said[-1]:
        lines[at] = left if left.strip() else ""
    else:
        words = lines[said[-1]].rstrip("\r\n")
        lines[said[-1]] = words + left.strip() + lines[said[-1]][len(words) :]


def _is_shown(line: str) -> bool:
    return bool(_TAG.sub("", line).strip())


def _is_number(line: str, following: str) -> bool:
    return line.strip().isdecimal() and len(line) < 20 and "->" in following
