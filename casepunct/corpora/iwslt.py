"""The IWSLT benchmark's format: a word and its label on each line, with clitics split off."""

import re
from collections.abc import Sequence
from pathlib import Path

from casepunct.corpora.corpus import Corpus, Document
from casepunct.errors import CasepunctError
from casepunct.languages import english
from casepunct.storage.files import read_text
from casepunct.text import NOCHANGE, Label

_MARKS = {"O": (), "COMMA": (",",), "PERIOD": (".",), "QUESTION": ("?",)}
_NEAREST = {":": ",", ";": ".", "!": "."}
_FIRST_ROW = re.compile(rf"\s*\S+[ \t]+({'|'.join(_MARKS)})\s*$", re.M)


def is_iwslt(text: str) -> bool:
    """Whether the first line is a word and one of the benchmark's labels."""
    return bool(_FIRST_ROW.match(text))


def read_iwslt(path: Path, text: str) -> Document:
    """The whole file as one document."""
    words, labels = [], []
    for number, line in enumerate(text.split("\n"), 1):
        *word, label = line.split() or ["O"]
        if label not in _MARKS:
            raise CasepunctError(
                f"{path}, line {number}: no label; end it with one of {', '.join(_MARKS)}"
            )
        if word:
            words.append(" ".join(word))
            labels.append(Label(after=_MARKS[label]).name)
    return Document(path.name, words, labels)


def load_iwslt(path: Path, recognised: bool = False) -> Corpus | None:
    """The benchmark's folder, or one file of its format as a test set. Anything else gives `None`.

    With `recognised`, the test set is a recogniser's output and not the reference transcript.
    """
    if path.is_file():
        text = read_text(path)
        return (
            Corpus(str(path), [], [], [read_iwslt(path, text)], False) if is_iwslt(text) else None
        )
    names = {
        "train": "train*",
        "dev": "dev2012",
        "test": "test2011asr" if recognised else "test2011",
    }
    files = [sorted([*path.glob(name), *path.glob(f"{name}.gz")])[:1] for name in names.values()]
    if not files[-1]:
        return None
    train, dev, test = ([read_iwslt(one, read_text(one)) for one in own] for own in files)
    return Corpus(str(path), train, dev, test, has_case=False)


def join_clitics(tokens: Sequence[str]) -> tuple[list[str], list[int]]:
    """Whole words, and the place of each one's last token, which carries its label."""
    words: list[str] = []
    places: list[int] = []
    for at, token in enumerate(tokens):
        if words and token in english().clitics:
            words[-1] += token
            places[-1] = at
        else:
            words.append(token)
            places.append(at)
    return words, places


def split_clitics(document: Document) -> Document:
    """Ordinary text in the benchmark's terms, which have three marks and no abbreviation's stop."""
    words, labels = list[str](), list[str]()
    for word, name in zip(document.words, document.labels, strict=True):
        parts, label = english().split_clitic(word) if "'" in word else (word,), Label.parse(name)
        owns_stop = label.after[:1] == (".",) and english().is_abbreviation(word)
        marks = label.after[1:] if owns_stop else label.after
        words += parts
        labels += [NOCHANGE] * (len(parts) - 1)
        labels.append(Label(after=tuple(_NEAREST.get(mark, mark) for mark in marks[-1:])).name)
    return Document(document.id, words, labels)
