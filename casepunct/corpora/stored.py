"""A corpus as a run read it, in one file, so that the run can be repeated without its sources."""

import gzip
import json
from collections.abc import Sequence
from pathlib import Path

from casepunct.corpora.corpus import SPLITS, Corpus, Document
from casepunct.errors import CasepunctError
from casepunct.storage.files import read_json, write_bytes

FORMAT_VERSION = 1


def write_folds(path: Path, folds: Sequence[Corpus]) -> None:
    """Store each document once, and each fold as the numbers of its documents."""
    documents: dict[str, int] = {}

    def number(document: Document) -> int:
        return documents.setdefault(json.dumps(vars(document)), len(documents))

    arranged = [{name: list(map(number, one.splits[name])) for name in SPLITS} for one in folds]
    state = {
        "format_version": FORMAT_VERSION,
        "name": Path(folds[0].name).name,
        "has_case": folds[0].has_case,
        "documents": list(map(json.loads, documents)),
        "folds": arranged,
    }
    # The default level takes ten times as long over labels, which repeat so much.
    write_bytes(path, gzip.compress(json.dumps(state).encode(), compresslevel=3, mtime=0))


def read_folds(path: Path) -> list[Corpus]:
    """The folds that `write_folds` was given."""
    state = read_json(path)
    try:
        if state["format_version"] > FORMAT_VERSION:
            raise CasepunctError(f"{path}: the format is too new; upgrade casepunct")
        documents = [Document(**fields) for fields in state["documents"]]
        folds = []
        for fold in state["folds"]:
            train, dev, test = ([documents[at] for at in fold[name]] for name in SPLITS)
            folds.append(Corpus(state["name"], train, dev, test, state["has_case"]))
        return folds
    except (IndexError, KeyError, TypeError):
        raise CasepunctError(f"{path}: damaged; copy the run's folder again") from None
