import pickle
import shutil

import pandas as pd
import pytest
import spacy
from joblib import Parallel, delayed
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

import casepunct
from casepunct.transformer import RestoreTransformer
from tests import test_stored

STORED, RESTORED = test_stored.STORED / "1" / "tagger-lstm", test_stored.RESTORED


def test_the_spacy_component_is_found_by_name():
    nlp = spacy.blank("en")
    nlp.add_pipe("casepunct", config={"model": "fast", "vocabulary": ["OpenBao"]})
    doc = nlp("we don't use openbao")
    assert doc._.restored == "We don't use OpenBao."
    assert [token._.restored for token in doc] == ["We", "do", "n't", "use", "OpenBao."]


def test_the_transformer_clones_pickles_and_joins_a_pipeline():
    transformer = pickle.loads(pickle.dumps(clone(RestoreTransformer("fast", ["OpenBao"]))))
    pipeline = make_pipeline(transformer, CountVectorizer(lowercase=False)).fit(["we use openbao"])
    assert list(pipeline[-1].get_feature_names_out()) == ["OpenBao", "We", "use"]


def test_the_transformer_works_on_columns_and_can_give_a_table():
    table = pd.DataFrame({"said": ["we left"], "asked": ["did you go"], "id": [7]}, index=[3])
    columns = make_column_transformer((RestoreTransformer("fast"), ["said", "asked"]))
    assert columns.fit_transform(table).tolist() == [["We left.", "Did you go?"]]
    found = RestoreTransformer("fast").set_output(transform="pandas").fit_transform(table[["said"]])
    assert found.to_dict() == {"said": {3: "We left."}}
    words = make_pipeline(RestoreTransformer("fast"), CountVectorizer(lowercase=False))
    assert make_column_transformer((words, "said")).fit_transform(table).shape == (1, 2)


def test_a_restorer_goes_to_other_processes_even_after_its_folder_is_gone(tmp_path):
    mine = casepunct.load(shutil.copytree(STORED, tmp_path / "mine"), ["OpenBao"])
    shutil.rmtree(tmp_path / "mine")
    restorers = [mine, casepunct.load("fast"), casepunct.load()]
    found = Parallel(2)(delayed(one.restore)("we use openbao") for one in restorers)
    assert found == [one.restore("we use openbao") for one in restorers]


def test_a_spacy_pipeline_with_a_users_model_is_saved_pickled_and_run_in_processes(tmp_path):
    nlp, text = spacy.blank("en"), "however anna mcguire left the old bridge last week"
    nlp.add_pipe("casepunct", config={"model": str(shutil.copytree(STORED, tmp_path / "mine"))})
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "mine")
    docs = [spacy.load(tmp_path / "pipeline")(text), pickle.loads(pickle.dumps(nlp))(text)]
    docs += nlp.pipe([text] * 4, n_process=2, batch_size=1)
    assert {doc._.restored for doc in docs} == {RESTORED}


@pytest.mark.parametrize("wrong", [{}, {"colour": "a"}, None, b"we left", ["a", None]])
def test_restore_names_a_wrong_type(wrong):
    with pytest.raises(TypeError, match="takes a string or a list"):
        casepunct.restore(wrong)
