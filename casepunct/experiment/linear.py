"""Trains the models of Baldwin & Joseph from a recipe."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from casepunct.annotation.annotator import DATA_FILES
from casepunct.classifiers.crf import CRF
from casepunct.classifiers.decomposition import GOLD_PARTS, Decomposition
from casepunct.classifiers.ib1 import IB1
from casepunct.classifiers.kernel import KernelSVM
from casepunct.classifiers.model import RetaggingModel
from casepunct.classifiers.retagging import Retagger
from casepunct.classifiers.svm import LinearSVM
from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.corpora.corpus import Corpus
from casepunct.errors import CasepunctError, require_extra
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import (
    base_table,
    gold_labels,
    gold_table,
    load_data,
    make_annotator,
)
from casepunct.experiment.outcome import Outcome, Trainer
from casepunct.experiment.recipe import Recipe
from casepunct.features.associations import ASSOCIATIONS_FILE
from casepunct.features.feature_set import FeatureSet, load_feature_set
from casepunct.features.plugged import PLUGGED, ColumnFunction
from casepunct.features.priors import PRIORS_FILE
from casepunct.features.vectorizer import FeatureVectorizer, data_files_of
from casepunct.storage.data_files import DataFiles
from casepunct.terminal.progress import Timings

_EXPLAINED_CLASSES, _FEATURES_A_CLASS = 9, 8
_GOLD_NOTES = {
    "tags": "The taggers saw the gold case and marks, so this is a bound, not a system.",
    "punctuation": "The meta-classifier is given the gold punctuation: a bound, not a system.",
    "case": "The meta-classifier is given the gold case and acronyms: a bound, not a system.",
}


def features_of(recipe: Recipe) -> FeatureSet:
    """The recipe's feature set, after its `add`, `drop`, `tag` and `fold_names`."""
    features = load_feature_set(recipe.features)
    features = (features.with_templates(recipe.add) if recipe.add else features).without(
        recipe.drop
    )
    features = replace(features, fold_names=recipe.fold_names)
    if not features.templates:
        raise CasepunctError(f"dropping {', '.join(recipe.drop)} leaves no feature; drop less")
    if recipe.tag:
        features = replace(features, tag=int(recipe.tag) if recipe.tag.isdigit() else recipe.tag)
    return features


def check(recipe: Recipe) -> None:
    """Refuse a recipe that cannot be run, before any text is read."""
    features_of(recipe)
    if recipe.model == "crf":
        require_extra("pycrfsuite", "crf")


def trainer(recipe: Recipe, corpus: Corpus, context: Context) -> Trainer:
    """A function that trains the recipe's model."""
    features = features_of(recipe)
    plugged = {name: PLUGGED[name] for name in features.plugged_columns}
    return partial(_train, recipe, corpus, features, plugged, load_data(recipe, context))


def _train(
    recipe: Recipe,
    corpus: Corpus,
    features: FeatureSet,
    plugged: dict[str, ColumnFunction],
    data: DataFiles,
    context: Context,
    timings: Timings,
) -> Outcome:
    for name, function in plugged.items():  # Another process knows nothing of a notebook's columns.
        PLUGGED.register(name, function)
    annotator = make_annotator(data, context)
    with timings.stage("sliding window"):
        tag = gold_table if recipe.gold == "tags" else base_table
        tables = {name: tag(split, annotator) for name, split in corpus.splits.items()}
    gold = {name: gold_labels(split) for name, split in corpus.splits.items()}
    vectorizer = FeatureVectorizer(features, data, one_hot=recipe.model != "ib1")
    model = TokenClassifier(
        vectorizer, _classifier(recipe, context), recipe.keep_nochange, recipe.seed
    )
    training = tables["train"], gold["train"], (tables["dev"], gold["dev"])
    context.say("Training")
    if recipe.gold in GOLD_PARTS:
        with timings.stage("train"):
            fitted = [model.fit(*training)]
        rounds = [{name: model.predict(tables[name], gold=gold[name]) for name in ("dev", "test")}]
    else:
        retagger = Retagger(model, annotator, recipe.iters, recipe.tol, recipe.folds).fit(*training)
        fitted = retagger.rounds_
        timings.update(retagger.timings_)
        with timings.stage("test"):
            stages, rounds = retagger.stages(tables["test"]), []
            for dev, (table, test) in zip(retagger.dev_predictions_, stages, strict=True):
                rounds.append({"dev": dev, "test": test})
                tables |= {"dev": retagger.dev_table_, "test": table}
    files = [*DATA_FILES, *data_files_of(features)]
    details = {
        "features": fitted[-1].vectorizer_.encoder_.n_features,
        "offsets": [getattr(one.classifier_, "offset_", 0) for one in fitted],
        "data_files": {name: data.sha256(name) for name in files},
        **_explanation(fitted[-1], gold["train"]),
    }
    is_kept = recipe.gold == "none" and context.keep_models
    saved = RetaggingModel(retagger, annotator).to_saved() if is_kept else None
    evidence = {
        name: fitted[-1].evidence(tables[name]) for name in rounds[-1] if context.keep_evidence
    }
    return Outcome(rounds, saved, _notes(recipe, corpus, data, files), details, evidence)


