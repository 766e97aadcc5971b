"""Gives a second copy of some words the case and marks of the first."""

from collections.abc import Iterator, Sequence

from casepunct.text import edits
from casepunct.text.case import copy_case
from casepunct.text.tokens import Token, bare_all, scan


def restored_like(model: str, pieces: Sequence[str]) -> list[str]:
    """The pieces of a copy, with each word that `model` also has written as it is there."""
    sources, tokens = list(scan(model)), list(scan("".join(pieces)))
    for source, token in _pairs(sources, tokens):
        token.form = copy_case(source.text, token.text)
        if token.takes_mark:
            token.added = source.marks
    return edits.apply(pieces, edits.restoring(tokens))


def _pairs(sources: list[Token], tokens: list[Token]) -> Iterator[tuple[Token, Token]]:
    theirs, ours = (bare_all([token.text for token in side]) for side in (sources, tokens))
    if theirs[: len(ours)] == ours:
        return zip(sources, tokens, strict=False)
    from casepunct.text.alignment import matches

    return ((sources[a], tokens[b]) for a, b in matches(theirs, ours))
