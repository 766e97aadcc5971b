"""Ordinary text as a tagger's training targets, with the sources' differing habits evened out."""

import random
import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest

import numpy as np
import regex

from casepunct.languages import Language
from casepunct.models import CAPITAL, LOWER
from casepunct.tagger.heads import COMMA, FINER_MARKS, HEADS, NONE, QUESTION, STOP
from casepunct.tagger.lexicon import Lexicon, case_class
from casepunct.tagger.training.speaking import as_spoken
from casepunct.text.habits import is_headline
from casepunct.text.positions import Token
from casepunct.text.scanner import scan

UNKNOWN = -1  # The text does not tell this target.
OPENING_CAPITAL = -2  # The case is `LOWER` or `CAPITAL`, but the sentence's start hides which.
WORD_LABELS = slice(1, 3)  # These columns are about the word itself, and the rest about its mark.
FINER_LABELS = slice(3, None)
_NO_FINER_MARK = (UNKNOWN,) * (len(HEADS) - FINER_LABELS.start)
_ASIDE = regex.compile(r" ?[(（][^()（）]{0,200}[)）]")
_SPOKEN_SHARE = 0.35


@dataclass(frozen=True)
class Targets:
    """One stream of words. `labels` has a row for each word, and a column for each head."""

    words: list[str]
    labels: np.ndarray
    language: Language

    def __getitem__(self, part: slice) -> "Targets":
        return Targets(self.words[part], self.labels[part], self.language)

    def sentence_ends(self) -> np.ndarray:
        """The place after each sentence's last word."""
        return np.flatnonzero(np.isin(self.labels[:, 0], (STOP, QUESTION))) + 1


def read_targets(
    texts: Iterable[str], lexicon: Lexicon, most_words: float, spoken: random.Random | None = None
) -> Targets:
    """With `spoken`, some paragraphs get their numbers in words and no hyphens, as from speech."""
    words, labels, language = list[str](), array("b"), lexicon.learned_language
    case_of = cache(partial(case_class, language=language))
    for paragraph in (line for text in texts for line in text.split("\n")):
        paragraph = _ASIDE.sub("", paragraph)  # Nobody says a bracket.
        if spoken and spoken.random() < _SPOKEN_SHARE:
            paragraph = as_spoken(paragraph, language)
        tokens = scan(paragraph)
        cases = [case_of(token.text) for token in tokens]
        if tokens and not _is_heading(tokens, cases):
            words += map(sys.intern, language.bare_words([token.text for token in tokens]))
            labels.extend(_labels(tokens, cases, lexicon))
        if len(words) >= most_words:
            break
    return Targets(words, np.array(labels, np.int8).reshape(-1, len(HEADS)), language)


def _is_heading(tokens: list[Token], cases: list[int]) -> bool:
    if tokens[-1].gap.takes_mark:
        return len(tokens) < 12
    return len(tokens) > 5 and is_headline([case != LOWER for case in cases])


def _labels(tokens: list[Token], cases: list[int], lexicon: Lexicon) -> Iterator[int]:
    opens, language = True, lexicon.language
    for token, following, case in zip_longest(tokens, tokens[1:], cases):
        marks, mark, own_stop, finer = "", NONE, 0, _NO_FINER_MARK
        if opens and case in (LOWER, CAPITAL):
            case = OPENING_CAPITAL
        if token.gap.marks or token.gap.dashed or not following:
            marks = language.plain(token.gap.marks).replace("…", "...")
            mark, own_stop = _mark(token, marks, following, lexicon)
            finer = _finer(marks, mark, following)
        if not own_stop and case != LOWER and language.lower(token.text) in language.always_stopped:
            own_stop = UNKNOWN if token.text.isupper() else 1  # British sources write `Mr Smith`.
        opens = mark in (STOP, QUESTION) or marks.endswith(":")
        yield from (mark, UNKNOWN if token.fixed else case, own_stop, *finer)


def _finer(marks: str, mark: int, following: Token | None) -> tuple[int, ...]:
    """Whether the plain mark is each finer one, and whether a capital follows a colon."""
    kinds = (
        int(finer in marks) if mark == plain else UNKNOWN for finer, plain in FINER_MARKS.items()
    )
    return *kinds, int(following.text[0].isupper()) if following and ":" in marks else UNKNOWN


def _mark(token: Token, marks: str, following: Token | None, lexicon: Lexicon) -> tuple[int, int]:
    """The plain mark: colons and dashes count as commas, and `!` and `;` as stops."""
    language = lexicon.learned_language
    own_stop = marks[:1] == "." and marks[1:2] != "." and language.is_abbreviation(token.text)
    if "?" in marks:
        return QUESTION, own_stop
    if not following:
        return STOP if marks[-1:] in (".", "!") else UNKNOWN, own_stop
    capital = following.text[0].isupper()
    starts_anew = capital and not lexicon.usually_has_capital(language.bare(following.text))
    if own_stop and marks == ".":
        is_title = language.bare(token.text) in language.titles or (
            len(token.text) == 1 and token.text.isalpha()
        )
        return STOP if starts_anew and not is_title else NONE, 1
    if ".." in marks or not marks:
        if token.gap.dashed and token.gap.joined and following.text[0].isdigit():
            return NONE, 0  # This is a range, such as 1990–95.
        return STOP if starts_anew else COMMA if marks or language.dashes_are_commas else UNKNOWN, 0
    if marks[-1] in ",:、":
        return COMMA, own_stop
    return UNKNOWN if marks[-1] != ";" and following.text.islower() else STOP, own_stop