def _classifier(recipe: Recipe, context: Context) -> Any:
    if recipe.model in ("ib1", "crf"):
        return IB1() if recipe.model == "ib1" else CRF(recipe.c)
    offset: float | str = "dev" if recipe.offset else 0.0
    if recipe.model == "kernel":
        return KernelSVM(recipe.c, recipe.kernel, offset, recipe.min_class_count)
    svm = LinearSVM(
        recipe.c, recipe.scheme, offset, recipe.min_class_count, recipe.seed, context.jobs
    )
    if recipe.combine == "none":
        return svm
    return Decomposition(svm, recipe.combine, recipe.gold if recipe.gold in GOLD_PARTS else None)


def _explanation(model: TokenClassifier, labels: np.ndarray) -> dict[str, Any]:
    if not hasattr(model.classifier_, "coef_"):
        return {}
    common = [name for name, _ in Counter(labels).most_common(_EXPLAINED_CLASSES)]
    known = (name for name in common if name in model.classifier_.classes_)
    return {"heaviest": {name: model.heaviest(name, _FEATURES_A_CLASS) for name in known}}


def _notes(recipe: Recipe, corpus: Corpus, data: DataFiles, files: list[str]) -> list[str]:
    """What a reader must know before setting the figures beside the paper's."""
    notes = []
    if corpus.train[0].columns is not None:
        notes.append(
            "Round 0 reads the corpus's own base features. Retagging and the saved model use "
            "our taggers, so the model suits new text only if the tag sets are the same."
        )
    else:
        notes.append("spaCy's lemmas and Penn tags and our chunker stand in for MORPH and fnTBL.")
        if not data.is_own("claws.npz"):
            notes.append(
                "CLAWS5 tags stand in for RASP's CLAWS7. They follow almost wholly from word and "
                "Penn tag, so an ablation understates what real CLAWS7 tags give."
            )
    if PRIORS_FILE in files and data.sources(PRIORS_FILE) != ["bnc"]:
        notes.append("Case counts over open corpora stand in for the BNC's.")
    if recipe.fold_names:
        notes.append("Proper nouns' tags are folded into common nouns', as a weaker tagger would.")
    if recipe.gold != "none":
        notes.append(_GOLD_NOTES[recipe.gold])
    if recipe.combine == "meta":
        notes.append("The meta-classifier is trained on dev, so its dev scores are too high.")
    if ASSOCIATIONS_FILE in files:
        sources = ", ".join(data.sources(ASSOCIATIONS_FILE))
        notes.append(f"Clusters and comma, stop and capital statistics are counted over {sources}.")
    if recipe.offset and recipe.model in ("svm", "kernel"):
        notes.append("NOCHANGE has an offset, chosen on dev to favour recall. The paper has none.")
    if recipe.scheme == "parts":
        notes.append(
            "The multi-class scheme, chosen on dev, is an output code: a class scores the mean "
            "of its case's SVM and its marks' SVM."
        )
    corpus_path = Path(corpus.name).resolve()
    own_names = {corpus_path.name, *([corpus_path.parent.name] if corpus_path.is_file() else [])}
    leaking = [name for name in files if own_names & set(data.sources(name))]
    if leaking:
        notes.append(
            f"Warning: {corpus_path.name} is among the sources of {', '.join(leaking)}, "
            "so these scores may be too high."
        )
    return notes
