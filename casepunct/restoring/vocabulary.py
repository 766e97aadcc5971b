"""The user's own spellings, which win over every model."""

from collections.abc import Iterable

from casepunct.languages import Language
from casepunct.restoring.table import Section, Table, cells, where
from casepunct.text.case import copy_case
from casepunct.text.scanner import scan


class Vocabulary:
    """An entry is a word or a phrase. Of two entries with the same words, the later one counts."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        # The leading word keeps an entry such as `Dune: Part Two` from reading as a speaker.
        scanned = ([token.text for token in scan(f"a {entry}")][1:] for entry in entries)
        self._entries = list(filter(None, scanned))
        self._lengths = sorted(set(map(len, self._entries)), reverse=True)
        self._by_language: dict[str, dict[tuple[str, ...], list[str]]] = {}

    def apply(self, table: Table, sections: Iterable[Section]) -> None:
        """Spell every match, longest first. A phrase never runs across a sentence's end."""
        for section in sections if self._entries else ():
            words, spellings = cells(table.word, section.rows), self._spellings(section.language)
            for length in self._lengths:
                runs = zip(*(words[skip:] for skip in range(length)), strict=False)
                for start, run in enumerate(runs, section.rows.start):
                    if run in spellings:
                        _spell(table, range(start, start + length), spellings[run])

    def _spellings(self, language: Language) -> dict[tuple[str, ...], list[str]]:
        """Each entry under its bare words, and again with each of the language's clitics."""
        if language.code not in self._by_language:
            endings = [clitic for clitic in language.clitics if clitic.startswith("'")]
            inflected = [[*one[:-1], one[-1] + end] for one in self._entries for end in endings]
            elided = [
                [f"{start}'{one[0]}", *one[1:]]
                for one in self._entries
                for start in language.elisions
            ]
            self._by_language[language.code] = {
                tuple(map(language.bare, forms)): forms
                for forms in (*elided, *inflected, *self._entries)
            }
        return self._by_language[language.code]


def _spell(table: Table, rows: range, forms: list[str]) -> None:
    if not where(table.spelled, rows) and not any(map(table.closes, rows[:-1])):
        for at, form in zip(rows, forms, strict=True):
            table.form[at], table.spelled[at] = copy_case(form, table.text[at]), True
            table.unbroken[at] = at < rows[-1]
