"""Opens a model, and runs it over a user's text under the rules of restoration."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import accumulate, chain
from typing import Any, Protocol

from casepunct.errors import CasepunctError, require_extra
from casepunct.resources.model_folder import SavedModel, find_model, read_model
from casepunct.text import edits
from casepunct.text.abbreviations import ENGLISH
from casepunct.text.guesses import Guesses, Reading, guesses_of
from casepunct.text.parts import PART_WORDS, Part, parts
from casepunct.text.rules import Rules
from casepunct.text.tokens import Token, bare_all, may_become_label, scan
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

    def guess(self, readings: Sequence[Reading]) -> list[Guesses]:
        """A guess for each word of each reading, which the other readings must not sway."""


class Labeller:
    """A research model, which gives labels, as a `Model`."""

    abbreviations = ENGLISH

    def __init__(self, model: Any) -> None:
        self.model, self.cased = model, getattr(model, "cased", False)

    def guess(self, readings: Sequence[Reading]) -> list[Guesses]:
        return [guesses_of(one.words, self.model.label([one.words])[0]) for one in readings]


class Engine:
    def __init__(self, model: Model, vocabulary: Vocabulary, language: str = "") -> None:
        self.model, self.vocabulary, self.language = model, vocabulary, language
        self.rules = Rules(model.abbreviations)

    def decide(self, tokens: Iterable[Token], held: int = 0, opens: bool = True) -> Iterator[Token]:
        """The tokens with their forms and marks. The first `held` are only context."""
        batches = _batches(parts(tokens, self.rules.closes, held, opens))
        return chain.from_iterable(map(self._decided, batches))

    def restore(
        self, pieces: Sequence[str], lines: bool = False, pauses: Sequence[float] = ()
    ) -> list[str]:
        """The pieces of one text, restored. `pauses` has the seconds of silence after each."""
        while True:
            tokens = self.decide(tokens_of(pieces, lines, pauses))
            restored = edits.apply(pieces, edits.restoring(tokens))
            # A new capital can turn `note:` into a speaker's name, and so open another sentence.
            if restored == pieces or not may_become_label(edits.joined(pieces)):
                return restored
            pieces = restored

    def _decided(self, batch: Sequence[Part]) -> list[Token]:
        for part in batch:
            self.vocabulary.apply(part.tokens, self.rules.closes)
        todo = [(part, found) for part in batch if (found := self.rules.unfinished(part))]
        guessed = self.model.guess([self._reading(part) for part, _ in todo]) if todo else []
        for (part, stretches), guesses in zip(todo, guessed, strict=True):
            for stretch in stretches:
                self.rules.write(part, guesses, stretch)
        return list(chain.from_iterable(part.tokens[part.start : part.stop] for part in batch))

    def _reading(self, part: Part) -> Reading:
        words = [token.text for token in part.tokens]
        return Reading(
            words if self.model.cased else bare_all(words),
            part.opens,
            part.tokens[-1].hard_end,
            [token.pause for token in part.tokens],
        )


def tokens_of(pieces: Sequence[str], lines: bool, pauses: Sequence[float]) -> Iterator[Token]:
    tokens = scan(edits.joined(pieces), lines)
    return _with_pauses(tokens, pieces, pauses) if any(pauses) else tokens


def _with_pauses(
    tokens: Iterable[Token], pieces: Sequence[str], pauses: Sequence[float]
) -> Iterator[Token]:
    """Each word takes the longest silence between its start and the next word's."""
    ends, at, last = list(accumulate(map(len, pieces))), 0, None
    for token in tokens:
        while ends[at] <= token.start:
            if last:
                last.pause = max(last.pause, pauses[at])
            at += 1
        if last:
            yield last
        last = token
    if last:
        yield last


def _batches(found: Iterable[Part]) -> Iterator[list[Part]]:
    """Short parts go to the model together. One that goes on must be written before its sequel."""
    batch, words = [], 0
    for part in found:
        batch.append(part)
        words += len(part.tokens)
        if words >= PART_WORDS or not part.tokens[-1].hard_end:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def open_engine(model: str | os.PathLike[str] | None, vocabulary: Iterable[str]) -> Engine:
    folder = find_model(model)
    saved = read_model(folder)
    try:
        opened, language = _open_model(saved, str(folder)), str(saved.about.get("language", ""))
    except (AttributeError, KeyError, TypeError):
        raise CasepunctError(f"{folder}: not a whole model; copy the folder again") from None
    return Engine(opened, Vocabulary(vocabulary), language)


@lru_cache(maxsize=2)
def open_once(model: str | None, checksum: str = "", vocabulary: tuple[str, ...] = ()) -> Engine:
    """`open_engine`, remembered. A model that changes on disk has another `checksum`."""
    return open_engine(model, vocabulary)


def _open_model(saved: SavedModel, where: str) -> Model:
    if not isinstance(saved.kind, str) or saved.kind not in _KINDS:
        raise CasepunctError(f"{where}: unknown kind of model {saved.kind!r}; upgrade casepunct")
    if saved.kind == "transition":
        require_extra("torch", "lstm")
    module, name = _KINDS[saved.kind]
    model = getattr(import_module(module), name).from_saved(saved)
    return model if hasattr(model, "guess") else Labeller(model)
