"""Words as the subwords that a network reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby
from struct import Struct

import numpy as np
from tokenizers import Tokenizer, models

from casepunct.errors import CasepunctError
from casepunct.models import Passage
from casepunct.text.tokens import has_unspaced, is_unspaced

# The tokens for a text's start, its end, a window's cut edge and an unknown word. BERT's
# tokenisers use the first name of each pair, and RoBERTa's the second.
SPECIAL_TOKENS = {"[CLS]": "<s>", "[SEP]": "</s>", "[MASK]": "<mask>", "[UNK]": "<unk>"}
_KEPT_AT_EACH_END = 3  # A very long word keeps only this many subwords at each end.
_REMEMBERED_WORDS = 1 << 16
_PAIR = Struct("=2q")  # Joining bytes is the fastest way to an array.


class Subwords:
    """A Hugging Face tokeniser, applied to one word at a time. `description` is its JSON."""

    def __init__(self, description: str) -> None:
        self._tokenizer = Tokenizer.from_str(description)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._lists_words = isinstance(self._tokenizer.model, models.WordPiece)
        self._start, self._end, self._cut, self._unknown = map(
            self._special, SPECIAL_TOKENS.items()
        )
        self.of = lru_cache(_REMEMBERED_WORDS)(self._split)
        self._first_and_last = lru_cache(_REMEMBERED_WORDS)(self._ends)

    def __len__(self) -> int:
        return self._tokenizer.get_vocab_size()

    @property
    def description(self) -> str:
        """The tokeniser as JSON."""
        return self._tokenizer.to_str()

    def encode(self, passage: Passage) -> tuple[np.ndarray, np.ndarray]:
        """The subwords, and for each word the places of its first, its last and the one after."""
        if has_unspaced("".join(passage.words)):
            return self._encode_characters(passage)
        split, (before, after) = list(map(self.of, passage.words)), self._edges(passage)
        ids = np.fromiter(chain([before], *split, [after]), np.int64)
        lengths = np.fromiter(map(len, split), np.int64)
        last = lengths.cumsum()
        return ids, np.stack([last - lengths + 1, last, last + 1], axis=1)

    def encode_by_word(self, passages: Sequence[Passage]) -> np.ndarray:
        """The first and last subwords of passages of one length, as (passages, words + 2, 2)."""
        pairs: list[bytes] = []
        for passage in passages:
            before, after = (_PAIR.pack(edge, edge) for edge in self._edges(passage))
            pairs += before, *map(self._first_and_last, passage.words), after
        return np.frombuffer(b"".join(pairs), np.int64).reshape(len(passages), -1, 2)

    def _encode_characters(self, passage: Passage) -> tuple[np.ndarray, np.ndarray]:
        """An encoder learned Chinese and Japanese in subwords of several characters.

        So it is given each run of characters whole. A character that does not end its subword has
        the passage's edge for the place after it, which tells it from one that does.
        """
        before, after = self._edges(passage)
        ids, ends = [before], list[tuple[int, int]]()
        for unspaced, group in groupby(passage.words, is_unspaced):
            runs = (
                [self._split_run(list(group))]
                if unspaced
                else [(found, [(0, len(found) - 1)]) for found in map(self.of, group)]
            )
            for found, spans in runs:
                ends += [(len(ids) + first, len(ids) + last) for first, last in spans]
                ids += found
        first, last = np.array(ends, np.int64).T
        following = np.where(np.append(first[1:] > last[:-1], True), last + 1, 0)
        return np.array([*ids, after], np.int64), np.stack([first, last, following], axis=1)

    def _split_run(self, characters: list[str]) -> tuple[Sequence[int], list[tuple[int, int]]]:
        """The subwords of a run of characters, and the first and the last of each character's."""
        encoding = self._tokenizer.encode(" " + "".join(characters), add_special_tokens=False)
        if not encoding.ids:
            return [self._unknown], [(0, 0)] * len(characters)
        starts, stops = np.array(encoding.offsets).T
        bounds = np.cumsum([1, *map(len, characters)])
        last = (starts.searchsorted(bounds[1:]) - 1).clip(min=0)
        first = np.minimum(stops.searchsorted(bounds[:-1], "right"), last)
        return encoding.ids, list(zip(first.tolist(), last.tolist(), strict=True))

    def _special(self, names: tuple[str, str]) -> int:
        for name in names:
            if (number := self._tokenizer.token_to_id(name)) is not None:
                return number
        raise CasepunctError(f"the tokeniser has no {' or '.join(names)}; choose another encoder")

    def _edges(self, passage: Passage) -> tuple[int, int]:
        return (
            self._start if passage.opens else self._cut,
            self._end if passage.closes else self._cut,
        )

    def _ends(self, word: str) -> bytes:
        ids = self._split(word)
        return _PAIR.pack(ids[0], ids[-1])

    def _split(self, word: str) -> Sequence[int]:
        # These two shortcuts are thirty and four times as fast as encoding the word.
        simple = self._lists_words and word.isascii()
        if simple and (whole := self._tokenizer.token_to_id(word)):
            return [whole]
        if simple and word.isalnum() and word.islower():
            ids = [subword.id for subword in self._tokenizer.model.tokenize(word)]
        else:
            # RoBERTa knows a word's start by its space. A lone surrogate is no text to Rust.
            text = f" {word}".encode(errors="replace").decode()
            ids = self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]
        keep = _KEPT_AT_EACH_END
        return ids if len(ids) <= 2 * keep else ids[:keep] + ids[-keep:]
