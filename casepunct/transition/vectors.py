"""Fixed word vectors: read from a word2vec text file, or trained on tokens."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from casepunct.errors import CasepunctError, require_extra
from casepunct.storage.files import read_text
from casepunct.text import lower

MOST_WORDS = 200_000  # There is a limit because a saved model carries its vectors.
_DIMENSIONS = 100
_TOKENS_TO_TRAIN_ON = 6_000_000  # A smaller corpus is read several times.


@dataclass(frozen=True)
class Vectors:
    """Lower-case words, and a row of `matrix` for each."""

    words: list[str]
    matrix: np.ndarray

    @classmethod
    def scaled(cls, words: Sequence[str], matrix: np.ndarray) -> "Vectors":
        """Centred rows of one length, so that any source suits the same learning rate."""
        centred = matrix[:MOST_WORDS] - matrix[:MOST_WORDS].mean(axis=0)
        size = np.sqrt((centred**2).mean(axis=1, keepdims=True)) + 1e-8
        return cls(list(words[:MOST_WORDS]), (centred / size / 2).astype(np.float16))


def read_vectors(path: Path) -> Vectors:
    """Of words that differ only in case the first is kept: such files list frequent ones first."""
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    if lines and len(lines[0][1].split()) == 2 and "".join(lines[0][1].split()).isdigit():
        del lines[0]
    rows: dict[str, np.ndarray] = {}
    width = 0
    for number, line in lines[:MOST_WORDS]:
        word, *fields = filter(None, line.replace("\t", " ").split(" "))
        try:
            row = np.array(fields, np.float32)
            width = width or len(row)
            if not width or len(row) != width or not np.isfinite(row).all():
                raise ValueError
        except ValueError:
            raise CasepunctError(
                f"{path}, line {number}: not a word and its vector; pass word2vec's text format"
            ) from None
        rows.setdefault(lower(word), row)
    if not rows:
        raise CasepunctError(f"{path}: holds no vectors; pass word2vec's text format")
    return Vectors.scaled(list(rows), np.stack(list(rows.values())))


def train_vectors(sentences: Sequence[Sequence[str]]) -> Vectors:
    """Skip-gram over lower-case tokens. A narrow window favours syntax, as skip-n-gram does."""
    if sys.version_info >= (3, 14) and not find_spec("gensim"):
        raise CasepunctError("gensim needs Python 3.13 or older; or give --vectors FILE")
    require_extra("gensim", "lstm")
    from gensim.models import Word2Vec

    tokens = sum(map(len, sentences))
    learned = Word2Vec(
        sentences,
        vector_size=_DIMENSIONS,
        sg=1,
        window=2,
        min_count=min(5, 1 + tokens // 200_000),
        epochs=min(20, max(1, round(_TOKENS_TO_TRAIN_ON / tokens))),
        workers=1,  # More would make the result vary.
    ).wv
    return Vectors.scaled(learned.index_to_key, learned.vectors)
