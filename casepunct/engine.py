"""Runs a model over a user's text under the rules of restoration."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, Protocol

from casepunct.errors import CasepunctError, require_extra
from casepunct.resources.model_folder import SavedModel
from casepunct.text import edits
from casepunct.text.abbreviations import ENGLISH
from casepunct.text.guesses import guesses_of
from casepunct.text.rules import Guess, Rules, segments
from casepunct.text.tokens import Token, bare, scan
from casepunct.text.vocabulary import Vocabulary

# Each kind's module is imported only when a model of that kind is opened.
_KINDS = {
    "tagger": ("casepunct.tagger.model", "Tagger"),
    "retagger": ("casepunct.classifiers.retagging", "Retagger"),
    "transition": ("casepunct.transition.model", "TransitionModel"),
}


class Model(Protocol):
    """A `cased` model reads words with their capitals, and any other reads them bare."""

    cased: bool
    abbreviations: frozenset[str]

    def guess(self, words: Sequence[str], opens: bool = True, closes: bool = True) -> list[Guess]:
        """`opens` and `closes` say whether the words begin and end a text."""


class Labeller:
    """A research model, which gives labels, as a `Model`."""

    abbreviations = ENGLISH

    def __init__(self, model: Any) -> None:
        self.model, self.cased = model, getattr(model, "cased", False)

    def guess(self, words: Sequence[str], opens: bool = True, closes: bool = True) -> list[Guess]:
        return guesses_of(words, self.model.label([words])[0])


def open_model(saved: SavedModel, where: str) -> Model:
    if not isinstance(saved.kind, str) or saved.kind not in _KINDS:
        raise CasepunctError(f"{where}: unknown kind of model {saved.kind!r}; upgrade casepunct")
    if saved.kind == "transition":
        require_extra("torch", "lstm")
    module, name = _KINDS[saved.kind]
    model = getattr(import_module(module), name).from_saved(saved)
    return model if hasattr(model, "guess") else Labeller(model)


class Engine:
    def __init__(self, model: Model, vocabulary: Vocabulary) -> None:
        self.model, self.vocabulary = model, vocabulary
        self.rules = Rules(model.abbreviations)

    def decide(self, tokens: Iterable[Token], held: int = 0, opens: bool = True) -> Iterator[Token]:
        """The tokens with their forms and marks. The first `held` are only context."""
        for segment in segments(tokens):
            self.vocabulary.apply(segment, self.rules.closes)
            stretches = [one for one in self.rules.unfinished(segment) if one.stop > held]
            if stretches:
                words = [one.text if self.model.cased else bare(one.text) for one in segment]
                guesses = self.model.guess(words, opens, segment[-1].hard_end)
                for stretch in stretches:
                    self.rules.write(segment, guesses, stretch, held)
            yield from segment[held:]
            held, opens = max(0, held - len(segment)), True

    def restore(self, pieces: Sequence[str], lines: bool = False) -> list[str]:
        """The pieces of one text, restored."""
        while True:
            text = "".join(pieces)
            restored = edits.apply(pieces, edits.restoring(self.decide(scan(text, lines))))
            # A new capital can turn `note:` into a speaker's name, and so open another sentence.
            if restored == pieces or ":" not in text:
                return restored
            pieces = restored
