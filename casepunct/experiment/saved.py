"""Scores a model that has already been trained: a shipped one, or any model folder."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from casepunct.corpora.corpus import Corpus, Document
from casepunct.corpora.labelling import label_of, restored_words
from casepunct.errors import CasepunctError
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.system_output import SystemOutput, Trainer
from casepunct.experiment.workspace import Workspace
from casepunct.languages import find_language
from casepunct.models import Model, Passage, open_model
from casepunct.restoring.restorer import load
from casepunct.storage.model_folder import find_model, model_checksum, read_model
from casepunct.terminal.progress import Timings, progress

_CONFIDENCES = ("case_confidence", "mark_confidence")
_TRAINED_BEFOREHAND = (
    "The model was trained beforehand, on other text than this corpus's training split."
)


def check(recipe: Recipe) -> None:
    """Refuse a model that is missing, before any text is read."""
    model_checksum(recipe.source)


def trainer(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> Trainer:
    """A function that has the model label each split. Nothing is trained."""
    splits: dict[str, Sequence[Document]] = {
        name: corpus.splits[name] for name in recipe.splits if corpus.splits[name]
    }
    if not splits:
        raise CasepunctError(f"{corpus.name}: has no {' or '.join(recipe.splits)} text; add some")
    model, about = open_model(recipe.source), read_model(find_model(recipe.source)).about
    load(model, lang=recipe.lang)  # This refuses a language that the model lacks.
    details = {"model_checksum": model_checksum(recipe.source), "about": about}
    return partial(_label, recipe, splits, corpus.has_case, model, details)


def _label(
    recipe: Recipe,
    splits: dict[str, Sequence[Document]],
    has_case: bool,
    model: Model,
    details: dict[str, Any],
    workspace: Workspace,
    timings: Timings,
) -> SystemOutput:
    labels, evidence = {}, {}
    restorer, language = load(model, lang=recipe.lang), find_language(recipe.lang)
    scores_case = has_case and recipe.task == "stream"
    for name, documents in splits.items():
        with timings.stage(name):
            if model.gives_final_labels and has_case:
                found = model.predict([Passage(one.words, language) for one in documents])
                labels[name] = np.array([each.name for one in found for each in one.labels], object)
                continue
            pairs = [
                pair
                for one in progress(
                    documents, f"scoring {name}", unit="doc", show=workspace.verbose
                )
                for pair in zip(
                    one.words, restored_words(restorer.predict, one.words, has_case), strict=True
                )
            ]
        chosen = (label_of(bare, word, language, scores_case) for bare, word in pairs)
        labels[name] = np.array([label.name for label in chosen], object)
        sureness = {key: [getattr(word, key, None) for _, word in pairs] for key in _CONFIDENCES}
        evidence[name] = pd.DataFrame(sureness, dtype=float)
    notes = [] if "trained_on" in details["about"] else [_TRAINED_BEFOREHAND]
    return SystemOutput([labels], None, notes, details, evidence)
