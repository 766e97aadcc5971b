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
from casepunct.models import CAPITAL, COMMA, LOWER, NONE, QUESTION, STOP
from casepunct.tagger.lexicon import Lexicon, case_class
from casepunct.tagger.training.speaking import as_spoken
from casepunct.text.habits import is_headline
from casepunct.text.positions import Token
from casepunct.text.scanner import scan

UNKNOWN = -1  # The text does not tell this target.
OPENING_CAPITAL = -2  # The case is `LOWER` or `CAPITAL`, but the sentence's start hides which.
_ASIDE = regex.compile(r" ?\([^()]{0,200}\)")
_SPOKEN_SHARE = 0.35


@dataclass(frozen=True)
class Targets:
    """One stream of words. `labels` is (words, 3), for the mark, the case and the abbreviation."""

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
    return Targets(words, np.array(labels, np.int8).reshape(-1, 3), language)


def _is_heading(tokens: list[Token], cases: list[int]) -> bool:
    if tokens[-1].gap.takes_mark:
        return len(tokens) < 12
    return len(tokens) > 5 and is_headline([case != LOWER for case in cases])


def _labels(tokens: list[Token], cases: list[int], lexicon: Lexicon) -> Iterator[int]:
    opens, language = True, lexicon.language
    for token, following, case in zip_longest(tokens, tokens[1:], cases):
        mark, own_stop = NONE, 0
        if opens and case in (LOWER, CAPITAL):
            case = OPENING_CAPITAL
        if token.gap.marks or token.gap.dashed or not following:
            mark, own_stop = _mark(token, following, lexicon)
        if not own_stop and case != LOWER and language.lower(token.text) in language.always_stopped:
            own_stop = UNKNOWN if token.text.isupper() else 1  # British sources write `Mr Smith`.
        opens = mark in (STOP, QUESTION) or token.gap.marks[-1:] == ":"
        yield from (mark, UNKNOWN if token.fixed else case, own_stop)


def _mark(token: Token, following: Token | None, lexicon: Lexicon) -> tuple[int, int]:
    """Colons and dashes count as commas, and `!` and `;` as stops."""
    language = lexicon.learned_language
    marks = language.plain(token.gap.marks).replace("…", "...")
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
    if marks[-1] in ",:":
        return COMMA, own_stop
    return UNKNOWN if marks[-1] != ";" and following.text.islower() else STOP, own_stop
