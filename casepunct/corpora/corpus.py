"""Documents as words with gold labels, in three splits."""

import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from casepunct.errors import CasepunctError
from casepunct.languages import Language
from casepunct.storage.files import digest
from casepunct.text import NOCHANGE, Label, case_of, split
from casepunct.text.tokens import words_and_gaps

SPLITS = ("train", "dev", "test")
T = TypeVar("T")


@dataclass(frozen=True)
class Document:
    """`columns` holds the 16 base features when the corpus brings its own."""

    id: str
    words: Sequence[str]
    labels: Sequence[str]
    columns: Mapping[str, Sequence[str]] | None = None

    @classmethod
    def from_text(cls, id: str, text: str, language: Language | None = None) -> "Document":
        """Ordinary text as bare words and their gold labels. Greek `;` needs its `language`."""
        words, labels = split(text, language.scored if language else None)
        if language and (language.capitals or language.final_letters):
            forms = words_and_gaps(text)[0]
            words = list(map(language.lower, forms))
            cased = zip(map(Label.parse, labels), map(case_of, forms, words), strict=True)
            labels = [label._replace(case=case).name for label, case in cased]
        return cls(" ".join(id.split()), list(map(sys.intern, words)), labels)


Cutter = Callable[[str, str], Iterable[Document]]  # It is given an id and a text.


def whole(id: str, text: str, language: Language | None = None) -> list[Document]:
    """The `Cutter` that leaves a text as one caseless stream."""
    return [Document.from_text(id, text, language)]


@dataclass(frozen=True)
class Corpus:
    """The documents to train on, to choose settings on, and to test on."""

    name: str
    train: Sequence[Document]
    dev: Sequence[Document]
    test: Sequence[Document]
    has_case: bool = True

    @property
    def splits(self) -> dict[str, Sequence[Document]]:
        """Each split by its name."""
        return {"train": self.train, "dev": self.dev, "test": self.test}

    def checked(self) -> "Corpus":
        """The corpus itself, if a model can be trained and scored on it."""
        for name, documents in self.splits.items():
            if not documents:
                raise CasepunctError(f"{self.name}: the {name} split has no words; add text to it")
        labels = {label for document in self.train for label in document.labels}
        if labels == {NOCHANGE}:
            raise CasepunctError(
                f"{self.name}: the training text has no capitals or marks to learn from; "
                "pass ordinary cased, punctuated text"
            )
        if len(labels) == 1:
            raise CasepunctError(f"{self.name}: all training words have one class; add more text")
        return self


def checksum(documents: Sequence[Document]) -> str:
    """Identifies words and labels, whatever file or name they came under."""
    return digest([digest([document.words, document.labels]) for document in documents])


def split_by_document(name: str, documents: Sequence[Document], seed: int) -> Corpus:
    """A seeded 80/10/10 split. Of documents with the same words, only the first is kept."""
    distinct = _distinct(documents)
    if len(distinct) < len(SPLITS):
        raise CasepunctError(
            f"{name}: too small to split, with {len(distinct)} distinct document(s); "
            "give at least 3 (one a text file or JSON line), or train, dev and test files"
        )
    train, dev, test = hold_out(distinct, seed, splits=2)
    return Corpus(name, train, dev, test)


def resplit(corpus: Corpus, seed: int) -> Corpus:
    """The corpus's splits pooled, less every repeat, and split anew by whole texts.

    A sentence's id is its text's, a colon and a number.
    """
    texts: dict[str, list[Document]] = {}
    for document in with_own_ids(_distinct([*corpus.train, *corpus.dev, *corpus.test])):
        texts.setdefault(source_of(document.id), []).append(document)
    held = hold_out(list(texts.values()), seed, splits=2)
    train, dev, test = ([one for text in split for one in text] for split in held)
    return replace(corpus, train=train, dev=dev, test=test)


def source_of(id: str) -> str:
    """The id of the text that a sentence was cut from. Any other id stands for itself."""
    return re.sub(r":\d+(#\d+)?$", "", id)


def cross_validation(corpus: Corpus, folds: int, seed: int) -> list[Corpus]:
    """Every document of every split is tested once. A fold's dev is a part of the next fold."""
    documents = with_own_ids(_distinct([*corpus.train, *corpus.dev, *corpus.test]))
    if len(documents) < max(folds, 4):
        raise CasepunctError(
            f"{corpus.name}: has {len(documents)} distinct documents, too few for {folds} folds; "
            "add documents, or give fewer folds"
        )
    random.Random(seed).shuffle(documents)
    tests, made = [documents[n::folds] for n in range(folds)], []
    for n, test in enumerate(tests):
        dev = tests[(n + 1) % folds][: max(1, len(documents) // 10)]
        held_out = {document.id for document in (*dev, *test)}
        train = [document for document in documents if document.id not in held_out]
        made.append(replace(corpus, train=train, dev=dev, test=test))
    return made


def with_own_ids(documents: Iterable[Document]) -> list[Document]:
    """The documents, with a number added to each id that an earlier one has."""
    uses, named = Counter[str](), []
    for one in documents:
        uses[one.id] += 1
        named.append(replace(one, id=f"{one.id}#{uses[one.id]}") if uses[one.id] > 1 else one)
    return named


def _distinct(documents: Iterable[Document]) -> list[Document]:
    by_words: dict[tuple[str, ...], Document] = {}
    for document in documents:
        by_words.setdefault(tuple(document.words), document)
    return list(by_words.values())


def hold_out(items: Sequence[T], seed: int, splits: int, most: int = sys.maxsize) -> list[list[T]]:
    """The items to train on, and then each held-out split: a random tenth, of at most `most`."""
    shuffled, size = list(items), min(max(1, len(items) // 10), most)
    random.Random(seed).shuffle(shuffled)
    return [
        shuffled[splits * size :],
        *(shuffled[n * size : (n + 1) * size] for n in range(splits)),
    ]
