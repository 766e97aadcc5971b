"""One part of a text while it is being restored: its words, and the changes decided so far."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from casepunct.languages import Language
from casepunct.memo import Memo
from casepunct.models import COMMA, NONE, QUESTION, STOP, Model, Passage, Prediction
from casepunct.restoring.phrases import are_one_phrase, is_clitic
from casepunct.text import NOCHANGE, Label, apply_case
from casepunct.text.case import copy_case
from casepunct.text.edits import Edit
from casepunct.text.positions import SPACE, Token


class Decision(NamedTuple):
    """What has been done to one word. A probability is `None` where no tagger was asked."""

    token: Token
    form: str
    opening: str
    added: str
    ends_sentence: bool
    was_open: bool  # The model had its say on this word.
    case_probability: float | None
    mark_probability: float | None


class Part:
    """Some words with no hard end among them. Each change is held under its word's place.

    The words before `start` have been written already, and those from `stop` on are still to come.
    """

    def __init__(
        self,
        tokens: list[Token],
        model: Model,
        language: Language,
        stop: int,
        opens: bool,
        is_caseless: bool,
    ) -> None:
        self.tokens, self.model, self.language = tokens, model, language
        self.start, self.stop, self.opens, self.is_caseless = 0, stop, opens, is_caseless
        self.pauses: Sequence[float] = ()
        self.context: Iterable[Decision] = ()  # The decisions on the first words, for `resume`.

        self._opening_forms = Memo(language.opening_a_sentence)

        self.texts = list(map(attrgetter("text"), tokens))
        self.words = language.bare_words(self.texts)  # This is `texts` itself if they are bare.
        rare = [
            (at, token)
            for at, token in enumerate(tokens)
            if token.gap is not SPACE or token.label_like
        ]
        gaps = [(at, token.gap) for at, token in rare]
        self.written_marks = {at: language.plain(gap.marks) for at, gap in gaps if gap.marks}
        self.dashes = [at for at, gap in gaps if gap.dashed or gap.sung]
        self.label_likes = [at for at, token in rare if token.label_like]

        self.forms: dict[int, str] = {}
        self.added: dict[int, str] = {}
        self.openings: dict[int, str] = {}
        self.ends: set[int] = set()  # A stop here ends the sentence, even after an abbreviation.
        self.false_ends: set[int] = set()  # The writer's mark here does not.
        self.fixed: set[int] = set()  # The vocabulary has settled the case of these words.
        self.unbroken: set[int] = set()  # No mark may follow these words.
        self.opened: list[range] = []  # The model has had its say on these.
        self.carried = False  # The part begins inside a stretch that was being restored.
        self.prediction: Prediction | None = None

    def resume(self) -> None:
        """Take the first words as already written. The part before must have been decided."""
        context = list(self.context)
        self.start = len(context)
        self.carried = bool(context) and context[-1].was_open and not context[-1].token.gap.marks
        for at, (_, form, opening, added, ends, *_) in enumerate(context):
            self.forms[at] = form
            for changes, new in ((self.openings, opening), (self.added, added)):
                if new:
                    changes[at] = new
            (self.ends if ends else self.false_ends).add(at)

    def passage(self) -> Passage:
        """The bare words, as a model is given them."""
        closes = self.tokens[-1].gap.hard_end
        return Passage(self.words, self.language, self.opens, closes, self.pauses)

    def form(self, at: int) -> str:
        """A word as it now stands."""
        return self.forms.get(at) or self.texts[at]

    def marks(self, at: int) -> str:
        """The marks that now follow a word, whether the writer's or ours."""
        return self.written_marks.get(at) or self.added.get(at, "")

    def is_fixed(self, at: int) -> bool:
        """Whether a word's case is settled, as that of an address or a split clitic is."""
        if self.tokens[at].fixed or at in self.fixed:
            return True
        may_be_clitic = (
            at > 0 and self.words[at] in self.language.continuations and not self.is_caseless
        )
        return may_be_clitic and is_clitic(
            self.words[at], self.language, self.tokens[at - 1].gap.before_quote
        )

    def takes_mark(self, at: int) -> bool:
        """Whether a mark may be added after a word."""
        gap = self.tokens[at].gap
        if (gap is not SPACE and not gap.takes_mark) or at in self.unbroken or at in self.added:
            return False
        return not are_one_phrase(self.words, at, self.language, gap.before_quote)

    def changes(self, at: int, label: Label) -> tuple[str, str]:
        """The new form and the marks that a label would give a word, each empty if it may not."""
        form, marks = "", ""
        if label.case != NOCHANGE and not (self.tokens[at].label_like or self.is_fixed(at)):
            old, word, language = self.form(at), self.words[at], self.language
            # The `ca` of a split `ca n't` is no word, so a model knows nothing of its case.
            is_stem = at + 1 < len(self.words) and self.words[at + 1] in language.clitics
            if not is_stem and (old == word or language.lower(old) == old):
                form = apply_case(word, label.case, language.upper)
                form = form if old == word else copy_case(form, old)
                form = "" if form == old else form
        if label.after and self.takes_mark(at):
            marks = "".join(label.after)
            # A model does not see brackets, and would part their words off with a comma.
            marks = marks.rstrip(",") if self.tokens[at].gap.before_bracket else marks
        return form, marks

    def opening_form(self, at: int) -> str:
        """A word as it would stand at the start of a sentence."""
        form = self.form(at)
        return form if self.is_fixed(at) else self._opening_forms[form]

    def closes(self, at: int) -> bool:
        """Whether a word's marks end its sentence."""
        if at in self.ends or at in self.false_ends:
            return at in self.ends
        marks = self.marks(at).rstrip('"”»)“')
        if not marks or (marks[-1] in "?!" and self.tokens[at].gap.quoted):  # "Really?" he asked.
            return False
        return self.language.ends_sentence(self.form(at), marks)

    def sentence_start(self, at: int) -> int:
        """The place of the first word of a word's sentence, looking back at most 200 words."""
        earliest = max(0, at - 200)
        return next(
            (start for start in range(at, earliest, -1) if self.closes(start - 1)), earliest
        )

    @cached_property
    def changed(self) -> set[int]:
        """The places of this part's own words that have changed. Ask only once it is decided."""
        recased = [at for at, form in self.forms.items() if form != self.texts[at]]
        others = range(self.start), range(self.stop, len(self.tokens))
        return {*recased, *self.added, *self.openings}.difference(*others)

    def edits(self, marks: bool = True) -> list[Edit]:
        """The changes to this part's own words, in order."""
        edits: list[Edit] = []
        openings, added = (self.openings, self.added) if marks else ({}, {})
        written = {one: self.language.written(one) for one in set(added.values())}
        for at in sorted(self.changed):
            token, form = self.tokens[at], self.forms.get(at)
            start = token.start
            end = start + len(token.text)
            if at in openings:  # An insertion would go to the piece before the word.
                form = self.form(at)
                edits += (start, start + 1, openings[at] + form[0]), (start + 1, end, form[1:])
            elif form:
                edits.append((start, end, form))
            if at in added and token.gap is SPACE:
                edits.append((end, end, written[added[at]]))
            elif at in added:
                edits += self._placed_marks(at)
        return edits

    def decisions(self, start: int | None = None) -> Iterator[Decision]:
        """The decision on each of this part's own words, or on those from `start` on."""
        start = self.start if start is None else start
        opened = {at for one in self.opened for at in range(max(start, one.start), one.stop)}
        for at in range(start, self.stop):
            changes = self.form(at), self.openings.get(at, ""), self.added.get(at, "")
            sureness = self._probabilities(at) if at in opened else (None, None)
            yield Decision(self.tokens[at], *changes, self.closes(at), at in opened, *sureness)

    def _placed_marks(self, at: int) -> Iterator[Edit]:
        """A mark stays inside a quote or bracket that holds its whole sentence, or by custom."""
        token, marks, place = self.tokens[at], self.added[at], self.tokens[at].end
        if token.gap.closers and marks[0] == "." and self.language.is_abbreviation(self.form(at)):
            yield place, place, "."
            marks = marks[1:]
        for closer in token.gap.closers if marks else ():
            holds_all = (
                self.closes(at) and closer.opened_at < self.tokens[self.sentence_start(at)].start
            )
            if holds_all or (closer.sign != ")" and marks in self.language.marks_inside_quotes):
                break
            place = closer.end
        yield place, place, self.language.written(marks)

    def _probabilities(self, at: int) -> tuple[float | None, float | None]:
        assert self.prediction
        _, by_mark, by_case, _ = self.prediction
        if by_mark is None or by_case is None:
            return None, None
        last = self.marks(at)[-1:]
        mark = (
            QUESTION if last == "?" else STOP if self.closes(at) else COMMA if last == "," else NONE
        )
        return float(by_case[at].max()), float(by_mark[at, mark])
