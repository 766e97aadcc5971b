"""Trains the models of Baldwin & Joseph from a recipe."""

from pathlib import Path
from typing import Any

from casepunct.annotation.annotator import DATA_FILES
from casepunct.classifiers.retagging import Retagger
from casepunct.classifiers.svm import LinearSVM
from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.corpora.corpus import Corpus
from casepunct.errors import CasepunctError
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import base_table, gold_labels, make_annotator
from casepunct.experiment.outcome import Outcome
from casepunct.experiment.recipe import Recipe
from casepunct.features.feature_set import FeatureSet, load_feature_set
from casepunct.features.priors import PRIORS_FILE
from casepunct.features.vectorizer import FeatureVectorizer, data_files_of
from casepunct.resources.data_files import DataFiles
from casepunct.resources.progress import Timings


def features_of(recipe: Recipe) -> FeatureSet:
    features = load_feature_set(recipe.features).without(recipe.drop)
    if not features.templates:
        raise CasepunctError(f"dropping {', '.join(recipe.drop)} leaves no feature; drop less")
    return features


def train(
    recipe: Recipe,
    corpus: Corpus,
    features: FeatureSet,
    data: DataFiles,
    context: Context,
    timings: Timings,
) -> Outcome:
    annotator = make_annotator(data, context)
    with timings.stage("sliding window"):
        tables = {name: base_table(split, annotator) for name, split in corpus.splits.items()}
    classifier = TokenClassifier(FeatureVectorizer(features, data), _classifier(recipe, context))
    retagger = Retagger(classifier, annotator, recipe.iters, recipe.tol, recipe.folds)
    context.say("Training")
    retagger.fit(
        tables["train"], gold_labels(corpus.train), (tables["dev"], gold_labels(corpus.dev))
    )
    timings.update(retagger.timings_)
    with timings.stage("test"):
        staged = zip(
            retagger.dev_predictions_, retagger.staged_predict(tables["test"]), strict=True
        )
        rounds = [{"dev": dev, "test": test} for dev, test in staged]
    files = [*DATA_FILES, *data_files_of(features)]
    details = {
        "features": retagger.rounds_[-1].vectorizer_.encoder_.n_features,
        "offsets": [getattr(model.classifier_, "offset_", 0) for model in retagger.rounds_],
        "data_files": {name: data.sha256(name) for name in files},
    }
    return Outcome(rounds, retagger.to_saved(), _notes(recipe, corpus, data, files), details)


def _classifier(recipe: Recipe, context: Context) -> Any:
    return LinearSVM(
        C=recipe.c,
        scheme=recipe.scheme,
        offset="dev" if recipe.offset else 0.0,
        min_class_count=recipe.min_class_count,
        random_state=recipe.seed,
        n_jobs=context.jobs,
    )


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
    if recipe.offset:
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
