"""A user's corpus: a file or a folder, with or without its own splits."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from casepunct.corpora.corpus import (
    SPLITS,
    Corpus,
    Document,
    hold_out,
    split_by_document,
    with_own_ids,
)
from casepunct.corpora.released import is_released, read_released
from casepunct.corpora.texts import texts_in
from casepunct.errors import CasepunctError
from casepunct.languages import Language
from casepunct.storage.files import read_text
from casepunct.terminal.progress import note

Reader = Callable[[Path], Iterable[Document]]
_SPLIT_NAME = re.compile(
    r"(?:.*[-_.])?(?:(?P<train>train(?:ing)?)|(?P<dev>dev|development|valid(?:ation)?)"
    r"|(?P<test>test))(?:-\w{1,3}(?=\.conllu))?(?:\.\w+)*",
    re.I,
)
_BLOCK = re.compile(r".{2000}.*?(?:\n|(?<=[^\W\d]{4}[.?]) |\Z)|.+", re.S)
_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|source)(\.\w+)?|thumbs\.db|desktop\.ini", re.I)


def read_documents(path: Path, language: Language | None = None) -> Iterator[Document]:
    """The documents of one file, in whichever format it is."""
    text = read_text(path)
    if is_released(path, text):
        yield from read_released(path, text)
    else:
        for id, body in texts_in(path, text):
            yield Document.from_text(id or "", body, language)


def load_folder(path: Path, seed: int = 0, reader: Reader = read_documents) -> Corpus:
    """Use the folder's own train, dev and test (files or folders), or else split by document."""
    if not path.exists():
        raise CasepunctError(f"{path}: no such corpus; check the path, and --data-root")
    own = own_splits(path)
    if len(own) == len(SPLITS):
        splits = {split: read_all(own[split], path, reader) for split in SPLITS}
        corpus = Corpus(str(path), splits["train"], splits["dev"], splits["test"])
    elif "train" in own and len(own) > 1:
        (missing,) = set(SPLITS) - set(own)
        raise CasepunctError(
            f"{path}: has {' and '.join(own)} but no {missing}; add it, "
            "or rename the others to have the documents split at random"
        )
    else:
        documents = read_all([path], path if path.is_dir() else path.parent, reader)
        if not documents:
            raise CasepunctError(f"{path}: the corpus is empty; add text, JSON Lines or SGML files")
        corpus = split_by_document(str(path), documents, seed)
    brought = {doc.columns is not None for split in corpus.splits.values() for doc in split}
    if len(brought) > 1:
        raise CasepunctError(f"{path}: mixes exported tables with text; keep one kind in it")
    return corpus.checked()


def load_references(path: Path, seed: int, reader: Reader) -> Corpus:
    """A corpus to score on, which needs no training text. It is split as `load_folder` does it.

    A file that is named for a split, and a corpus too small to split, are scored whole.
    """
    own, root = own_splits(path), path if path.is_dir() else path.parent
    if path.is_file() and split_of(path):
        own = {"test": [path]}
    if own.keys() - {"train"}:
        dev, test = (read_all(own.get(split, []), root, reader) for split in SPLITS[1:])
        return Corpus(str(path), [], dev, test)
    documents = read_all([path], root, reader)
    if len({tuple(document.words) for document in documents}) < len(SPLITS):
        return Corpus(str(path), [], [], documents)
    return split_by_document(str(path), documents, seed)


def split_of(path: Path) -> str | None:
    """The split that a file's or folder's name stands for."""
    match = _SPLIT_NAME.fullmatch(path.name)
    return match.lastgroup if match else None


def own_splits(folder: Path) -> dict[str, list[Path]]:
    """The files and folders whose names say which split they are."""
    found: dict[str, list[Path]] = {}
    for entry in sorted(folder.iterdir()) if folder.is_dir() else []:
        # A release of Universal Dependencies has each split twice: as CoNLL-U and as plain text.
        is_copy = entry.suffix == ".txt" and entry.with_suffix(".conllu").exists()
        if (split := split_of(entry)) and not (entry.name.startswith(".") or is_copy):
            found.setdefault(split, []).append(entry)
    return found


def split_files(folder: Path, split: str) -> list[Path]:
    """The files of one of a corpus's own splits."""
    files = [path for entry in own_splits(folder).get(split, []) for path in files_in(entry)]
    if not files:
        raise CasepunctError(
            f"{folder}: no {split} file; pass --data-root, the folder that holds the corpora "
            "listed in data/corpora.toml"
        )
    return files


def training_texts(folders: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """The id and text of each document in the `train` files of some corpora."""
    paths = [(folder, path) for folder in folders for path in split_files(folder, "train")]
    for folder, path in paths:
        for number, (id, text) in enumerate(texts_in(path), 1):
            yield f"{folder.name}/{id or number}", text


def read_all(entries: Iterable[Path], root: Path, reader: Reader) -> list[Document]:
    """The documents with words in these files and folders, each under an id of its own."""
    documents = []
    for path in (path for entry in entries for path in files_in(entry)):
        found = [document for document in reader(path) if document.words]
        if not found:
            note(f"{path}: no words; skipped")
        name = " ".join(path.relative_to(root).as_posix().split())
        documents += [replace(document, id=document.id or name) for document in found]
    return with_own_ids(documents)


def files_in(entry: Path) -> list[Path]:
    """A file itself, or the files under a folder that are neither hidden nor about it."""
    if not entry.is_dir():
        return [entry]
    return [
        path
        for path in sorted(entry.rglob("*"))
        if path.is_file()
        and not _ABOUT_THE_CORPUS.fullmatch(path.name)
        and not any(part.startswith(".") for part in path.relative_to(entry).parts)
    ]


def train_and_dev_texts(path: Path) -> tuple[list[str], list[str]]:
    """A corpus's own train and dev texts, or else a tenth of it held out. Test is never read."""
    if not path.exists():
        raise CasepunctError(f"{path}: no such corpus; check the path, and --data-root")

    def texts(entries: list[Path]) -> list[str]:
        return [text for entry in entries for file in files_in(entry) for _, text in texts_in(file)]

    own = own_splits(path)
    if "train" in own and "dev" in own:
        return texts(own["train"]), texts(own["dev"])
    # Neighbouring sentences repeat each other, so the text is held out in blocks.
    blocks = _BLOCK.findall("\n".join(texts(own.get("train", [path]))))
    if len(blocks) < 2:
        raise CasepunctError(f"{path}: too little text to train on; give some thousands of words")
    train, dev = hold_out(blocks, seed=0, splits=1, most=200)
    return train, dev
