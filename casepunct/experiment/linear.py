"""Trains the models of Baldwin & Joseph from a recipe."""

from collections import Counter
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from casepunct.annotation.pipelines import find_pipeline
from casepunct.classifiers.crf import CRF
from casepunct.classifiers.decomposition import GOLD_PARTS, Decomposition
from casepunct.classifiers.ib1 import IB1
from casepunct.classifiers.kernel import KernelSVM
from casepunct.classifiers.model import RetaggingModel
from casepunct.classifiers.retagging import Retagger
from casepunct.classifiers.svm import LinearSVM
from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.classifiers.weights import telling_features
from casepunct.corpora.corpus import Corpus
from casepunct.errors import CasepunctError, require_extra
from casepunct.experiment.inputs import (
    base_table,
    gold_labels,
    gold_table,
    load_data,
    make_annotator,
    scored_splits,
)
from casepunct.experiment.provenance import linear_notes, outside_knowledge
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.system_output import SystemOutput, Trainer
from casepunct.experiment.workspace import Workspace
from casepunct.features.associations import ASSOCIATIONS_FILE
from casepunct.features.columns import ENGLISH_COLUMNS
from casepunct.features.feature_set import FeatureSet, load_feature_set
from casepunct.features.plugged import PLUGGED, ColumnFunction, plugged_column
from casepunct.features.vectorizer import FeatureVectorizer, data_files_of
from casepunct.languages import english
from casepunct.storage.data_files import DataFiles
from casepunct.terminal.progress import Timings

_EXPLAINED_CLASSES, _FEATURES_A_CLASS = 12, 8


def features_of(recipe: Recipe) -> FeatureSet:
    """The recipe's feature set, after its `add`, `drop`, `tag` and `fold_names`."""
    features = load_feature_set(recipe.features)
    if recipe.add:
        features = features.with_templates(recipe.add)
    features = replace(
        features.without(recipe.drop), fold_names=recipe.fold_names, lang=recipe.lang
    )
    if recipe.lang != english().code:
        features = features.without(set(ENGLISH_COLUMNS) & set(features.used_columns))
    if not features.templates:
        raise CasepunctError(f"dropping {', '.join(recipe.drop)} leaves no feature; drop less")
    if recipe.tag:
        features = replace(features, tag=int(recipe.tag) if recipe.tag.isdigit() else recipe.tag)
    return features


def check(recipe: Recipe) -> None:
    """Refuse a recipe that cannot be run, before any text is read."""
    find_pipeline(recipe.lang, recipe.spacy)
    features_of(recipe)
    if recipe.model == "crf":
        require_extra("pycrfsuite", "crf")


def trainer(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> Trainer:
    """A function that trains the recipe's model."""
    return trainer_with(recipe, corpus, features_of(recipe), load_data(recipe, corpus, workspace))


def trainer_with(recipe: Recipe, corpus: Corpus, features: FeatureSet, data: DataFiles) -> Trainer:
    """The same, given the features and the data files."""
    is_foreign = recipe.lang != english().code and not data.is_own(ASSOCIATIONS_FILE)
    if is_foreign and ASSOCIATIONS_FILE in data_files_of(features):
        raise CasepunctError(
            f"the clusters and statistics of {recipe.features} are English; count some with "
            f"`build associations --lang {recipe.lang} --source DIR`, and give them as `data`"
        )
    for name in features.plugged_columns:
        plugged_column(name)  # A missing one is reported before any work.
    plugged = {name: PLUGGED[name] for name in features.plugged_columns}
    return partial(_train, recipe, corpus, features, plugged, data)


def _train(
    recipe: Recipe,
    corpus: Corpus,
    features: FeatureSet,
    plugged: dict[str, ColumnFunction],
    data: DataFiles,
    workspace: Workspace,
    timings: Timings,
) -> SystemOutput:
    for name, function in plugged.items():  # Another process knows nothing of a notebook's columns.
        PLUGGED.register(name, function)
    annotator = make_annotator(recipe, data, workspace)
    scored = scored_splits(recipe, corpus)
    splits = {"train": corpus.train, **scored}
    with timings.stage("sliding window"):
        tag = gold_table if recipe.gold == "tags" else partial(base_table, tagging=recipe.tagging)
        tables = {name: tag(split, annotator) for name, split in splits.items()}
    gold = {name: gold_labels(split) for name, split in splits.items()}
    vectorizer = FeatureVectorizer(features, data, one_hot=recipe.model != "ib1")
    model = TokenClassifier(
        vectorizer, _classifier(recipe, workspace), recipe.keep_nochange, recipe.seed
    )
    training = tables["train"], gold["train"], (tables["dev"], gold["dev"])
    workspace.say("Training")
    if recipe.gold in GOLD_PARTS:
        with timings.stage("train"):
            fitted = [model.fit(*training)]
        rounds = [{name: model.predict(tables[name], gold=gold[name]) for name in scored}]
    else:
        retagger = Retagger(model, annotator, recipe.iters, recipe.tol, recipe.cross_fit)
        fitted = retagger.fit(*training).rounds_
        timings.update(retagger.timings_)
        rounds = [{"dev": labels} for labels in retagger.dev_predictions_]
        tables["dev"] = retagger.dev_table_
        if "test" in scored:
            with timings.stage("test"):
                for found, stage in zip(rounds, retagger.stages(tables["test"]), strict=True):
                    tables["test"], found["test"] = stage
    files = [*annotator.data_files, *data_files_of(features)]
    details = {
        "feature_set": asdict(features),
        "features": fitted[-1].vectorizer_.encoder_.n_features,
        "offsets": [getattr(one.classifier_, "offset_", 0) for one in fitted],
        "data_files": {name: data.sha256(name) for name in files},
        "outside": outside_knowledge(features, annotator),
    }
    if hasattr(fitted[-1].classifier_, "coef_"):
        common = [name for name, _ in Counter(gold["train"]).most_common(_EXPLAINED_CLASSES)]
        details["telling_features"] = telling_features(fitted[-1], common, _FEATURES_A_CLASS)
    is_kept = recipe.gold == "none" and workspace.keep_models
    saved = RetaggingModel(retagger, annotator, recipe.tagging).to_saved() if is_kept else None
    evidence = {
        name: fitted[-1].evidence(tables[name]) for name in scored if workspace.keep_evidence
    }
    notes = linear_notes(recipe, corpus, features, annotator)
    return SystemOutput(rounds, saved, notes, details, evidence)


def _classifier(recipe: Recipe, workspace: Workspace) -> Any:
    if recipe.model in ("ib1", "crf"):
        return IB1() if recipe.model == "ib1" else CRF(recipe.c)
    offset: float | str = "dev" if recipe.offset else 0.0
    if recipe.model == "kernel":
        return KernelSVM(recipe.c, recipe.kernel, offset, recipe.min_class_count)
    svm = LinearSVM(
        recipe.c, recipe.scheme, offset, recipe.min_class_count, recipe.seed, workspace.jobs
    )
    if recipe.combine == "none":
        return svm
    return Decomposition(svm, recipe.combine, recipe.gold if recipe.gold in GOLD_PARTS else None)
