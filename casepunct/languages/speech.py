"""The tables of a language's file that say how it is spoken: its numbers and its hesitations."""

from functools import cached_property

import msgspec

Words = frozenset[str]


class Numbers(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """How a language says its numbers. `docs/rewording.md` explains each key."""

    units: tuple[str, ...] = ()
    teens: Words = frozenset()
    tens: Words = frozenset()
    scales: Words = frozenset()
    large_scales: Words = frozenset()
    not_numbers: Words = frozenset()
    loose_zero: str = ""
    loose_one: str = ""
    repeaters: dict[str, int] = {}
    thousands_sign: str = ""

    decimal: Words = frozenset()
    decimal_sign: str = ","
    percent: Words = frozenset()
    percent_sign: str = "%"
    currencies: dict[str, str] = {}
    cents: Words = frozenset()
    joiner: str = ""
    measures: Words = frozenset()
    range_words: Words = frozenset()

    years_in_pairs: bool = False
    before_years: Words = frozenset()
    before_labels: Words = frozenset()
    clock: dict[str, str] = {}
    before_times: Words = frozenset()
    after_times: Words = frozenset()

    @cached_property
    def words(self) -> Words:
        """Every word that can stand inside a spoken number."""
        small = frozenset(filter(None, [*self.units, self.loose_zero]))
        return small | self.teens | self.tens | self.scales | self.large_scales | self.decimal

    @cached_property
    def signs(self) -> dict[str, str]:
        """Each phrase that is written as a sign, and where the digits go beside that sign."""
        return dict.fromkeys(self.percent, "{}" + self.percent_sign) | self.currencies


class Hesitations(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """What `--clean` looks for in a language. `docs/rewording.md` explains each key."""

    fillers: Words = frozenset()
    interjections: Words = frozenset()
    stuttered: Words = frozenset()
    doubtful: Words = frozenset()
    conjunctions: Words = frozenset()

    @cached_property
    def sounds(self) -> Words:
        """The words that may be no more than a hesitation."""
        return self.fillers | self.interjections

    @cached_property
    def small_words(self) -> Words:
        """The words with which a speaker's second try may begin."""
        return self.stuttered | self.doubtful
