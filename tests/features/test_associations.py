import numpy as np
import pytest
from scipy.special import expit

from casepunct.features.associations import Associations, count_associations
from casepunct.features.feature_set import load_feature_set
from casepunct.features.vectorizer import token_columns
from casepunct.storage.archive import pack, unpack
from casepunct.storage.data_files import DataFiles
from tests import toy


@pytest.fixture(scope="module")
def counted():
    return Associations.from_state(unpack(pack(count_associations(toy.articles(300, 0)))))


def test_the_summed_figures_give_back_what_the_text_does(counted):
    words = ["in", "april", "however", "google", "left", "london", "the", "mayor", "praised"]
    comma, end, capital = expit(counted.log_odds(words, np.zeros(len(words))))
    assert comma.argmax() == words.index("however") and comma.max() > 0.8
    assert set(np.flatnonzero(end > 0.5)) == {words.index("april"), words.index("london")}
    assert capital[words.index("london")] > 0.9 > 0.1 > capital[words.index("left")]


def test_no_column_of_an_article_depends_on_its_neighbours():
    features, text = load_feature_set("beyond"), "he met the prime minister of new zealand"
    alone = token_columns(toy.untagged_table(text), features, DataFiles())
    among = token_columns(toy.untagged_table("the prime", text, "said so"), features, DataFiles())
    for name in features.used_columns:
        assert list(alone[name]) == list(among[name][2:-2]), name
    assert alone["capital_chance"][6] > 1.5 > 0.1 > alone["capital_chance"][1]
