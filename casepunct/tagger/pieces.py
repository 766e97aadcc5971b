"""Words as the word pieces that a network reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from struct import Struct

import numpy as np
from tokenizers import Tokenizer, models

from casepunct.text.guesses import Reading

START, END, CUT, UNKNOWN = "[CLS]", "[SEP]", "[MASK]", "[UNK]"
_KEPT_AT_EACH_END = 3  # pieces of a long word
_PAIR = Struct("=2q")  # joining bytes is the fastest way to an array


class Pieces:
    """A text's true start and end have their own tokens, and a window's cut edge has another."""

    def __init__(self, description: str) -> None:
        self.description = description
        self._tokenizer = Tokenizer.from_str(description)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._lists_words = isinstance(self._tokenizer.model, models.WordPiece)
        tokens = (self._tokenizer.token_to_id(name) or 0 for name in (START, END, CUT, UNKNOWN))
        self._start, self._end, self._cut, self._unknown = tokens
        self.of = lru_cache(maxsize=1 << 17)(self._split)
        self._first_and_last = lru_cache(maxsize=1 << 17)(self._ends)

    def __len__(self) -> int:
        return self._tokenizer.get_vocab_size()

    def encode(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        """The pieces, and (words, 3): each word's first piece, its last, and the one after."""
        split, (before, after) = list(map(self.of, reading.words)), self._edges(reading)
        ids = np.fromiter(chain([before], *split, [after]), np.int64)
        lengths = np.fromiter(map(len, split), np.int64)
        last = lengths.cumsum()
        return ids, np.stack([last - lengths + 1, last, last + 1], axis=1)

    def encode_by_word(self, readings: Sequence[Reading]) -> np.ndarray:
        """(readings, words + 2, 2), for readings of one length: first and last pieces."""
        pairs: list[bytes] = []
        for reading in readings:
            before, after = (_PAIR.pack(edge, edge) for edge in self._edges(reading))
            pairs += before, *map(self._first_and_last, reading.words), after
        return np.frombuffer(b"".join(pairs), np.int64).reshape(len(readings), -1, 2)

    def _edges(self, reading: Reading) -> tuple[int, int]:
        return (
            self._start if reading.opens else self._cut,
            self._end if reading.closes else self._cut,
        )

    def _ends(self, word: str) -> bytes:
        ids = self._split(word)
        return _PAIR.pack(ids[0], ids[-1])

    def _split(self, word: str) -> Sequence[int]:
        # Two shortcuts, thirty and four times as fast as encoding the word.
        simple = self._lists_words and word.isascii()
        if simple and (whole := self._tokenizer.token_to_id(word)):
            return [whole]
        if simple and word.isalnum() and word.islower():
            ids = [piece.id for piece in self._tokenizer.model.tokenize(word)]
        else:
            text = word.encode(errors="replace").decode()  # a lone surrogate is no text to Rust
            ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]
        keep = _KEPT_AT_EACH_END
        return ids if len(ids) <= 2 * keep else ids[:keep] + ids[-keep:]
