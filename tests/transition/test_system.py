import gzip
import json

import pytest

from casepunct.corpora.sentences import from_tokens
from casepunct.transition.system import labels_of, oracle, replay
from tests.toy import SHARED


def test_the_oracle_gives_figure_1():
    sentence = from_tokens("", ["No", ",", "it", "was", "not", "."])
    assert list(map(str, oracle(sentence.labels))) == [
        *["SHIFT", 'GENERATE(",")', "SHIFT", "SHIFT", "SHIFT", 'GENERATE(".")']
    ]


def test_a_shift_can_choose_the_case():
    actions = oracle(["ALLCAPS+FULLSTOP+COMMA", "CAP1-3"])
    assert replay(["u.s", "mcguire"], actions) == ["U.S", ".", ",", "McGuire"]
    assert labels_of(actions) == ["ALLCAPS+FULLSTOP+COMMA", "CAP1-3"]


@pytest.mark.parametrize(
    "corpus", ["nc_wmt_news_cs", "ud_en_ewt", "ud_fr_gsd", "ud_de_gsd", "ud_es_ancora"]
)
def test_replaying_the_oracle_rebuilds_every_training_sentence(corpus):
    path = SHARED / "corpora" / corpus / "train.jsonl.gz"
    if not path.exists():
        pytest.skip("needs the treebanks")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        sentences = [json.loads(line)["tokens"] for line in lines]
    rebuilt = 0
    for tokens in sentences:
        sentence = from_tokens("", tokens)
        if sentence.words:  # a line of marks alone has no input, and is not trained on
            actions = oracle(sentence.labels)
            assert replay(sentence.words, actions) == [" ".join(t.split()) for t in tokens]
            assert labels_of(actions) == sentence.labels
            rebuilt += 1
    assert rebuilt > 0.99 * len(sentences)
