"""Words as the word pieces that a network reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from tokenizers import Tokenizer

START, END, CUT, UNKNOWN = "[CLS]", "[SEP]", "[MASK]", "[UNK]"
_KEPT_AT_EACH_END = 3  # pieces of a long word


class Pieces:
    """A text's true start and end have their own tokens, and a window's cut edge has another."""

    def __init__(self, description: str) -> None:
        self.description = description
        self._tokenizer = Tokenizer.from_str(description)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        tokens = (self._tokenizer.token_to_id(name) or 0 for name in (START, END, CUT, UNKNOWN))
        self._start, self._end, self._cut, self._unknown = tokens
        self.of = lru_cache(maxsize=1 << 17)(self._split)

    def __len__(self) -> int:
        return self._tokenizer.get_vocab_size()

    def encode(
        self, words: Sequence[str], opens: bool, closes: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """The pieces, and (words, 3): each word's first piece, its last, and the one after."""
        split = list(map(self.of, words))
        edges = [self._start if opens else self._cut], [self._end if closes else self._cut]
        ids = np.fromiter(chain(edges[0], *split, edges[1]), np.int64)
        lengths = np.fromiter(map(len, split), np.int64)
        last = lengths.cumsum()
        return ids, np.stack([last - lengths + 1, last, last + 1], axis=1)

    def _split(self, word: str) -> Sequence[int]:
        text = word.encode(errors="replace").decode()  # a lone surrogate is no text to Rust
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]
        keep = _KEPT_AT_EACH_END
        return ids if len(ids) <= 2 * keep else ids[:keep] + ids[-keep:]
