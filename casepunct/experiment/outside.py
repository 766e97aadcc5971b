"""Scores the output of somebody else's system: restored text, or a table of predictions."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from casepunct.corpora import folder, sentences
from casepunct.corpora.corpus import Corpus, Document
from casepunct.corpora.iwslt import is_iwslt, read_iwslt, split_clitics
from casepunct.corpora.texts import texts_in
from casepunct.errors import CasepunctError
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.run_data import PREDICTION_FILES
from casepunct.experiment.system_output import SystemOutput, Trainer
from casepunct.experiment.workspace import Workspace
from casepunct.languages import find_language
from casepunct.storage.files import file_sha256, read_text
from casepunct.terminal.progress import Timings
from casepunct.text import NOCHANGE, Label
from casepunct.text.alignment import pairs
from casepunct.text.case import straighten

_LEAST_SHARED = 0.6  # Output that shares fewer of the corpus's words is of some other text.


def check(recipe: Recipe) -> None:
    """Refuse output that is missing, before any text is read."""
    if not Path(recipe.source).exists():
        raise CasepunctError(f"{recipe.source}: no such file or folder; check the path")


def trainer(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> Trainer:
    """A function that gives the system's label for each of the corpus's words."""
    output = SystemOutput([{}], None, details={"files": {}, "other_words": {}})
    for split, files in _files(Path(recipe.source), recipe.splits).items():
        wanted = corpus.splits[split]
        given = [one for path in files for one in _read(path, recipe, corpus.has_case)]
        labels, shared = _aligned(wanted, given, corpus.has_case and recipe.task == "stream")
        if not len(labels) or shared < _LEAST_SHARED * len(labels):
            raise CasepunctError(
                f"{files[0] if len(files) == 1 else recipe.source}: has only {shared:,} of the "
                f"{len(labels):,} words of {corpus.name}'s {split} split; restore the text that "
                "`export --bare` writes, or pass the right --corpus and --split"
            )
        output.rounds[0][split] = labels
        output.details["files"] |= {path.name: file_sha256(path) for path in files}
        if other := max(len(labels), sum(len(one.words) for one in given)) - shared:
            output.details["other_words"][split] = other
            output.notes.append(
                f"This was not scored on quite the same words: {other:,} of the {len(labels):,} in "
                f"{split} were changed, dropped or added. A changed word is scored in the place "
                "of the one that it replaces, and a dropped one as left bare."
            )
    return partial(_given, output)


def _given(output: SystemOutput, workspace: Workspace, timings: Timings) -> SystemOutput:
    return output


def _files(path: Path, splits: Sequence[str]) -> dict[str, list[Path]]:
    """The files of each split. What is named for none is of the last split that is wanted."""
    named = folder.own_splits(path)
    named |= {
        split: [path / name] for split, name in PREDICTION_FILES.items() if (path / name).is_file()
    }
    if path.is_file() and folder.split_of(path) in splits:
        named = {str(folder.split_of(path)): [path]}
    chosen = {split: named[split] for split in splits if split in named} or {splits[-1]: [path]}
    return {split: list(chain(*map(folder.files_in, own))) for split, own in chosen.items()}


def _read(path: Path, recipe: Recipe, has_case: bool) -> list[Document]:
    text, language = read_text(path), find_language(recipe.lang)
    if is_iwslt(text):
        return [read_iwslt(path, text)]
    if {"word", "predicted"} <= set(text.lstrip().partition("\n")[0].lower().split()):
        return [_table(path, text)]
    if recipe.task == "sentences":
        return list(sentences.read_sentences(path, partial(sentences.split_by_rule, language)))
    found = [Document.from_text(id or path.name, own, language) for id, own in texts_in(path, text)]
    return found if has_case else list(map(split_clitics, found))


def _table(path: Path, text: str) -> Document:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header, words, labels = [name.strip() for name in lines[0][1].lower().split("\t")], [], []
    for number, line in lines[1:]:
        try:
            row = dict(zip(header, map(str.strip, line.split("\t")), strict=False))
            words.append(row["word"])
            labels.append(Label.parse(row["predicted"]).name)
        except (KeyError, ValueError):
            raise CasepunctError(
                f"{path}, line {number}: give a word and a class such as CAP1+COMMA, between tabs"
            ) from None
    return Document(path.name, words, labels)


def _aligned(
    wanted: Sequence[Document], given: Sequence[Document], keeps_case: bool
) -> tuple[np.ndarray, int]:
    """A label for each wanted word, and how many of those words the system has as they are."""
    order = {document.id: at for at, document in enumerate(wanted)}
    if all(document.id in order for document in given):
        given = sorted(given, key=lambda document: order[document.id])
    ours, theirs = (
        [straighten(word.lower()) for one in side for word in one.words] for side in (wanted, given)
    )
    parsed = [Label.parse(name) for document in given for name in document.labels]
    labels, shared = np.full(len(ours), NOCHANGE, object), 0
    for a, b in pairs(ours, theirs):
        labels[a] = (parsed[b] if keeps_case else parsed[b]._replace(case=NOCHANGE)).name
        shared += ours[a] == theirs[b]
    return labels, shared
