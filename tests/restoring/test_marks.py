"""A model declares its own marks, and they reach every output."""

import json
import re

import numpy as np
import pytest

from casepunct import CasepunctError
from casepunct.models import Model, Prediction
from casepunct.text import Label
from tests import toy


class Lively(Model):
    marks = ("!", "—", ".")

    def predict(self, passages):
        return [self._predicted(passage.words) for passage in passages]

    def _predicted(self, words):
        columns = [{"wow": 1, "wait": 2}.get(word, 0) for word in words]
        by_mark = np.full((len(words), 4), 0.1)
        by_mark[range(len(words)), columns] = 0.7
        labels = [Label(after=(self.marks[column - 1],) if column else ()) for column in columns]
        return Prediction(labels, by_mark, np.eye(4)[[0] * len(words)])


BARE, RESTORED = "wow we wait it works", "Wow! We wait\u00a0— it works."
WORDS = [{"word": word, "start": at, "end": at + 1} for at, word in enumerate(BARE.split())]
VOSK = json.dumps({"result": WORDS, "text": BARE})


def test_in_text_lists_of_words_and_streams():
    restorer = toy.restorer(Lively())
    assert restorer.restore(BARE) == restorer.restore(RESTORED) == RESTORED
    words = restorer.predict(BARE.split())
    assert " ".join(word.form + word.marks for word in words) == RESTORED
    assert [word.ends_sentence for word in words] == [True, False, False, False, True]
    assert [word.mark_confidence for word in words] == [0.7, 0.7, 0.7, 0.7, 0.1]
    stream = restorer.stream(1)
    assert "".join([*map(stream.feed, BARE.split()), stream.flush()]) == RESTORED


def test_in_every_copy_of_a_file():
    restored = json.loads(toy.restorer(Lively()).restore(VOSK, format="json"))
    assert restored["text"] == " ".join(word["word"] for word in restored["result"]) == RESTORED


@pytest.mark.parametrize("to", ["text", "srt", "vtt", "html", "json"])
def test_in_every_other_output(to):
    output = toy.restorer(Lively()).restore(VOSK, format="json", to=to)
    if to == "json":
        output = " ".join(word["form"] + word["marks"] for word in json.loads(output))
    assert re.search("Wow!.*We wait\u00a0—\\sit works", re.sub("<[^>]*>", "", output), re.S)


def test_probabilities_must_match_the_declared_marks():
    class Mistaken(Lively):
        marks = ("!", "—")

    with pytest.raises(CasepunctError, match="declares 2 marks"):
        toy.restorer(Mistaken()).restore(BARE)
