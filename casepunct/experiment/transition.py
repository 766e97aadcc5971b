"""Trains the models of Ballesteros & Wanner from a recipe."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from casepunct.corpora.catalogue import find_corpus
from casepunct.corpora.corpus import Corpus, Document, checksum
from casepunct.corpora.folder import split_files, training_texts
from casepunct.errors import require_extra
from casepunct.evaluation.scores import score
from casepunct.experiment.inputs import gold_labels, scored_splits
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.system_output import SystemOutput, Trainer
from casepunct.experiment.workspace import Workspace
from casepunct.languages import english
from casepunct.models import Passage
from casepunct.storage.archive import pack, unpack
from casepunct.storage.files import digest, file_sha256, write_bytes
from casepunct.storage.model_folder import SavedModel
from casepunct.terminal.progress import Timings
from casepunct.text import NOCHANGE, Label, lower
from casepunct.text.tokens import treebank_tokens
from casepunct.transition.system import oracle, replay
from casepunct.transition.vectors import Vectors, read_vectors, train_vectors

if TYPE_CHECKING:
    from casepunct.transition.model import TransitionModel

TRAINED_VECTORS = "train"
_REVISION = 1  # This is in every cache key. Raise it when training gives other results.


def check(recipe: Recipe) -> None:
    """Refuse a recipe that cannot be run, before any text is read."""
    if recipe.model != "final-period":
        require_extra("torch", "lstm")


def trainer(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> Trainer:
    """A function that trains the recipe's model."""
    if recipe.model == "final-period":
        return partial(_final_period, scored_splits(recipe, corpus))
    return trainer_with(recipe, corpus, _vectors(recipe, corpus, workspace))


def trainer_with(recipe: Recipe, corpus: Corpus, vectors: Vectors | None) -> Trainer:
    """The same for a network, given its word vectors."""
    return partial(_train, recipe, corpus, vectors)


def vectors_in(model: SavedModel) -> Vectors | None:
    """The word vectors that a stored network was given."""
    stored = model.state["design"]["vectors"]
    return stored and Vectors(**stored)


def _final_period(
    splits: dict[str, Sequence[Document]], workspace: Workspace, timings: Timings
) -> SystemOutput:
    def labels(documents: Sequence[Document]) -> np.ndarray:
        last = Label(after=(".",)).name
        rows = ([NOCHANGE] * (len(document.words) - 1) + [last] for document in documents)
        return np.array([label for row in rows for label in row], object)

    rounds = [{name: labels(split) for name, split in splits.items()}]
    return SystemOutput(rounds, None, ["The baseline adds one period, after the last word."])


def _train(
    recipe: Recipe, corpus: Corpus, vectors: Vectors | None, workspace: Workspace, timings: Timings
) -> SystemOutput:
    from casepunct.transition import training

    settings = training.Settings(
        network=recipe.model,
        cased=recipe.task == "sentences",
        **{
            key: getattr(recipe, key)
            for key in ("optimiser", "dropout", "epochs", "patience", "seed", "averaged_steps")
        },
    )

    def dev_f(model: "TransitionModel") -> float:
        table = {"doc": 0, "gold": gold_labels(corpus.dev), "predicted": _label(model, corpus.dev)}
        return score(pd.DataFrame(table), recipe.measure)["f"]

    vectors_key = vectors and digest([vectors.words, vectors.matrix[::100].tolist()])
    course = asdict(settings) | {"epochs": None}  # A run with more epochs goes on from this one.
    key = [_REVISION, course, checksum(corpus.train), checksum(corpus.dev), vectors_key]
    checkpoint = workspace.cached_path("checkpoints", key, ".pt")
    texts = [(document.words, document.labels) for document in corpus.train]
    with training.one_thread():
        model, epochs = training.train(
            texts, dev_f, settings, vectors, checkpoint, workspace.verbose
        )
        timings["train"] = round(sum(epoch["seconds"] for epoch in epochs), 1)
        model.beam = recipe.beam
        offsets = [training.offset_shift(model, dev_f)] if recipe.offset else []
        with timings.stage("test"):
            splits = scored_splits(recipe, corpus)
            rounds = [{name: _label(model, split) for name, split in splits.items()}]
    sources = recipe.vector_corpora if recipe.vectors == TRAINED_VECTORS else [recipe.vectors]
    names = [Path(source).name for source in sources if source]
    outside = {"word vectors": names} if names else {}
    details = {"epochs": epochs, "offsets": offsets, "outside": outside}
    return SystemOutput(rounds, model.to_saved(), _notes(recipe), details)


def _label(model: "TransitionModel", documents: Sequence[Document]) -> np.ndarray:
    passages = [Passage(document.words, english()) for document in documents]
    predictions = model.predict(passages)
    return np.array([label.name for one in predictions for label in one.labels], object)


def _vectors(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> Vectors | None:
    if recipe.vectors != TRAINED_VECTORS:
        return read_vectors(workspace.data_root / recipe.vectors) if recipe.vectors else None
    folders = [find_corpus(name, workspace.data_root) for name in recipe.vector_corpora]
    files = [file_sha256(path) for folder in folders for path in split_files(folder, "train")]
    cached = workspace.cached_path("vectors", [_REVISION, files or checksum(corpus.train)], ".npz")
    if cached and cached.is_file():
        return Vectors(**unpack(cached.read_bytes()))
    workspace.say("Training word vectors")
    if folders:
        lines = (line for _, text in training_texts(folders) for line in text.split("\n"))
        tokens: Iterable[Iterable[str]] = map(treebank_tokens, lines)
    else:
        tokens = map(_tokens, corpus.train)
    vectors = train_vectors([[sys.intern(lower(token)) for token in line] for line in tokens])
    if cached:
        write_bytes(cached, pack(vars(vectors)))
    return vectors


def _tokens(document: Document) -> list[str]:
    return replay(document.words, oracle(document.labels))


def _notes(recipe: Recipe) -> list[str]:
    notes = []
    if recipe.task == "sentences":
        notes.append("The paper's figures are on CoNLL-2009 and the French Treebank.")
    else:
        notes.append("SHIFT also chooses the word's case, and an article is one sequence.")
    if recipe.vectors == TRAINED_VECTORS:
        source = ", ".join(recipe.vector_corpora) or "the training split alone (no outside text)"
        notes.append(f"Skip-gram vectors from {source} stand in for Gigaword's skip-n-gram ones.")
    if recipe.offset:
        notes.append("SHIFT has an offset, chosen on dev to favour recall. The paper has none.")
    if recipe.optimiser == "adam":
        notes.append("Adam, chosen on dev, stands in for the authors' SGD.")
    return notes
