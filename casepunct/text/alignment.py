"""Aligns two sequences of words by edit distance."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein


def matches(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of the words that both have."""
    numbers: dict[str, int] = {}
    coded = [[numbers.setdefault(word, len(numbers)) for word in side] for side in (first, second)]
    for block in Levenshtein.opcodes(*coded).as_matching_blocks():
        yield from ((block.a + at, block.b + at) for at in range(block.size))
