"""Long texts are restored part by part, and no seam may show."""

import random

import pytest

from casepunct.restoring.split import CONTEXT_WORDS
from tests import toy

WORDS = ["we", "saw", "nasa", "then", "but", "dr", "u.s", "now", "on", "paris"]
FINISHED = "We ran, then hid but stayed. " * 5


def texts():
    for seed in range(30):
        rng = random.Random(seed)
        runs = (" ".join(rng.choices(WORDS, k=rng.randrange(1, 700))) for _ in range(4))
        yield "".join(run + rng.choice([". " + FINISHED, " ", "\n\n", ", "]) for run in runs)
    yield FINISHED * 100


@pytest.fixture
def short_parts(monkeypatch):
    return lambda: monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 100)


def test_parts_give_what_the_whole_gives(short_parts):
    restorer = toy.restorer(vocabulary=["Now Then"])
    whole = [restorer.restore(text) for text in texts()]
    short_parts()
    assert [restorer.restore(text) for text in texts()] == whole


def test_the_model_never_reads_more_than_a_part(short_parts):
    lengths = []

    class Measuring(toy.Cued):
        def predict_words(self, words):
            lengths.append(len(words))
            return super().predict_words(words)

    short_parts()
    restorer = toy.restorer(Measuring())
    restored = restorer.restore("on " * 2000)
    assert len(lengths) > 10 and max(lengths) <= 100 + 2 * CONTEXT_WORDS
    assert restorer.restore(restored) == restored
