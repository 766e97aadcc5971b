import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from casepunct.annotation.annotator import Annotator
from casepunct.classifiers.model import RetaggingModel
from casepunct.classifiers.retagging import Retagger
from casepunct.classifiers.svm import LinearSVM
from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.evaluation.scores import f_score
from casepunct.features.vectorizer import FeatureVectorizer
from casepunct.storage.model_folder import read_model, write_model


def retagger(**params):
    return Retagger(TokenClassifier(FeatureVectorizer(), LinearSVM()), **params)


def test_it_clones_pickles_saves_and_reloads(labelled, tmp_path):
    table, gold = labelled["test"]
    model = clone(retagger(iters=1))
    with pytest.raises(NotFittedError):
        model.predict(table)
    predicted = model.fit(*labelled["train"]).predict(table)
    assert f_score(gold, predicted) > 0.85
    write_model(tmp_path / "model", RetaggingModel(model, Annotator()).to_saved())
    reloaded = RetaggingModel.from_saved(read_model(tmp_path / "model")).retagger
    for copy in (reloaded, pickle.loads(pickle.dumps(model))):
        assert len(copy.rounds_) == 2
        assert np.array_equal(copy.predict(table), predicted)


@pytest.mark.parametrize(("iters", "tol", "rounds"), [(0, 0, 1), (2, 0, 3), (5, 0.5, 2)])
def test_iters_caps_the_rounds_and_tol_stops_early(labelled, iters, tol, rounds):
    model = retagger(iters=iters, tol=tol).fit(*labelled["dev"], dev=labelled["test"])
    assert len(model.rounds_) == len(model.dev_predictions_) == rounds


@pytest.mark.parametrize("folds", [0, 2])
def test_the_training_text_is_restored_from_predictions_not_gold(labelled, monkeypatch, folds):
    table, gold = labelled["train"]
    gold = gold.copy()
    gold[::7] = "CAP2"  # noise that the classifier cannot learn
    given = []
    monkeypatch.setattr(Annotator, "retag", lambda _, table, labels: given.append(labels) or table)
    model = retagger(iters=1, cross_fit=folds).fit(table, gold)
    assert np.mean(given[0] == gold) < 0.95
    assert np.array_equal(given[0], model.rounds_[0].predict(table)) == (folds == 0)
