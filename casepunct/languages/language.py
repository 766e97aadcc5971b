"""How a language writes its capitals, marks and abbreviations."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

import msgspec
import regex

from casepunct.languages.speech import Hesitations, Numbers, Words
from casepunct.text import case
from casepunct.text.labels import CLOSING_MARKS

_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
_FIRST_LETTERS = re.compile(r"[^\W_]*")
_OTHER_SCRIPTS = dict(zip("。｡．।۔։።？؟\u037e！，、､،：；؛⋯", ".......???!,,,,:;;…", strict=True))


class Subtitles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a language's subtitles are laid out. The reading speed is in characters a second."""

    line_width: Annotated[int, msgspec.Meta(gt=0)] = 42
    reading_speed: Annotated[float, msgspec.Meta(gt=0)] = 20
    lean_on_next: Words = frozenset()
    lean_on_previous: Words = frozenset()


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The content of a language's file. `docs/languages.md` explains each key."""

    code: str
    names: tuple[str, ...] = ()
    other_codes: tuple[str, ...] = ()
    varieties: tuple[str, ...] = ()

    marks: dict[str, str] = {}
    scripts: tuple[str, ...] = ()
    opening_marks: dict[str, str] = {}
    question_words: Words = frozenset()
    marks_inside_quotes: str = ""
    marks_outside_quotes: str = ""

    capitals: dict[str, str] = {}
    final_letters: dict[str, str] = {}
    digraphs: tuple[str, ...] = ()
    capital_nouns: bool = False
    name_prefixes: dict[str, int] = {}

    titles: Words = frozenset()
    always_stopped: Words = frozenset()
    abbreviations: Words = frozenset()
    word_endings: tuple[str, ...] = ()
    ordinal_digits: int = 0
    one_letter_words: Words = frozenset()
    clitics: tuple[str, ...] = ()
    opening_clitics: Words = frozenset()
    fused_words: dict[str, tuple[str, ...]] = {}
    elisions: Words = frozenset()
    apostrophe_suffixes: bool = False
    subtitles: Subtitles = Subtitles()

    sounds: Words = frozenset()
    common_words: Words = frozenset()
    numbers: Numbers = Numbers()
    clean: Hesitations = Hesitations()
    dictation: dict[str, str] = {}
    dictated_openers: dict[str, str] = {}
    everyday_words: Words = frozenset()
    articles: Words = frozenset()
    ordinary_phrases: Words = frozenset()

    months: Words = frozenset()
    weekdays: Words = frozenset()
    dashes_are_commas: bool = False
    fillers: tuple[str, ...] = ()
    spoken_signs: dict[str, str] = {}
    ordinal_endings: tuple[str, ...] = ()
    run_on_openings: str = ""
    conditions: Words = frozenset()

    @cached_property
    def continuations(self) -> Words:
        """The words that may belong to the word before them: clitics and parts of numbers."""
        return self.numbers.words.union(clitic.lstrip("'") for clitic in self.clitics)

    @cached_property
    def spoken_words(self) -> Words:
        """The words of which spoken marks and numbers are made."""
        phrases = [*self.dictation, *self.dictated_openers, *self.numbers.signs]
        return self.numbers.words.union(*map(str.split, phrases))

    @cached_property
    def romanised(self) -> "Language":
        """The language as it is written in Latin letters, with the plain marks."""
        return msgspec.structs.replace(self, marks={})

    def is_romanised(self, words: Sequence[str]) -> bool:
        """Whether some words have letters, and none of them is in the language's own scripts."""
        if not self.scripts:
            return False
        text, own = "".join(words), "".join(rf"\p{{{script}}}" for script in self.scripts)
        return any(map(str.isalpha, text)) and not regex.search(f"[{own}]", text)

    def lower(self, word: str) -> str:
        """The word in lower case. A letter that could not be raised again stays as it is."""
        for small, capital in self.capitals.items():
            word = word.replace(capital, small)
        lowered = case.lower(word)
        if self.final_letters and len(word) > 1 and lowered[-1] != word[-1]:
            return lowered[:-1] + self.final_letters.get(lowered[-1], lowered[-1])
        return lowered

    def upper(self, word: str) -> str:
        """The word in capitals."""
        for small, capital in self.capitals.items():
            word = word.replace(small, capital)
        for usual, final in self.final_letters.items():
            word = word.replace(final, usual)
        return case.upper(word)

    def title(self, word: str) -> str:
        """The word with a first capital, which in Dutch `IJssel` is two letters long."""
        length = 2 if word.startswith(self.digraphs) else 1
        return self.upper(word[:length]) + word[length:]

    def opening_a_sentence(self, word: str) -> str:
        """The word as a sentence's first. `iPhone` already suits that place, unlike `l'Europe`."""
        first = _FIRST_LETTERS.match(word)[0]  # type: ignore[index]
        return self.title(word) if first and first == self.lower(first) else word

    def bare(self, word: str) -> str:
        """The word as models read it."""
        return self.lower(case.decoded(word))

    def bare_words(self, words: list[str]) -> list[str]:
        """Each word as models read it. In a transcript, all of them usually are so already."""
        text = " ".join(words)
        is_bare = ";" not in text and "’" not in text and text.lower() == text
        if is_bare:
            return words
        return [word if word.islower() and word.isalpha() else self.bare(word) for word in words]

    def affixes(self, word: str) -> tuple[str, str, str]:
        """A word's elided article, stem and ending. Only the stem has a case to predict."""
        if "'" not in word:
            return "", word, ""
        first, _, rest = word.partition("'")
        if self.apostrophe_suffixes:
            return "", first, f"'{rest}"
        if self.lower(first) in self.elisions:
            return f"{first}'", rest, ""
        stem, _, last = word.rpartition("'")
        return ("", stem, f"'{last}") if f"'{last}" in self.clitics else ("", word, "")

    def split_clitic(self, word: str) -> tuple[str, ...]:
        """A word as a treebank splits it: `don't` gives `do` and `n't`."""
        word = case.straighten(word)
        lowered = case.lower(word)
        if "'" not in word and lowered not in self.fused_words:
            return (word,)
        ending = next(filter(lowered[1:].endswith, self.clitics), "")
        ending = ending or self.fused_words.get(lowered, [""])[-1]
        return (word[: -len(ending)], word[-len(ending) :]) if ending else (word,)

    def is_abbreviation(self, word: str) -> bool:
        """Whether a stop after `word` may be its own, as an initial's or German `3.` is."""
        lowered = self.lower(word)
        if lowered in self.abbreviations or lowered in self.titles:
            return True
        if word.isdigit():
            return len(word) <= self.ordinal_digits
        if self.ordinal_digits and len(word) > 1 and _ROMAN.fullmatch(word):
            return True
        if len(word) == 1:
            return word.isupper() and word not in self.one_letter_words
        return "." in word and bool(_DOTTED.fullmatch(word))

    def is_whole(self, word: str) -> bool:
        """Whether a bare word is plainly no abbreviation, not even one that the file lacks."""
        return word in self.common_words or word[2:].endswith(self.word_endings)

    def written(self, marks: str) -> str:
        """A model's marks as this language writes them, with any space that they need."""
        marks = marks if "、" in self.marks else marks.replace("、", ",")
        return "".join(map(self.marks.get, marks, marks))

    def plain(self, marks: str) -> str:
        """The reverse of `written`: Greek `;` and Arabic `؟` are both read as `?`."""
        if not self.marks and marks.isascii():
            return marks
        own = {form.strip(): mark for mark, form in self.marks.items()}
        return "".join(own.get(mark) or _OTHER_SCRIPTS.get(mark, mark) for mark in marks)

    def scored(self, marks: str) -> str:
        """The `plain` marks as labels hold them, in which the Chinese `、` is a comma."""
        return self.plain(marks).replace("、", ",")

    def ends_sentence(self, word: str, marks: str) -> bool:
        """Whether a word's plain marks surely end a sentence, which an ellipsis does not."""
        if marks[-1:] not in CLOSING_MARKS or marks.endswith(".."):
            return False
        return marks != "." or not self.is_abbreviation(word)
