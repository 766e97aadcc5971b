"""A text as the rewording steps see it: its words, what parts them, and a model to ask."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from casepunct.languages import Language
from casepunct.models import Model, Passage, Prediction
from casepunct.restoring.guesses import Guesses
from casepunct.text.labels import CLOSING_MARKS
from casepunct.text.positions import Token

_REACH = 10  # The model sees this many words on each side of a place that it is asked about.


class Chance(NamedTuple):
    """How likely a word is to have a mark after it, to end a sentence, and to be a name."""

    mark: float
    end: float
    capital: float


_EVEN = Chance(0.5, 0.5, 0)


@dataclass
class Said:
    """Some words of a text that follow each other in one language."""

    text: str
    tokens: Sequence[Token]
    pauses: Sequence[float]  # The seconds of silence after each word.
    language: Language
    model: Model
    # `--clean` notes here the place and the text of each word that it takes out.
    removed: list[tuple[int, str]] = field(default_factory=list)

    @cached_property
    def words(self) -> list[str]:
        """The bare words."""
        return self.language.bare_words([token.text for token in self.tokens])

    @cached_property
    def newline(self) -> str:
        """How the text ends its lines."""
        return "\r\n" if "\r\n" in self.text else "\n"

    def word(self, at: int) -> str:
        """The bare word at a place, or nothing beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_last(self, at: int) -> bool:
        """Whether a hard end follows a word. One also stands before the first."""
        return not 0 <= at < len(self.tokens) - 1 or self.tokens[at].gap.hard_end

    def marks(self, at: int) -> str:
        """The writer's marks after a word."""
        return self.language.plain(self.tokens[at].gap.marks) if at >= 0 else ""

    def ends_sentence(self, at: int) -> bool:
        """Whether the writer, or an end of the passage, ends a sentence after a word."""
        if self.is_last(at):
            return True
        return self.language.ends_sentence(self.tokens[at].text, self.marks(at))

    def runs_on(self, at: int) -> bool:
        """Whether a word has a next one, with nothing but spaces and unseen tags between."""
        if self.is_last(at):
            return False
        gap = self.tokens[at].gap
        is_parted = gap.symbols or gap.closers or gap.before_quote or gap.before_bracket
        return gap.takes_mark and not is_parted

    def phrase_at(self, at: int, phrases: Collection[str]) -> str:
        """The longest of some phrases that begins at a word, or nothing."""
        found, phrase = "", self.word(at)
        for last in range(at, at + 4):
            found = phrase if phrase in phrases else found
            if not self.runs_on(last):
                break
            phrase += " " + self.words[last + 1]
        return found

    def is_idiom(self, start: int, stop: int) -> bool:
        """Whether some words make one of the language's ordinary phrases with a neighbour."""
        own = " ".join(self.words[start:stop])
        pairs = f"{self.word(start - 1)} {own}", f"{own} {self.word(stop)}"
        return not self.language.ordinary_phrases.isdisjoint(pairs)

    def chance(self, word: int, among: Sequence[int] = ()) -> Chance:
        """What the model makes of a word. With `among`, it is shown only the words at those places.

        `word` then counts within `among`. The model is shown bare words, so that its answer is
        the same once marks have been added.
        """
        among = among or range(len(self.words))
        start = max(0, word + 1 - _REACH)
        return self.chances(among[start : word + 1 + _REACH])[word - start]

    def chances(self, places: Sequence[int]) -> list[Chance]:
        """What the model makes of each of some words, if they were said with no others.

        It is never told that they end a passage, since it would close any sentence there.
        """
        cuts = [
            count
            for count, (at, following) in enumerate(pairwise(places), 1)
            if any(map(self.is_last, range(at, following)))
        ]
        passages = [
            Passage(
                [self.words[at] for at in places[start:stop]],
                self.language,
                opens=bool(start) or self.is_last(places[0] - 1),
                closes=False,
            )
            for start, stop in pairwise([0, *cuts, len(places)])
        ]
        predictions = self.model.predict(passages) if places else []
        return [chance for one in predictions for chance in _chances(one, self.model.marks)]


def _chances(prediction: Prediction, marks: Sequence[str]) -> list[Chance]:
    rows = range(len(prediction.labels))
    guesses = Guesses.blank(len(rows), marks)
    guesses.fill([(rows, 0)], [prediction], marks)
    if not guesses.has_probabilities(0):
        # A model that gives only labels is sure of its marks, and cannot tell elsewhere.
        return [
            Chance(1, not CLOSING_MARKS.isdisjoint(label.after), 0) if label.after else _EVEN
            for label in prediction.labels
        ]
    columns = guesses.end + guesses.comma, guesses.end, guesses.capital
    return list(map(Chance, *(column.tolist() for column in columns)))
