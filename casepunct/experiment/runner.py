"""The one way to run a recipe."""

import os
import platform
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import casepunct
from casepunct.corpora import news
from casepunct.corpora.corpus import Corpus, Document, checksum
from casepunct.evaluation.scores import score
from casepunct.experiment import linear
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import gold_labels, load_corpus, load_data
from casepunct.experiment.outcome import Outcome
from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.run_folder import FORMAT_VERSION, SCORED_SPLITS, Run, check_free
from casepunct.features.feature_set import FeatureSet
from casepunct.resources.data_files import DataFiles
from casepunct.resources.files import digest
from casepunct.resources.progress import Timings

_LIBRARIES = ("numpy", "scikit-learn", "spacy", "nltk")


def run(
    recipe: str | os.PathLike[str] | Recipe,
    *,
    out: str | os.PathLike[str] | None = None,
    jobs: int = -1,
    cache: bool = True,
    data_root: str | os.PathLike[str] = ".",
    progress: bool = False,
    **settings: Any,
) -> Run:
    """Run a recipe (a name, a file or a `Recipe`), with `settings` in place of its own.

    The result's `scores` is a DataFrame. With `out`, the run folder is written there.
    """
    loaded = recipe if isinstance(recipe, Recipe) else load_recipe(os.fspath(recipe))
    context = Context(jobs, cache, Path(data_root), progress)
    if out is not None:
        check_free(Path(out))
    result = execute(prepare(loaded.updated(settings), context), context)
    if out is not None:
        result.save(out)
    return result


@dataclass(frozen=True)
class Job:
    """A recipe with all that it reads from disk, so that any machine can carry it out."""

    recipe: Recipe
    corpus: Corpus
    features: FeatureSet
    data: DataFiles
    timings: Timings


def prepare(recipe: Recipe, context: Context) -> Job:
    timings = Timings()
    with timings.stage("read"):
        features = linear.features_of(recipe)
        corpus = load_corpus(recipe, context)
        data = load_data(recipe, context)
    return Job(recipe, corpus, features, data, timings)


def execute(job: Job, context: Context) -> Run:
    recipe, corpus, timings = job.recipe, job.corpus, Timings(job.timings)
    outcome = linear.train(recipe, corpus, job.features, job.data, context, timings)
    predictions = {
        split: _predictions(corpus.splits[split], outcome.rounds[-1][split])
        for split in SCORED_SPLITS
    }
    rounds = _score_rounds(outcome, predictions)
    if corpus.name == news.NAME:
        outcome.notes.insert(0, "ABC News and CNN articles of 2017 stand in for the paper's text.")
    record: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "settings": asdict(recipe),
        "signature": _signature(recipe, corpus),
        "timings": timings,
        "scores": {split: rounds[-1][split] for split in SCORED_SPLITS},
        "rounds": rounds,
        "notes": outcome.notes,
        "details": outcome.details,
    }
    model = outcome.model
    if model:
        trained_on = {"corpus": Path(corpus.name).name, **record["signature"]["split"]["train"]}
        about = {**model.about, "casepunct": casepunct.__version__, "trained_on": trained_on}
        model = replace(model, about=about)
    return Run(record, predictions, model)


def _predictions(documents: Sequence[Document], labels: np.ndarray) -> pd.DataFrame:
    table = {
        "doc": [document.id for document in documents for _ in document.words],
        "word": [word for document in documents for word in document.words],
        "gold": gold_labels(documents),
        "predicted": labels,
    }
    return pd.DataFrame(table, dtype=object)


def _score_rounds(outcome: Outcome, predictions: dict[str, pd.DataFrame]) -> list[dict[str, Any]]:
    rounds = []
    for before, labels in zip([None, *outcome.rounds], outcome.rounds, strict=False):
        scores: dict[str, Any] = {
            split: score(table.assign(predicted=labels[split]))
            for split, table in predictions.items()
        }
        changed = before and int(np.sum(np.not_equal(before["test"], labels["test"])))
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
