"""A model and texts with no sense in them, under which the rules must still hold."""

import zlib

import numpy as np

from casepunct.models import Prediction
from casepunct.text import Label
from tests import toy


class Erratic(toy.Cued):
    """Its choices are arbitrary, and change with any change to a passage."""

    reads_context = True

    def predict(self, passages):
        return list(map(self._predict, passages))

    def _predict(self, passage):
        words = passage.words
        given = [list(field) for field in (words, passage.forms, passage.marks)]
        rng = np.random.default_rng(zlib.crc32(ascii(given).encode()))
        density = rng.choice([0.01, 0.1, 1])
        by_mark, by_case = rng.dirichlet([0.5, *[0.3 * density] * 3], (2, len(words)))
        cases = [("NOCHANGE", "CAP1", "ALLCAPS", "CAP2")[case] for case in by_case.argmax(1)]
        marks = [tuple(["", *self.marks][mark]) for mark in by_mark.argmax(1)]
        ends = {at for at, mark in enumerate(by_mark.argmax(1)) if mark > 1}
        return Prediction(list(map(Label, cases, marks)), by_mark, by_case, ends)


_BITS = [
    *("the", "we", "Dr", "dr", "u.s", "a", "I", "note:", "3.5", "nasa", "iPhone", "É", "ß"),
    *(
        "www.a.b",
        "n't",
        "five",
        "point",
        "0:04",
        "¿",
        "♪",
        "*",
        "«",
        "»",
        "€",
        "ij",
        "ı",
        "σ",
        "x@y.z",
        "/a/b",
        "&amp;",
        "<i>",
        "</i>",
        "[a]",
        ">>",
    ),
    *" " * 30,
    *"\n\n\r\t.,?!;:-—'’\"()[]<>{}/&%…。İǅ\u0301\u2029",
]


def arbitrary_text(rng):
    def bit():
        if rng.random() < 0.1:
            return chr(rng.randrange(rng.choice([0x250, 0x3000, 0x1FFFF])))
        return rng.choice(_BITS) * (1 if rng.random() < 0.99 else 200)

    return "".join(bit() + " " * (rng.random() < 0.4) for _ in range(rng.randrange(60)))


def partly_punctuated(rng):
    """Finished sentences, with runs among them that have lost their case, their marks or both."""
    words = " ".join(toy.articles(1, rng.random(), rng.randrange(1, 30))).split()
    for _ in range(rng.randrange(4)):
        start = rng.randrange(len(words))
        run = slice(start, start + rng.randrange(80))
        if rng.random() < 0.8:
            words[run] = map(rng.choice([str.lower, str.lower, str.upper]), words[run])
        if rng.random() < 0.8:
            words[run] = [word.rstrip(",.?") for word in words[run]]
    return " ".join(words)
