"""The case part of a label: `NOCHANGE`, `ALLCAPS`, or the capitals' positions (`CAP1-3`)."""

import re
from functools import cache, lru_cache

NOCHANGE = "NOCHANGE"
ALLCAPS = "ALLCAPS"
CAP1 = "CAP1"
CASE_NAME = re.compile(r"NOCHANGE|ALLCAPS|CAP[1-9]\d*(?:-[1-9]\d*)*")
_ENTITY = re.compile(r"&#?\w+;")


@cache
def _lower_letter(letter: str) -> str:
    lowered = letter.lower()
    return lowered if len(lowered) == 1 and lowered.upper() == letter else letter


@cache
def _upper_letter(letter: str) -> str:
    raised = letter.upper()
    return raised if len(raised) == 1 and raised.lower() == letter else letter


def lower(word: str) -> str:
    """Lower the letters that map to one character and back, so that the change can be undone."""
    return word.lower() if word.isascii() else "".join(map(_lower_letter, word))


def upper(word: str) -> str:
    """The counterpart of `lower`: `ß` stays as it is."""
    return word.upper() if word.isascii() else "".join(map(_upper_letter, word))


def case_of(word: str) -> str:
    """The case that turns `lower(word)` back into `word`. A single capital is never `ALLCAPS`."""
    bare = lower(word)
    if bare == word:
        return NOCHANGE
    capitals = [str(at + 1) for at, letter in enumerate(word) if letter != bare[at]]
    if len(capitals) > 1 and upper(bare) == word:
        return ALLCAPS
    return "CAP" + "-".join(capitals)


def apply_case(word: str, case: str) -> str:
    """Raise the letters that `case` names. Positions past the word's end are ignored."""
    if case == NOCHANGE:
        return word
    if case == ALLCAPS:
        return upper(word)
    capitals = {int(position) - 1 for position in case.removeprefix("CAP").split("-")}
    return "".join(upper(letter) if at in capitals else letter for at, letter in enumerate(word))


@lru_cache(maxsize=1 << 14)
def copy_case(form: str, word: str) -> str:
    """`word` with the capitals of `form`, which may differ from it in apostrophes and entities."""
    if form == word or lower(form) == lower(word):
        return form
    capitals = iter(
        [letter != lower(letter) for letter in _ENTITY.sub("", form) if letter.isalpha()]
    )

    def recased(match: re.Match[str]) -> str:
        return match[1] or (upper if match[0].isalpha() and next(capitals, False) else lower)(
            match[0]
        )

    return re.sub(f"({_ENTITY.pattern})|.", recased, word)
