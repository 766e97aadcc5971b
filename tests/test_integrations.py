import pickle

import spacy
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from casepunct.transformer import RestoreTransformer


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
