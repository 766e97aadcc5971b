"""Trains the models of Ballesteros & Wanner from a recipe."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from casepunct.corpora.catalogue import find_corpus
from casepunct.corpora.corpus import Corpus, Document, checksum
from casepunct.corpora.folder import split_files, training_texts
from casepunct.errors import require_extra
from casepunct.evaluation.scores import score
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import gold_labels
from casepunct.experiment.outcome import Outcome, Trainer
from casepunct.experiment.recipe import Recipe
from casepunct.languages import english
from casepunct.models import Passage
from casepunct.storage.archive import pack, unpack
from casepunct.storage.files import digest, file_sha256, write_bytes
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


def trainer(recipe: Recipe, corpus: Corpus, context: Context) -> Trainer:
    """A function that trains the recipe's model."""
    if recipe.model == "final-period":
        return partial(_final_period, corpus)
    return partial(_train, recipe, corpus, _vectors(recipe, corpus, context))


def _final_period(corpus: Corpus, context: Context, timings: Timings) -> Outcome:
    def labels(documents: Sequence[Document]) -> np.ndarray:
        last = Label(after=(".",)).name
        rows = ([NOCHANGE] * (len(document.words) - 1) + [last] for document in documents)
        return np.array([label for row in rows for label in row], object)

    rounds = [{"dev": labels(corpus.dev), "test": labels(corpus.test)}]
    return Outcome(rounds, None, ["The baseline adds one period, after the last word."])


def _train(
    recipe: Recipe, corpus: Corpus, vectors: Vectors | None, context: Context, timings: Timings
) -> Outcome:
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
    checkpoint = context.cached_path("checkpoints", key, ".pt")
    texts = [(document.words, document.labels) for document in corpus.train]
    with training.one_thread():
        model, epochs = training.train(texts, dev_f, settings, vectors, checkpoint, context.verbose)
        timings["train"] = round(sum(epoch["seconds"] for epoch in epochs), 1)
        model.beam = recipe.beam
        offsets = [training.offset_shift(model, dev_f)] if recipe.offset else []
        with timings.stage("test"):
            rounds = [{"dev": _label(model, corpus.dev), "test": _label(model, corpus.test)}]
    return Outcome(rounds, model.to_saved(), _notes(recipe), {"epochs": epochs, "offsets": offsets})


def _label(model: "TransitionModel", documents: Sequence[Document]) -> np.ndarray:
    passages = [Passage(document.words, english()) for document in documents]
    predictions = model.predict(passages)
    return np.array([label.name for one in predictions for label in one.labels], object)


def _vectors(recipe: Recipe, corpus: Corpus, context: Context) -> Vectors | None:
    if recipe.vectors != TRAINED_VECTORS:
        return read_vectors(context.data_root / recipe.vectors) if recipe.vectors else None
    folders = [find_corpus(name, context.data_root) for name in recipe.vector_corpora]
    files = [file_sha256(path) for folder in folders for path in split_files(folder, "train")]
    cached = context.cached_path("vectors", [_REVISION, files or checksum(corpus.train)], ".npz")
    if cached and cached.is_file():
        return Vectors(**unpack(cached.read_bytes()))
    context.say("Training word vectors")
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
