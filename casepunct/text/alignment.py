"""Aligns two sequences of words by edit distance."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein


def operations(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[str, range, range]]:
    """Blocks that are `equal`, or that `replace`, `delete` or `insert` turn into the second's."""
    numbers: dict[str, int] = {}
    coded = [[numbers.setdefault(word, len(numbers)) for word in side] for side in (first, second)]
    for block in Levenshtein.opcodes(*coded):
        yield (
            block.tag,
            range(block.src_start, block.src_end),
            range(block.dest_start, block.dest_end),
        )


def matches(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of the words that both have."""
    for tag, ours, theirs in operations(first, second):
        if tag == "equal":
            yield from zip(ours, theirs, strict=True)
