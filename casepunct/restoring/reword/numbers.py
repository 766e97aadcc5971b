"""`--numbers`: writes spoken amounts, years, times and runs of digits as digits."""

from collections.abc import Iterator
from typing import NamedTuple

from casepunct.restoring.reword import number_runs
from casepunct.restoring.reword.number_words import Number, whole_numbers
from casepunct.restoring.reword.said import Said
from casepunct.text.deleting import deleted
from casepunct.text.edits import Edit

_SMALLEST_ALONE, _SMALLEST_ORDINAL = 3, 10  # Smaller ones stay words: `one of them`, `a third`.
_SMALLEST_GROUPED = 10_000
_YEARS = range(1900, 2100)
_LIKELY, _SURE = 0.5, 0.8


class _Written(NamedTuple):
    """Some words' places, and what is written for them. With no `text`, they stay as they are."""

    start: int
    stop: int
    text: str = ""


def in_digits(said: Said) -> Iterator[Edit]:
    """The edits that put each number's digits in place of its first word, and delete the rest."""
    merged = []
    for start, stop, text in _Reader(said).read():
        if text:
            first, *rest = [
                (one.start, one.start + len(one.text)) for one in said.tokens[start:stop]
            ]
            yield *first, text
            merged += rest
    yield from deleted(said.text, merged)


