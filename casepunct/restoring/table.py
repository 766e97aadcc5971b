"""The table of words that the stages fill, with a row for each word and a list for each column."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import TypeVar

from casepunct.formats.record import Record
from casepunct.languages import Language
from casepunct.models import Model, Passage
from casepunct.restoring.guesses import Guesses
from casepunct.restoring.long_text import LongText
from casepunct.restoring.marks import CLOSERS
from casepunct.restoring.phrases import are_one_phrase, is_clitic
from casepunct.text.edits import Edit
from casepunct.text.positions import Token

T = TypeVar("T")
_LONGEST_SENTENCE = 200  # No rule looks further back than this for a sentence's start.


@dataclass(eq=False, slots=True)
class Source:
    """One independent text, and a tally of what has been done to it.

    It is scanned as `language`, and its passages are expected to be in that one.
    """

    record: Record | LongText
    language: Language
    other_languages: Sequence[str] = ()  # The codes of any more that it is known to have.
    word_count: int = 0
    changed: int = 0
    # Our capitals may have made `note:` into a speaker's label, or `nasa` into a text in capitals.
    is_unsettled: bool = False
    notices: list[str] = field(default_factory=list)
    unrestored: list[str] = field(default_factory=list)  # Why passages were left as they came.

    rewordings: Sequence[Sequence[Edit]] = ()  # The edits of each step that changed its words.
    removed: Sequence[tuple[int, str]] = ()  # What `--clean` took out, and where it would stand.

    @property
    def is_fixed(self) -> bool:
        """Whether it is shown but not said, so that no stage may change it."""
        return isinstance(self.record, Record) and self.record.is_fixed

    def holding(self, record: Record | LongText) -> "Source":
        """The same source with another text, and with a new tally."""
        return Source(
            record,
            self.language,
            self.other_languages,
            notices=self.notices,
            unrestored=self.unrestored,
        )


@dataclass(eq=False, slots=True)
class Section:
    """The rows of one passage: the words of one language between two hard ends.

    A long passage takes several tables. Only its `own` rows are decided in this one, and those
    before and after them are context. `opens` and `closes` say whether a hard end is at its edges.
    """

    source: Source
    rows: range
    own: range
    language: Language
    model: Model | None
    opens: bool
    closes: bool
    was_left: bool = False  # It needs restoring, but no model can be had.
    was_predicted: bool = False
    was_informed: bool = False  # The model has been asked again, with the writer's marks.
    unfinished: Sequence[range] = ()  # Sentences that lack their capital or their closing mark.
    lost: Sequence[range] = ()  # Runs inside finished text that have lost their marks.
    changed: Sequence[int] = ()  # Its own rows that we have changed. The engine sets it last.


@dataclass(eq=False)
class Table:
    """Some thousands of words, from many short sources or from a part of a long one.

    In the text's order, the first `given` rows were decided in the table before, and the last
    `ahead` will be decided in the next.
    """

    given: int = 0
    ahead: int = 0
    opens: bool = True  # The first row begins a passage.
    continues: bool = False  # Its source is the last one of the table before.
    unread: int = 0  # A model is spared so many of the first rows, which are all `given`.
    words_before: Sequence[str] = ()  # That source's last words before the first row.

    # The split stage fills these.
    source: list[Source] = field(default_factory=list)
    token: list[Token] = field(default_factory=list)  # The word's place, and the gap after it.
    text: list[str] = field(default_factory=list)  # The word as it came.
    pause: list[float] = field(default_factory=list)  # The seconds of silence after it, or NaN.

    # The identify stage fills these. A row without a model is left as it is.
    language: list[Language] = field(default_factory=list)
    model: list[Model | None] = field(default_factory=list)
    section: list[Section] = field(default_factory=list)
    word: list[str] = field(default_factory=list)  # The bare word, as a model reads it.
    mark: list[str] = field(default_factory=list)  # The writer's marks, in their plain forms.
    dashed: list[bool] = field(default_factory=list)  # A dash or a song stands in for a mark.
    sections: list[Section] = field(default_factory=list)
    order: Sequence[int] = ()  # The rows in the text's order, which differs if languages alternate.

    # The predict stage fills these: from the bare words, and then knowing the writer's marks too.
    blind: Guesses = field(init=False)
    informed: Guesses = field(init=False)

    # The assess and decide stages fill these.
    lost_case: list[bool] = field(init=False)  # Its capitals are not the writer's choice.
    form: list[str] = field(init=False)  # The word as it now stands.
    opening: list[str] = field(init=False)  # Our mark before it, such as `¿`.
    added: list[str] = field(init=False)  # Our marks after it.
    ends: list[bool | None] = field(init=False)  # Whether a sentence ends, where that is settled.
    spelled: list[bool] = field(init=False)  # The vocabulary has settled its case.
    unbroken: list[bool] = field(init=False)  # No mark may follow it.
    was_open: list[bool] = field(init=False)  # The model has had its say on it.

    def __len__(self) -> int:
        return len(self.token)

    def start_undecided(self) -> None:
        """Make the columns of the assess and decide stages, with every word as it came."""
        count = len(self)
        self.form, self.opening, self.added = self.text.copy(), [""] * count, [""] * count
        self.ends = [None] * count
        self.lost_case, self.spelled = [False] * count, [False] * count
        self.unbroken, self.was_open = [False] * count, [False] * count

    def last_rows(self, count: int) -> Sequence[int]:
        """The last rows before those `ahead`. The next table begins with the same words."""
        stop = len(self) - self.ahead
        return self.order[stop - count : stop]

    def resume(self, previous: "Table") -> None:
        """Take the decisions on the `given` rows from the table before."""
        for at, old in zip(self.order, previous.last_rows(self.given), strict=False):
            self.form[at], self.opening[at] = previous.form[old], previous.opening[old]
            self.added[at], self.ends[at] = previous.added[old], previous.closes(old)
            self.was_open[at] = previous.was_open[old]

    def passage(self, section: Section) -> Passage:
        """A section's bare words and pauses, as a model is given them."""
        pauses = cells(self.pause, section.rows)
        return Passage(
            cells(self.word, section.rows),
            section.language,
            section.opens,
            section.closes,
            () if pauses.count(math.nan) == len(pauses) else pauses,
        )

    def marks(self, at: int) -> str:
        """The marks that now follow a word, whether the writer's or ours."""
        return self.mark[at] or self.added[at]

    def marked(self, rows: range) -> list[int]:
        """Those of the rows that now have a mark."""
        return sorted({*where(self.mark, rows), *where(self.added, rows)})

    def changed(self, rows: Iterable[int]) -> list[int]:
        """Those of the rows whose case or marks we have changed."""
        form, text, opening, added = self.form, self.text, self.opening, self.added
        return [at for at in rows if added[at] or form[at] != text[at] or opening[at]]

    def capitalised(self, rows: range, forms: list[str] | None = None) -> list[int]:
        """Those of the rows that have a capital of the writer's choice, or any in `forms`."""
        words = forms or self.text
        if (joined := "".join(cells(words, rows))) == joined.lower():
            return []
        found = [at for at in rows if words[at].lower() != words[at]]
        return found if forms else [at for at in found if not self.lost_case[at]]

    def following(self, at: int) -> str:
        """The next bare word of the same passage, or an empty string."""
        return self.word[at + 1] if at + 1 < self.section[at].rows.stop else ""

    def is_fixed(self, at: int) -> bool:
        """Whether a word's case is settled, as that of an address or a split clitic is."""
        if self.token[at].fixed or self.spelled[at]:
            return True
        word, language = self.word[at], self.language[at]
        if self.token[at].after_apostrophe and word.partition("-")[0] in language.opening_clitics:
            return True
        return (
            word in language.continuations
            and at > self.section[at].rows.start
            and not self.lost_case[at]
            and is_clitic(word, language, self.token[at - 1].gap.before_quote)
        )

    def takes_mark(self, at: int) -> bool:
        """Whether a mark may be added after a word."""
        token, section = self.token[at], self.section[at]
        gap, is_proclitic = token.gap, token.after_apostrophe and self._is_proclitic(at)
        if self.added[at] or self.unbroken[at] or not gap.takes_mark or is_proclitic:
            return False
        return not are_one_phrase(self.word, at, section.rows, section.language, gap.before_quote)

    def open_sentence(self, at: int) -> None:
        """Give the sentence that starts at a row its capital."""
        at, form = self._opening(at)
        if at < self.section[at].own.stop:
            self.form[at] = form

    def is_opened(self, at: int) -> bool:
        """Whether the sentence that starts at a row has its capital, or can do without."""
        at, form = self._opening(at)
        return self.form[at] == form

    def _opening(self, at: int) -> tuple[int, str]:
        """The row that takes a sentence's capital, and its form with that: Dutch `'s Avonds`."""
        token = self.token[at]
        if token.after_apostrophe and self._is_proclitic(at):
            at += 1
        form = self.form[at]
        is_kept = token.resumes or self.is_fixed(at)
        return at, form if is_kept else self.language[at].opening_a_sentence(form)

    def _is_proclitic(self, at: int) -> bool:
        return self.word[at] in self.language[at].opening_clitics and bool(self.following(at))

    def closes(self, at: int) -> bool:
        """Whether a word's marks end its sentence."""
        if (ends := self.ends[at]) is not None:
            return ends
        marks = self.marks(at).rstrip(CLOSERS)
        if not marks or (marks[-1] in "?!" and self.token[at].gap.quoted):  # "Really?" he asked.
            return False
        return self.language[at].ends_sentence(self.form[at], marks)

    def sentence_start(self, at: int) -> int:
        """The row of the first word of a word's sentence."""
        earliest = max(self.section[at].rows.start, at - _LONGEST_SENTENCE)
        return next((row for row in range(at, earliest, -1) if self.closes(row - 1)), earliest)

    def confidences(self, at: int) -> tuple[float | None, float | None]:
        """The model's probability for a word's case and for its mark, if it had its say on them."""
        guesses = self.informed
        if not (self.was_open[at] and guesses.has_probabilities(at)):
            return None, None
        mark = self.marks(at)[-1:]
        if mark == "." or mark not in guesses.marks:
            mark = "." if self.closes(at) else ""
        return float(guesses.by_case[at].max()), guesses.of_mark(at, mark)


# One source's sections, table by table.
Decided = Iterable[tuple[Table, list[Section]]]


def cells(column: list[T], rows: range) -> list[T]:
    """A column's items in some rows."""
    return column[rows.start : rows.stop]


def where(column: Sequence[object], rows: range) -> list[int]:
    """Those of the rows in which a column has something."""
    own = column[rows.start : rows.stop]
    return list(compress(rows, own)) if any(own) else []  # Most columns are empty in bare text.
