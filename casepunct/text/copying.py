"""Gives a second copy of some words the case and marks of the first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from casepunct.text import edits
from casepunct.text.case import copy_case, decoded
from casepunct.text.deleting import deleted, spans_of
from casepunct.text.positions import Token
from casepunct.text.scanner import Scanner, scan


class _WordsDiffer(Exception):
    """The copy's words are not simply the original's."""


def restored_like(original: Sequence[str], pieces: Sequence[str]) -> list[str]:
    """The pieces of a copy, with each word that the original also has written as it is there."""
    source = "".join(original)
    try:  # Most copies are exact, and then no more than a few thousand words are held at once.
        return list(edits.apply(pieces, _edits(source, _in_step(source, pieces))))
    except _WordsDiffer:
        return list(edits.apply(pieces, _edits(source, _aligned(source, pieces))))


def cleaned_like(original: Sequence[str], pieces: Sequence[str]) -> list[str]:
    """The pieces of a copy, without the words and stammers that the original has lost."""
    text, wanted = "".join(pieces), [_key(token.text) for token in scan("".join(original))]
    gone, stammers = list[Token](), list[edits.Edit]()
    for token in reversed(scan(text)):  # Of a word that was said twice, the second stays.
        key = _key(token.text)
        if not wanted or not f"-{key}".endswith(f"-{wanted[-1]}"):
            gone.append(token)
        elif stammer := len(key) - len(wanted.pop()):
            stammers.append((token.start, token.start + stammer, ""))
    spans = [span for token in reversed(gone) for span in spans_of(text, token)]
    changes = [] if wanted else sorted([*deleted(text, spans), *stammers])
    return list(edits.apply(pieces, changes))


def _edits(source: str, pairs: Iterable[tuple[Token, Token]]) -> Iterator[edits.Edit]:
    for model, token in pairs:
        start, form = token.start, token.text
        if model.text != form:
            form = copy_case(model.text, form)
        if model.opening_at is not None and token.opening_at is None:
            yield start, start + 1, source[model.opening_at] + form[0]
            start, form = start + 1, form[1:]
        if form != token.text:
            yield start, start + len(form), form
        spans = [span for span in model.gap.mark_spans if span[0] > model.start]
        if (dash := model.gap.dash_span) and source[dash[0]] == "\u00a0":  # That is how we add one.
            spans = sorted([*spans, dash])
        for start, end in spans if token.gap.takes_mark else ():
            passed = [closer for closer in model.gap.closers if closer.end <= start]
            place = max([token.end, *(closer.end for closer in token.gap.closers[: len(passed)])])
            yield place, place, source[start:end]


def _in_step(source: str, pieces: Sequence[str]) -> Iterator[tuple[Token, Token]]:
    models = chain.from_iterable(Scanner().scan([source]))
    for token in chain.from_iterable(Scanner().scan(["".join(pieces)])):
        model = next(models, None)
        if not model or (model.text != token.text and _key(model.text) != _key(token.text)):
            raise _WordsDiffer
        yield model, token


def _aligned(source: str, pieces: Sequence[str]) -> Iterator[tuple[Token, Token]]:
    from casepunct.text.alignment import matches

    models, tokens = scan(source), scan("".join(pieces))
    theirs, ours = ([_key(token.text) for token in side] for side in (models, tokens))
    return ((models[a], tokens[b]) for a, b in matches(theirs, ours))


def _key(word: str) -> str:
    """The same for a word in any case, even across Turkish dotted and dotless `i`."""
    if word.isascii() and word.isalnum():
        return word.lower()
    return decoded(word).replace("İ", "i").replace("ı", "i").lower().replace("ς", "σ")