class _Reader:
    """Goes through a passage's whole numbers, and finds what each is a part of."""

    def __init__(self, said: Said) -> None:
        self.said, self.known = said, said.language.numbers
        self.starting_at = {number.start: number for number in whole_numbers(said)}

    def read(self) -> Iterator[_Written]:
        done = 0
        for number in self.starting_at.values():
            if number.start >= done:
                for written in self._readings(number):
                    yield written
                    done = written.stop

    def _readings(self, first: Number) -> list[_Written]:
        """What a number says, with any that are said in one breath with it."""
        said, run = self.said, self._run(first.start)
        if time := self._time(first):
            return [time]
        if joined := number_runs.as_digit_run(said, run):
            return [self._amount(joined, is_grouped=False)]
        if self._is_everyday(first) and len(run) > 1 and not run[1].is_ordinal:  # `un 20 %`
            return [_Written(first.start, first.stop)]
        if year := number_runs.as_year(said, run):
            return [_Written(year.start, year.stop, year.digits)]
        # Commas are passed over, so that one which restoring adds does not change the reading.
        row = self._run(first.start, ",")
        if len(row) == 1 or first.value in _YEARS:
            return [self._single(first)]
        if number_runs.is_rough_range(row) and first.value >= _SMALLEST_ALONE:
            lower = [
                _Written(
                    one.start,
                    one.stop,
                    self._grouped(one) + ("," if said.runs_on(one.stop - 1) else ""),
                )
                for one in row[:-1]
            ]
            return [*lower, self._amount(row[-1])]
        return [_Written(first.start, self._amount(row[-1]).stop)]

    def _run(self, start: int, across: str = "") -> list[Number]:
        """The numbers that follow one another from a word on. An ordinal is the last."""
        run: list[Number] = []
        while number := self.starting_at.get(start):
            run.append(number)
            start, last = number.stop, number.stop - 1
            goes_on = self.said.runs_on(last) or (across and self.said.marks(last) == across)
            if number.is_ordinal or not goes_on:
                break
        return run

    def _run_after(self, at: int) -> list[Number]:
        """The numbers that directly follow a word."""
        return self._run(at + 1) if self.said.runs_on(at) else []

    def _time(self, hour: Number) -> _Written | None:
        said = self.said
        run = self._run_after(hour.stop - 1)
        if not run and said.runs_on(hour.stop - 1):
            run = self._run_after(hour.stop)
        minutes = number_runs.two_digits(run)
        if not minutes and run and said.words[hour.stop] in self.known.after_times:
            minutes = run[0]._replace(digits=run[0].digits.zfill(2))  # `zehn Uhr fünf`
        if not minutes or minutes.stop != run[-1].stop or minutes.is_ordinal:
            return None
        text = number_runs.time_of_day(said, hour, minutes)
        return _Written(hour.start, minutes.stop, text) if text else None

    def _single(self, number: Number) -> _Written:
        """A number with no other beside it. It stays a word wherever it may be meant as one."""
        said, start, stop = self.said, number.start, number.stop
        if number.is_ordinal:
            return _Written(start, stop, (number.digits if self._is_rank(number) else ""))
        amount, kept = self._amount(number), _Written(start, stop)
        if self._is_vague(number):
            return _Written(start, amount.stop)
        if amount.stop > stop:
            is_article = self._is_everyday(number) and number.value == 1
            return kept if is_article and not said.phrase_at(stop, self.known.percent) else amount
        if sign := self._sign_of_range(number):
            return _Written(start, stop, sign.format(amount.text))
        if stop - start > 1:
            return amount
        return amount if self._is_count(number) else kept

    def _is_count(self, number: Number) -> bool:
        """Whether a number of one word, with no sign after it, is better in digits."""
        said, known, at = self.said, self.known, number.start
        is_hour = said.runs_on(at) and bool(said.phrase_at(at + 1, known.after_times))
        if number.value < _SMALLEST_ALONE:
            return is_hour and said.word(at - 1) in known.before_times
        if is_hour or (said.runs_on(at) and said.words[at + 1] in known.measures):
            return True
        return not self._is_everyday(number) and not self._is_name(at)

    def _amount(self, whole: Number, is_grouped: bool = True) -> _Written:
        """A whole number with any decimals, scale and sign after it: `$3.5 million`."""
        said, known = self.said, self.known
        text, stop = self._grouped(whole) if is_grouped else whole.digits, whole.stop
        while fraction := self._fraction(stop):
            text, stop = text + known.decimal_sign + fraction.digits, fraction.stop
        is_whole = stop == whole.stop
        is_scaled = said.runs_on(stop - 1) and said.words[stop] in known.large_scales
        sign = (
            said.phrase_at(stop + is_scaled, known.signs)
            if said.runs_on(stop + is_scaled - 1)
            else ""
        )
        if is_scaled:
            text, stop = f"{text} {said.tokens[stop].text}", stop + 1
            if known.signs.get(sign, "").startswith("{}"):
                sign = ""  # `3 Millionen Euro` stays.
        if not sign:
            return _Written(whole.start, stop, text)
        stop += len(sign.split())
        if is_whole and not is_scaled and sign in known.currencies and (cents := self._cents(stop)):
            text, stop = f"{text}{known.decimal_sign}{cents.value:02}", cents.stop
        return _Written(whole.start, stop, known.signs[sign].format(text))

    def _fraction(self, at: int) -> Number | None:
        """The digits after a spoken decimal point, unless `at one point two left` is meant."""
        said, known = self.said, self.known
        if not said.runs_on(at - 1) or said.words[at] not in known.decimal:
            return None
        run = self._run_after(at)
        singles = next((n for n, one in enumerate(run) if one.value > 9), len(run))
        digits = run[:singles] if any(one.value for one in run[:singles]) else run[: singles + 1]
        if not digits or digits[-1].is_ordinal:
            return None
        stop = digits[-1].stop
        is_sure = said.word(stop) in known.large_scales or said.phrase_at(stop, known.signs)
        is_doubtful = not is_sure and len(digits) == 1 and digits[0].value
        if is_doubtful and (said.is_idiom(at - 1, at + 1) or said.chance(at).mark > _LIKELY):
            return None
        return Number(at, stop, "".join(one.digits for one in digits))

    def _cents(self, at: int) -> Number | None:
        """The `and fifty cents`, or the plain `fifty`, after a sum of money."""
        said, known = self.said, self.known
        is_joined = said.runs_on(at - 1) and said.words[at] == known.joiner
        run = self._run_after(at + is_joined - 1)
        if len(run) != 1 or run[0].is_ordinal or run[0].value > 99:
            return None
        stop = run[0].stop
        if said.runs_on(stop - 1) and said.words[stop] in known.cents:
            return run[0]._replace(stop=stop + 1)
        is_last = run[0].value >= 10 and number_runs.counts_nothing(said, stop)
        return run[0] if is_last and not is_joined else None

    def _sign_of_range(self, low: Number) -> str:
        """How to write the `two` of `two to three percent`, to match the range's other end."""
        said = self.said
        if said.word(low.stop) not in self.known.range_words or not said.runs_on(low.stop - 1):
            return ""
        run = self._run_after(low.stop)
        if len(run) != 1 or run[0].is_ordinal or not low.value < run[0].value:
            return ""
        if self._is_everyday(run[0]) or not (high := self._single(run[0]).text):
            return ""
        return high[: high.index(run[0].digits[0])] + "{}"

    def _grouped(self, number: Number) -> str:
        if number.value < _SMALLEST_GROUPED:
            return number.digits
        return f"{number.value:,}".replace(",", self.known.thousands_sign)

    def _is_everyday(self, number: Number) -> bool:
        """Whether a number's one word has another meaning too, as Italian `sei` has."""
        word = self.said.words[number.start]
        return number.stop - number.start == 1 and word in self.said.language.everyday_words

    def _is_vague(self, number: Number) -> bool:
        """Whether a number goes on from something else: `a few hundred`, `20 mil`, `point five`."""
        said, start, known = self.said, number.start, self.known
        before = said.word(start - 1) if said.runs_on(start - 1) else ""
        if before in known.decimal and number.value < 10:
            return said.chance(start - 1).mark < _LIKELY
        is_scale = number.value >= 100 and before[-1:].isdecimal()
        return is_scale or said.words[start] in known.scales or said.is_idiom(start, start + 1)

    def _is_rank(self, ordinal: Number) -> bool:
        """Whether an ordinal is no fraction, as `a tenth` is, and no `thirty second advert`."""
        said, language = self.said, self.said.language
        before, last = said.word(ordinal.start - 1), said.words[ordinal.stop - 1].split("-")[-1]
        if not _SMALLEST_ORDINAL <= ordinal.value < 1000 or ordinal.digits[-1] in "sˢ":
            return False
        if ordinal.digits[-1] == "." and ordinal.value >= 10**language.ordinal_digits:
            return False  # Its stop would be read as the end of a sentence.
        if last in language.everyday_words:
            return before in language.months or number_runs.counts_nothing(said, ordinal.stop)
        return before != self.known.loose_one or ordinal.stop - ordinal.start > 1

    def _is_name(self, at: int) -> bool:
        """Whether a word has, or should have, a capital inside its sentence: `the Big Four`."""
        said = self.said
        if said.tokens[at].text.istitle() and not said.ends_sentence(at - 1):
            return True
        return said.chance(at).capital > _SURE
