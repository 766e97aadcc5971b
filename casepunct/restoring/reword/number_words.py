"""Finds whole numbers and ordinals among spoken words, with the library text2num."""

from typing import NamedTuple

from casepunct.errors import CasepunctError
from casepunct.restoring.reword.said import Said

_HIDDEN = "?"  # This stands in for a word that text2num would misread.


class Number(NamedTuple):
    """The places of some words, and the digits that they say."""

    start: int
    stop: int
    digits: str
    is_ordinal: bool = False

    @property
    def value(self) -> int:
        """What the digits count, without an ordinal's ending."""
        return int("".join(filter(str.isdecimal, self.digits)))


class _Word(NamedTuple):
    """A word in the form that text2num asks for."""

    word: str
    is_apart: bool

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: object) -> bool:
        return self.is_apart

    def not_a_number_part(self) -> bool:
        return False


def whole_numbers(said: Said) -> list[Number]:
    """Each number on its own: `one one eight point five` has four.

    A last `million` is left out, since `3 million` reads better than its digits would.
    """
    scales = said.language.numbers.large_scales
    shown = [_shown(said, at) for at in range(len(said.words))]
    found = {one.stop: one for one in _found(said, [_HIDDEN if w in scales else w for w in shown])}
    for long in _found(said, shown) if scales.intersection(shown) else ():
        parts = [found[stop] for stop in range(long.start + 1, long.stop + 1) if stop in found]
        # `five million two years ago` holds two numbers, and `five million two hundred` one.
        if len(parts) > 1 and (parts[-1].value >= 100 or parts[-1].stop < long.stop):
            for part in parts:
                del found[part.stop]
            found[long.stop] = long
    return sorted(found.values())


def _found(said: Said, shown: list[str]) -> list[Number]:
    try:
        from text_to_num import find_numbers
    except ImportError:
        raise CasepunctError(
            "--numbers needs text2num, which has no ready build for this machine; "
            "install Rust and then `pip install text2num`, or leave --numbers out"
        ) from None
    words = [_Word(word, _is_apart(said, shown, at)) for at, word in enumerate(shown)]
    try:
        found = find_numbers(words, said.language.code, threshold=0)
    except ValueError:
        raise CasepunctError(
            f"no number words are known for {said.language.code!r}; leave --numbers out"
        ) from None
    return [_repeated(said, Number(one.start, one.end, one.text, one.is_ordinal)) for one in found]


def _is_apart(said: Said, shown: list[str], at: int) -> bool:
    """Whether a word must begin a new number, though text2num would add it to the last."""
    numbers, before = said.language.numbers, shown[max(0, at - 2) : at]
    if not said.runs_on(at - 1) or before[-1] in numbers.units[:1]:
        return True  # `oh five` is two digits.
    if shown[at] not in numbers.units or numbers.scales.isdisjoint(before):
        return False
    after = said.word(at + 1)
    is_range = after in numbers.scales and after in before  # `one hundred and two hundred`
    return is_range or (before[-1] in numbers.scales and after in numbers.units)  # `800 555`


def _repeated(said: Said, number: Number) -> Number:
    """`double five` is two digits, as long as others stand beside it."""
    numbers, start = said.language.numbers, number.start - 1
    times = numbers.repeaters.get(said.word(start), 0)
    beside = {said.word(start - 1), said.word(number.stop)}
    if times and len(number.digits) == 1 and beside & {*numbers.units, numbers.loose_zero}:
        return Number(start, number.stop, number.digits * times)
    return number


def _shown(said: Said, at: int) -> str:
    """A word as text2num is to see it."""
    numbers, word = said.language.numbers, said.words[at]
    if word == numbers.loose_zero:
        return numbers.units[0] if _is_zero(said, at) else word
    if word == numbers.loose_one and said.runs_on(at) and said.words[at + 1] in numbers.scales:
        return numbers.units[1]
    is_hidden = word in numbers.not_numbers or word in numbers.measures or word in numbers.decimal
    # The `cent` of French `pour cent` is no hundred.
    return _HIDDEN if is_hidden or f"{said.word(at - 1)} {word}" in numbers.percent else word


def _is_zero(said: Said, at: int) -> bool:
    """Whether an `oh` stands among digits, where it is no exclamation."""
    numbers = said.language.numbers

    def is_digit(place: int) -> bool:
        return said.word(place) in numbers.words or said.word(place) in numbers.repeaters

    before, after = (said.runs_on(at - 1) and is_digit(at - 1)), said.runs_on(at)
    if not before:
        return after and is_digit(at + 1) and is_digit(at + 2) and is_digit(at + 3)
    return (after and is_digit(at + 1)) or is_digit(at - 2)
