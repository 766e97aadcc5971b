import numpy as np
import pytest
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from casepunct.classifiers.svm import LinearSVM
from casepunct.evaluation.scores import f_score
from casepunct.features.vectorizer import FeatureVectorizer


@parametrize_with_checks([LinearSVM()])
def test_scikit_learns_contract(estimator, check):
    check(estimator)


def test_grid_search_over_a_pipeline(labelled):
    table, labels = labelled["train"]
    pipeline = Pipeline([("features", FeatureVectorizer()), ("svm", LinearSVM())])
    grid = {"features__features": ["first-tag", "all"], "svm__C": [1e-5, 0.1]}
    search = GridSearchCV(pipeline, grid, cv=GroupKFold(2), scoring=make_scorer(f_score))
    search.fit(table, labels, groups=table["doc"])
    assert search.best_params_ == {"features__features": "all", "svm__C": 0.1}


@pytest.mark.parametrize("scheme", ["ovr", "crammer_singer"])
def test_it_predicts_as_linear_svc_does(labelled, scheme):
    table, labels = labelled["train"]
    matrix = FeatureVectorizer().fit_transform(table)
    theirs = LinearSVC(C=0.07, multi_class=scheme, max_iter=10**4).fit(matrix, labels)
    ours = LinearSVM(scheme=scheme).fit(matrix, labels)
    assert np.mean(ours.predict(matrix) == theirs.predict(matrix)) > 0.995


def test_the_offset_from_dev_raises_f_by_changing_more_words():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 1))
    y = np.where(X[:, 0] + rng.normal(size=2000) > 1.5, "CAP1", "NOCHANGE")
    plain = LinearSVM().fit(X, y).fit_dev(X, y)
    tuned = LinearSVM(offset="dev").fit(X, y).fit_dev(X, y)
    assert plain.offset_ == 0 < tuned.offset_
    assert f_score(y, tuned.predict(X)) > f_score(y, plain.predict(X))


def test_under_parts_a_class_scores_the_mean_of_its_case_and_its_marks():
    X = np.random.default_rng(0).normal(size=(400, 2))
    case, marks = np.where(X[:, 0] > 0, "CAP1", "NOCHANGE"), np.where(X[:, 1] > 0, "+COMMA", "")
    model = LinearSVM(scheme="parts").fit(X, np.char.add(case, marks))
    apart = [LinearSVC(C=0.07).fit(X, part).coef_[0] for part in (case == "CAP1", marks != "")]
    assert model.classes_[1] == "CAP1+COMMA"
    assert model.coef_[1] == pytest.approx(np.mean(apart, axis=0), abs=0.02)
