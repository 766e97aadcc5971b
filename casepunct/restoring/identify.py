"""The identify stage: gives each row its language and its model."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby

from casepunct.errors import CasepunctError, UnrestoredWarning
from casepunct.formats.record import Record
from casepunct.formats.transcript import FormatError
from casepunct.languages import Language, bundled_languages, english, language_code
from casepunct.languages.odds import english_odds
from casepunct.languages.tracking import Line, Tracker, plain_words
from casepunct.restoring.lines import lines_of
from casepunct.restoring.long_text import LongText
from casepunct.restoring.selection import AUTO, Choice, Selector
from casepunct.restoring.table import Section, Source, Table, cells
from casepunct.text.scanner import scan

SAMPLE = 2000  # A text is expected to go on in the language of this many of its first characters.
_ENOUGH_WORDS = 12  # A stream that does not look like English waits for this many.
_FEWEST_IN_LATIN = 3  # Fewer Latin words than this are borrowed ones, unless they have a line.
_LINES_IN_TURN = 2  # A bilingual text has at most this many lines of one language at a time.


class Identifier:
    """Chooses among a restorer's models for one job. `lang` is the user's choice, if any.

    With `must_restore`, a passage that has no model is an error, and not a notice.
    """

    def __init__(self, selector: Selector, lang: str | None, must_restore: bool = False) -> None:
        self._selector, self._lang, self._must_restore = selector, lang, must_restore
        self._forced = selector.forced(lang)

    def expect(self, records: Sequence[Record | LongText], declared: str = "") -> list[Source]:
        """One file's records as sources, with the language that the file mainly seems to have.

        `declared` is what the file says that it has, which settles only a doubtful text.
        """
        if self._forced and self._lang:
            return [Source(record, self._forced.language) for record in records]
        hint = "" if declared.lower() in ("", "und", AUTO) else language_code(declared)
        if self._forced:
            if hint and hint not in self._selector.codes:
                self._check_declared(hint, records)
            return [Source(record, self._forced.language) for record in records]
        main, *others = languages_in(records, self._selector.codes, hint or self._selector.default)
        language = self._selector.choose(main).language
        return [Source(record, language, others) for record in records]

    def identify(self, table: Table, previous: Table | None) -> None:
        """Fill `language` and `model`. The `given` rows are the `last_rows` of `previous`."""
        if self._forced and not self._forced.language.scripts:
            table.language = [self._forced.language] * len(table)
            table.model = [self._forced.model] * len(table)
            return
        words, start = plain_words(table.text), 0
        for source, own in groupby(table.source):
            rows = range(start, start := start + len(list(own)))
            lines = lines_of(source, cells(table.token, rows), cells(words, rows))
            if self._forced:
                self._fill(table, lines, [self._forced] * len(lines))
                continue
            codes = self._tracker(table, source, previous).languages(lines)
            self._fill(table, lines, map(self._selector.choose, codes))
            for at in _changes_of_passage(lines, codes):
                if table.given <= rows[at] <= len(table) - table.ahead:
                    table.token[rows[at] - 1].own_gap().hard_end = True
        if previous:
            for at, old in enumerate(previous.last_rows(table.given)):
                table.language[at], table.model[at] = previous.language[old], previous.model[old]

    def with_models(self, sections: Sequence[Section]) -> list[Section]:
        """Those of some sections in need of restoring whose models are ready, or can be made so.

        Each of the others is left without a model, and its source gets a line that says why.
        """
        models = dict.fromkeys(section.model for section in sections)
        failures = {model: self._selector.failure(model) for model in models if model}
        for section in [one for one in sections if not one.source.is_fixed]:
            if not section.model:
                self._leave(section, self._unknown(section.language))
            elif failure := failures[section.model]:
                self._leave(section, f"text that is not English was left as it is: {failure}")
        return [section for section in sections if section.model]

    def needs_more(self, table: Table) -> bool:
        """Whether the first words of a stream are too few to show their language."""
        if self._forced or table.given or len(table) >= _ENOUGH_WORDS:
            return False
        return english_odds(plain_words(table.text)) < 0

    def doubts(self, sources: Sequence[Source]) -> list[str]:
        """A notice if a model for English alone was named for a file in another language."""
        own = english().code
        if self._lang or not self._forced or self._forced.language.code != own:
            return []
        code = languages_in([one.record for one in sources], bundled_languages(), own)[0]
        notice = f"does not look like English, but was restored as such; try --lang {code}"
        return [] if code == own else [f"{notice} without --model"]

    def _check_declared(self, code: str, records: Sequence[Record | LongText]) -> None:
        if languages_in(records, [*self._selector.codes, code], code)[0] == code:
            raise FormatError(
                f"declares the language {code!r}, but the model is for {self._selector.listed}; "
                f"name a model for it with --model, or pass --lang {self._selector.default} "
                "if the file is wrong"
            )

    def _tracker(self, table: Table, source: Source, previous: Table | None) -> Tracker:
        """A source that began in the table before goes on from what was found there."""
        first, seen = source.language, set(source.other_languages)
        if previous and (source is previous.source[-1] or (table.given and not table.language)):
            first = previous.language[previous.last_rows(table.given or 1)[0]]
            seen.update(one.language.code for one in previous.sections if one.source is source)
        return Tracker(self._selector.codes, first.code, seen)

    def _fill(self, table: Table, lines: Sequence[Line], choices: Iterable[Choice]) -> None:
        """A mark follows the script, so a line in Latin letters gets the plain ones."""
        was_latin = False
        for line, (language, model) in zip(lines, choices, strict=True):
            count, at = len(line.words), len(table.language)
            may_be = was_latin or count >= _FEWEST_IN_LATIN or table.token[at].opens_line
            if was_latin := may_be and language.is_romanised(line.words):
                language = language.romanised
            table.language += [language] * count
            table.model += [model] * count

    def _unknown(self, language: Language) -> str:
        name = language.names[0] if language.names else f"the language {language.code!r}"
        return (
            f"text that seems to be in {name} was left as it is, since no model in use knows it; "
            "name a model for it with --model, or another language with --lang"
        )

    def _leave(self, section: Section, reason: str) -> None:
        if self._must_restore:
            raise CasepunctError(reason.replace("was left as it is", "cannot be restored afresh"))
        section.model, section.was_left = None, True
        if reason not in section.source.unrestored:
            section.source.unrestored.append(reason)
            warnings.warn(reason, UnrestoredWarning, stacklevel=1)


def languages_in(
    records: Sequence[Record | LongText], known: Iterable[str], expected: str
) -> list[str]:
    """The languages of the first few hundred words of some records, the commonest first."""
    start = ""
    for piece in chain.from_iterable(chain(one.pieces(), ["\n\n"]) for one in records):
        if len(start := start + piece[:SAMPLE]) >= SAMPLE:
            break
    if expected == english().code and english_odds(start.lower().split()) >= 0:
        return [expected]  # Most English shows itself without being scanned.
    tokens, counts = scan(start), Counter[str]()
    words = plain_words([token.text for token in tokens])
    lines = lines_of(Source(Record.plain(start), english()), tokens, words) if tokens else []
    for line, code in zip(lines, Tracker({*known}, expected).languages(lines), strict=True):
        counts[code] += len(line.words)
    return [code for code, _ in counts.most_common()] or [expected]


def _changes_of_passage(lines: Sequence[Line], codes: Sequence[str]) -> Iterator[int]:
    """The words at which another language takes over, so that a sentence has to end before them.

    Where two take turns, as in bilingual subtitles, a sentence goes on past the other's lines.
    """
    if codes.count(codes[0]) == len(codes):
        return
    runs = [(code, len(list(own))) for code, own in groupby(codes)]
    first_lines = list(accumulate((count for _, count in runs), initial=0))
    first_words = list(accumulate((len(line.words) for line in lines), initial=0))
    for at in range(1, len(runs)):
        around = [code for code, _ in runs[max(0, at - 2) : at + 2]]
        take_turns = len(set(around)) == 2 < len(around)
        are_short = max(runs[at - 1][1], runs[at][1]) <= _LINES_IN_TURN
        if not (lines[first_lines[at]].track or (take_turns and are_short)):
            yield first_words[first_lines[at]]
