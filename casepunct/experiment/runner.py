"""The one way to run a recipe."""

import platform
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

import casepunct
from casepunct.corpora import news
from casepunct.corpora.corpus import Corpus, Document, checksum, source_of
from casepunct.corpora.labelling import BLOCK
from casepunct.corpora.noise import DESCRIPTIONS
from casepunct.evaluation.scores import lenient_score, score
from casepunct.experiment import linear, outside, saved, transition
from casepunct.experiment.inputs import gold_labels
from casepunct.experiment.loading import load_folds
from casepunct.experiment.recipe import LINEAR_MODELS, Recipe
from casepunct.experiment.run_data import FORMAT_VERSION
from casepunct.experiment.run_folder import Run
from casepunct.experiment.system_output import SystemOutput, Trainer, pooled
from casepunct.experiment.workspace import Workspace
from casepunct.storage.files import digest
from casepunct.terminal.progress import Timings

_LIBRARIES = ("numpy", "scikit-learn", "spacy", "nltk")
_FAMILIES = {**dict.fromkeys(LINEAR_MODELS, linear), "saved": saved, "outside": outside}


@dataclass(frozen=True)
class Job:
    """A recipe with all that it reads from disk, so that any machine can carry it out."""

    recipe: Recipe
    folds: Sequence[Corpus]
    trainers: Sequence[Trainer]
    timings: Timings


def family_of(recipe: Recipe) -> ModuleType:
    """The module that checks and trains a recipe's kind of model."""
    return _FAMILIES.get(recipe.model, transition)


def prepare(recipe: Recipe, workspace: Workspace) -> Job:
    """Read and check all that a recipe needs."""
    timings = Timings()
    with timings.stage("read"):
        family = family_of(recipe)
        family.check(recipe)
        folds = load_folds(recipe, workspace)
        trainers = [family.trainer(recipe, fold, workspace) for fold in folds]
    return Job(recipe, folds, trainers, timings)


def execute(job: Job, workspace: Workspace) -> Run:
    """Train, predict and score."""
    recipe, timings = job.recipe, Timings(job.timings)
    workspace = replace(workspace, keep_models=workspace.keep_models and len(job.folds) == 1)
    output = pooled([train(workspace, timings) for train in job.trainers])
    corpus = replace(
        job.folds[0],
        train=job.folds[0].train if recipe.trains else [],
        dev=[document for fold in job.folds for document in fold.dev],
        test=[document for fold in job.folds for document in fold.test],
    )
    predictions = {
        split: _predictions(corpus.splits[split], labels, corpus.has_case, recipe.resplit)
        for split, labels in output.rounds[-1].items()
    }
    measure = recipe.measure if corpus.has_case else "punctuation"
    rounds = _score_rounds(output, predictions, measure)
    if not corpus.has_case:
        output.notes.append(f"IWSLT marks no talks, so each {BLOCK} words count as a document.")
    if corpus.name == news.NAME:
        output.notes.insert(0, "ABC News and CNN articles of 2017 stand in for the paper's text.")
    if recipe.input != "clean":
        output.notes.append(DESCRIPTIONS[recipe.input].format(rate=recipe.error_rate))
    record: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "settings": asdict(recipe),
        "signature": _signature(recipe, corpus),
        "timings": timings,
        "measure": measure,
        "scores": {split: rounds[-1][split] for split in predictions},
        "rounds": rounds,
        "notes": output.notes,
        "details": output.details,
    }
    model = output.model if workspace.keep_models else None
    if model:
        trained_on = {"corpus": Path(corpus.name).name, **record["signature"]["split"]["train"]}
        about = {
            **model.about,
            "languages": [recipe.lang],
            "casepunct": casepunct.__version__,
            "trained_on": trained_on,
            "outside": output.details.get("outside", {}),
        }
        model = replace(model, about=about)
    folds = job.folds if workspace.keep_evidence else ()
    return Run(record, predictions, model, output.evidence, folds)


def _predictions(
    documents: Sequence[Document], labels: np.ndarray, has_case: bool, by_source: bool
) -> pd.DataFrame:
    ids = [source_of(one.id) if by_source else one.id for one in documents]
    table = {
        "doc": [
            id if has_case else f"{id}:{at // BLOCK + 1}"
            for id, one in zip(ids, documents, strict=True)
            for at in range(len(one.words))
        ],
        "word": [word for document in documents for word in document.words],
        "gold": gold_labels(documents),
        "predicted": labels,
    }
    return pd.DataFrame(table, dtype=object)


def _score_rounds(
    output: SystemOutput, predictions: dict[str, pd.DataFrame], measure: str
) -> list[dict[str, Any]]:
    rounds = []
    for before, labels in zip([None, *output.rounds], output.rounds, strict=False):
        scores: dict[str, Any] = {
            split: score(table.assign(predicted=labels[split]), measure)
            for split, table in predictions.items()
        }
        last = list(labels)[-1]
        changed = before and int(np.sum(np.not_equal(before[last], labels[last])))
        if "test" in labels and measure == "classes":
            scores["test_lenient"] = lenient_score(
                predictions["test"].assign(predicted=labels["test"])
            )
        rounds.append({**scores, "changed": changed})
    return rounds


def _signature(recipe: Recipe, corpus: Corpus) -> dict[str, Any]:
    splits = {
        name: {
            "documents": len(documents),
            "words": sum(len(document.words) for document in documents),
            "checksum": checksum(documents),
        }
        for name, documents in corpus.splits.items()
    }
    return {
        "corpus": Path(corpus.name).name,
        "checksum": digest(splits),
        "split": splits,
        "labels": sorted({label for document in corpus.train for label in document.labels}),
        "seed": recipe.seed,
        "versions": {
            "casepunct": casepunct.__version__,
            "python": platform.python_version(),
            **{library: metadata.version(library) for library in _LIBRARIES},
        },
    }
