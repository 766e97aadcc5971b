import random

import numpy as np
import pytest

from casepunct.languages import english
from casepunct.tagger.heads import HEADS
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.training import samples, teaching
from casepunct.tagger.training.targets import Targets, read_targets
from tests import toy


@pytest.fixture
def source(monkeypatch):
    monkeypatch.setattr(teaching, "_BLOCK_WORDS", 100)
    targets = read_targets(toy.articles(20, 1), Lexicon(english()), 1000)
    return samples.Source(targets[:1000], 1.0)


@pytest.mark.parametrize(
    ("taught_words", "words", "parts"),
    [
        (0, 100_000, [(1000, 1.0, True)]),
        (200, 800, [(200, 1.0, True)]),
        (200, 2000, [(200, 0.4, True), (800, 0.6, False)]),
        (200, 100_000, [(200, 0.2, True), (800, 0.8, False)]),
    ],
)
def test_taught_words_are_used_several_times_before_the_rest(source, taught_words, words, parts):
    found = teaching.taught_sources([source], "fast", taught_words, words, "cpu")
    assert [
        (len(one.targets.words), round(one.weight, 6), one.taught.any()) for one in found
    ] == parts
    assert np.allclose(found[0].taught[:, HEADS["mark"]].sum(axis=1), 1, atol=0.01)


def test_a_misheard_sample_keeps_what_the_teacher_said_of_its_right_words():
    words = [str(number) for number in range(1, 1000)]
    taught = np.repeat(np.array(words, np.float16)[:, None], 10, axis=1)
    source = samples.Source(
        Targets(words, np.zeros((999, len(HEADS)), np.int8), english()), 1, taught
    )
    rng, kept, lost = random.Random(0), 0, 0
    for start in range(0, 900, 30):
        sample = samples._with_errors(source.window(start, 90, rng), ["0"], rng)
        for word, row in zip(sample.passage.words, sample.taught, strict=True):
            assert row[0] in (0, int(word))
            kept, lost = kept + bool(row[0]), lost + (not row[0])
    assert kept > 5 * lost > 0
