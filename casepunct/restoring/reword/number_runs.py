"""Reads numbers that are said one after another: a time, a year, a run of digits or a range."""

from collections.abc import Sequence
from itertools import pairwise

from casepunct.restoring.reword.number_words import Number
from casepunct.restoring.reword.said import Said

_FEWEST_DIGITS = 3
_FEWEST_IN_TELEPHONE = 7
_CENTURIES, _USUAL_CENTURIES = range(13, 21), range(18, 21)
_LIKELY = 0.5


def as_digit_run(said: Said, run: Sequence[Number]) -> Number | None:
    """`five five five oh one four two`, `zéro six douze trente`, and `flight four sixty two`."""
    if len(run) < 2 or run[-1].is_ordinal:
        return None
    digits, values = "".join(one.digits for one in run), [one.value for one in run]
    singles = sum(len(one.digits) == 1 or one.digits[0] == "0" for one in run)
    is_counting = {after - before for before, after in pairwise(values)} in ({1}, {-1})
    is_stutter = len(set(values)) == 1 and len(run) <= _FEWEST_DIGITS
    labels = said.language.numbers.before_labels
    if said.word(run[0].start - 1) in labels or (
        len(run) > 2 and said.word(run[0].start - 2) in labels
    ):
        is_run = len(run) > 2 or not (is_rough_range(run) or is_stutter)
    elif digits[0] == "0" and len(digits) >= _FEWEST_IN_TELEPHONE:
        is_run = True
    else:
        is_run = singles >= _FEWEST_DIGITS and not is_counting and not is_stutter
    return Number(run[0].start, run[-1].stop, digits) if is_run else None


def as_year(said: Said, run: Sequence[Number]) -> Number | None:
    """The year with which a run begins, as English says it: `nineteen ninety`, `twenty oh five`."""
    numbers, century = said.language.numbers, run[0]
    rest = two_digits(run[1:])
    if not numbers.years_in_pairs or not rest or century.is_ordinal:
        return None
    if century.value not in _CENTURIES or said.phrase_at(rest.stop, numbers.signs):
        return None
    before, months = said.word(century.start - 1), said.language.months
    is_dated = not months.isdisjoint(said.word(century.start - back) for back in (1, 2, 3))
    is_expected = before in numbers.before_years or is_dated
    if is_rough_range([century, rest]):
        # `by twenty thirty` and `our twenty thirty plan`, but not `in twenty thirty shops`.
        is_named = before in said.language.articles and not _is_measured(said, rest.stop)
        is_year = is_named or (is_expected and counts_nothing(said, rest.stop))
    else:
        is_year = is_expected or (
            century.value in _USUAL_CENTURIES and not _is_measured(said, rest.stop)
        )
    return Number(century.start, rest.stop, century.digits + rest.digits) if is_year else None


def time_of_day(said: Said, hour: Number, minutes: Number) -> str:
    """An hour and its minutes as a clock shows them, or nothing if they may be anything else."""
    numbers = said.language.numbers
    between = " ".join(said.words[hour.stop : minutes.start])
    if between not in numbers.clock or hour.is_ordinal or hour.value > 24 or minutes.value > 59:
        return ""
    if between in numbers.after_times and said.word(minutes.stop) == between:
        return ""  # `une heure, une heure et demie`
    is_named = between in numbers.after_times or said.phrase_at(minutes.stop, numbers.after_times)
    before = said.word(hour.start - 1)
    is_expected = before in numbers.before_times or (
        minutes.value == 30 and before in numbers.before_years | said.language.articles
    )
    is_price = said.word(minutes.stop) in said.language.articles - {"the"}
    if numbers.years_in_pairs and hour.value > 12:
        return ""
    if (is_named or (is_expected and not is_price)) and not _is_measured(said, minutes.stop):
        return numbers.clock[between].format(hour.digits, minutes.digits)
    return ""


def two_digits(run: Sequence[Number]) -> Number | None:
    """The minutes, or the end of a year, with which a run begins: `thirty` or `oh five`."""
    for count in (1, 2):
        own = run[:count]
        digits = "".join(one.digits for one in own)
        if len(digits) == 2 and digits.isdecimal() and (count == 1 or digits[0] == "0"):
            return None if own[-1].is_ordinal else Number(own[0].start, own[-1].stop, digits)
    return None


def is_rough_range(run: Sequence[Number]) -> bool:
    """Whether each number is a natural next step from the last: `three four`, `ten twenty`."""
    return len(run) > 1 and all(
        0 < low.value < high.value <= 2 * low.value
        and not high.is_ordinal
        and (low.value % 5 == high.value % 5 == 0 or high.value - 1 == low.value < 20)
        for low, high in pairwise(run)
    )


def _is_measured(said: Said, at: int) -> bool:
    numbers = said.language.numbers
    is_unit = said.word(at) in numbers.measures or said.word(at) in numbers.large_scales
    return said.runs_on(at - 1) and (is_unit or bool(said.phrase_at(at, numbers.signs)))


def counts_nothing(said: Said, at: int) -> bool:
    """Whether the word after a number is plainly not the thing that it counts."""
    if not said.word(at) or said.words[at] in said.language.common_words:
        return True
    return said.chance(at - 1).mark > _LIKELY
