"""Finds the lines that captions show again as they roll up, grow, or move a highlight on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from casepunct.formats.cue_blocks import Block, plain
from casepunct.formats.transcript import Span

_ROLLING_SHARE = 0.6  # This share of cues must repeat the one before. Silences break the chain.
_MOST_ROWS = 4  # Broadcast captions roll up through as many rows as this.


@dataclass
class Caption:
    """The lines that a cue is the first to show, each in every place where the file has it."""

    lines: list[list[Span]]
    start: float
    end: float


def captions_of(blocks: Sequence[Block]) -> list[Caption]:
    """Each line once. Lines count as repeated only if the whole file repeats them."""
    counts = _rolled(blocks) or _highlighted(blocks) or [0] * len(blocks)
    captions: list[Caption] = []
    visible: list[list[Span]] = []
    for block, count in zip(blocks, counts, strict=True):
        kept, new = visible[len(visible) - count :], [[line] for line in block.lines[count:]]
        if kept and not new:
            has_grown = block.said[-1] != plain(kept[-1][-1])
            if has_grown or any("<u>" in line.text for line in block.lines):
                captions[-1].end = block.end  # Its words are still being said.
        for places, line in zip(kept, block.lines, strict=False):
            places.append(line)
        if new:
            captions.append(Caption(new, block.start, block.end))
        visible = kept + new
    return captions


def _rolled(blocks: Sequence[Block]) -> list[int] | None:
    """How many lines each cue repeats, if the whole file rolls."""
    pairs = list(pairwise(blocks))
    counts = [_overlap(before, block) for before, block in pairs]
    moves_on = any(
        count and block.said != before.said[-count:]
        for count, (before, block) in zip(counts, pairs, strict=True)
    )
    has_stamps = any("<c>" in line.text for block in blocks for line in block.lines)
    rolls = len(counts) - counts.count(0) >= _ROLLING_SHARE * len(counts)
    return [0, *counts] if rolls and (moves_on or has_stamps) else None


def _overlap(before: Block, block: Block) -> int:
    """How many of a cue's top lines were the last of the cue before. The last may have grown."""
    most = 0 if block.opens_blank else min(len(before.said), len(block.said), _MOST_ROWS)
    for count in range(most, 0, -1):
        *old, old_last = before.said[-count:]
        *new, new_last = block.said[:count]
        if old == new and new_last.startswith(old_last):
            return count
    return 0


def _highlighted(blocks: Sequence[Block]) -> list[int] | None:
    """How many lines each cue repeats, if the file shows every cue again as a `<u>` moves on."""
    places = ["\n".join(line.text for line in block.lines).find("<u>") for block in blocks]
    if 2 * sum(place >= 0 for place in places) <= len(blocks):
        return None
    counts, reached = [0], places[0]
    for (before, block), place in zip(pairwise(blocks), places[1:], strict=True):
        again = block.said == before.said and (place < 0 or place > reached)
        reached = max(place, reached) if again else place
        counts.append(len(block.said) if again else 0)
    return counts
