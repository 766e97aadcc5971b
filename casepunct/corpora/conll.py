"""Treebanks in CoNLL-U and CoNLL-2009, as surface tokens or as running text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from casepunct.errors import CasepunctError

_FIRST_ROW = re.compile(r"\s*+(?:#.*\n\s*+)*+\d+(?:-\d+)?(?:\t[^\t\n]*+){5,}")
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")
_CONLL_U_FIELDS = 10
_SENTENCES_A_DOCUMENT = 25  # A treebank that marks no documents is cut into ones of this length.


class Sentence(NamedTuple):
    """`document` is the id of the document that the sentence opens, if it opens one."""

    id: str
    tokens: list[str]
    text: str
    document: str | None


def is_conll(path: Path, text: str) -> bool:
    """Whether a file's name or its first row is a treebank's."""
    return ".conll" in path.name.lower() or bool(_FIRST_ROW.match(text))


def sentences_in(path: Path, text: str) -> Iterator[Sentence]:
    """Surface tokens: `zum` stays whole, and its parts and any empty nodes are passed over."""
    comments, tokens, written, covered = dict[str, str](), list[str](), "", 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        fields = line.strip().split("\t" if "\t" in line else None)
        if not line.strip():
            if tokens:
                document = comments.get("newdoc id", comments.get("newdoc"))
                yield Sentence(comments.get("sent_id", ""), tokens, written.strip(), document)
            comments, tokens, written, covered = {}, [], "", 0
        elif line.lstrip().startswith("#"):
            key, _, value = line.lstrip("# \t").partition("=")
            comments[key.strip()] = value.strip()
        elif len(fields) < 2 or not (match := _ID.fullmatch(fields[0])):
            raise CasepunctError(f"{path}, line {number}: not a CoNLL row; give an id, then a word")
        elif match[2] != "." and int(match[1]) > covered:
            covered = int(match[3] or match[1])
            # In CoNLL-2009 an underscore stands for an unspoken word, such as a Spanish subject.
            if fields[1] != "_" or len(fields) == _CONLL_U_FIELDS:
                tokens.append(fields[1])
                written += fields[1] if "SpaceAfter=No" in fields[-1] else f"{fields[1]} "


def documents_in(path: Path, text: str) -> Iterator[tuple[str | None, str]]:
    """Each document's id, if it has one, and its text."""
    sentences = list(sentences_in(path, text))
    starts = [at for at, one in enumerate(sentences) if one.document is not None or not at]
    if len(starts) < 2:
        starts = list(range(0, len(sentences), _SENTENCES_A_DOCUMENT))
    for start, stop in zip(starts, [*starts[1:], len(sentences)], strict=False):
        yield sentences[start].document or None, " ".join(one.text for one in sentences[start:stop])
