"""Finds a recogniser's timed words in its text, which may differ from them in case and marks."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise

from casepunct.formats.recognisers.speech import Segment, Word
from casepunct.text.tokens import UNSPACED

_LETTER, _NO_LETTERS = re.compile(r"[^\W_]"), re.compile(r"[\W_]+")
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}][^\s{UNSPACED}]*+")


def timed_pieces(text: str, words: Sequence[Word]) -> list[Word]:
    """The whole text, cut where each word begins. A piece has its word's times and speaker."""
    words = [word for word in words if _LETTER.search(word.text)]
    are_same = _key(text) == _key("".join(word.text for word in words))
    found = list(_by_letters(text, words) if are_same else _by_alignment(text, words))
    if not found:
        return [Word(text)]
    cuts = [0, *(_cut(text, before, at) for (before, _), (at, _) in pairwise(found)), len(text)]
    return [
        Word(text[start:end], word.start, word.end, word.speaker, word.channel, gap="")
        for (start, end), (_, word) in zip(pairwise(cuts), found, strict=True)
    ]


def share_out(words: Sequence[Word], segments: Iterable[Segment]) -> list[Segment]:
    """The segments, each with its own words: by their letters if all agree, or else by time."""
    segments = list(segments)
    places: Iterable[float]
    bounds: Sequence[float]
    keys = [_key(segment.text or "") for segment in segments]
    if "".join(keys) == _key("".join(word.text for word in words)):
        bounds = list(accumulate(map(len, keys[:-1])))
        places = accumulate((len(_key(word.text)) for word in words), initial=0)
    else:
        bounds = [segment.start or 0 for segment in segments[1:]]
        places = (((word.start or 0) + (word.end or 0)) / 2 for word in words)
    shares: list[list[Word]] = [[] for _ in segments]
    for word, place in zip(words if segments else (), places, strict=False):
        shares[bisect_right(bounds, place)].append(word)
    return [
        segment._replace(words=segment.words or share)
        for segment, share in zip(segments, shares, strict=True)
    ]


def _by_letters(text: str, words: Sequence[Word]) -> Iterator[tuple[int, Word]]:
    letters = _LETTER.finditer(text)
    for word in words:
        first, *_ = islice(letters, len(_NO_LETTERS.sub("", word.text)))
        yield first.start(), word


def _by_alignment(text: str, words: Sequence[Word]) -> Iterator[tuple[int, Word]]:
    """A word of the text that the others lack, as `25` for `twenty five`, has no times."""
    if not words:
        return
    from casepunct.text.alignment import matches

    written = list(_WORD.finditer(text))
    same = dict(matches([_key(one[0]) for one in written], [_key(word.text) for word in words]))
    for at, one in enumerate(written if same else ()):
        yield one.start(), words[same[at]] if at in same else Word("")


def _cut(text: str, before: int, at: int) -> int:
    """A word takes the space before it, and any opening mark after that space."""
    space = text.rfind(" ", before, at)
    return at if space < 0 or _LETTER.search(text, space, at) else space


def _key(text: str) -> str:
    """Only the letters and digits, in one case. A dotted `İ` stays one letter."""
    return _NO_LETTERS.sub("", text).replace("İ", "i").lower().replace("ς", "σ")
