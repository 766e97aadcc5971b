"""Rule 4: what the writer did stands, and what was plainly lost comes back."""

import numpy as np
import pytest

from casepunct.models import CAPITAL, LOWER
from tests import toy

NONE, COMMA, STOP = range(3)
LOST = "we saw paris then we saw nasa but not the sea then we went to paris by bus"


class Sure(toy.Cued):
    """It is sure of every choice, except that of a comma. It records what it is asked."""

    reads_context = True

    def __init__(self):
        super().__init__()
        self.asked = []

    def predict(self, passages):
        self.asked += passages
        return list(map(self._with_probabilities, super().predict(passages)))

    def _with_probabilities(self, prediction):
        by_mark, by_case = np.full((2, len(prediction.labels), 4), 0.001)
        for at, label in enumerate(prediction.labels):
            by_case[at, LOWER if label.case == "NOCHANGE" else CAPITAL] = 0.997
            if label.after == (",",):
                by_mark[at, [NONE, COMMA]] = 0.398, 0.6
            else:
                by_mark[at, STOP if label.after else NONE] = 0.997
        return prediction._replace(mark_probabilities=by_mark, case_probabilities=by_case)


@pytest.mark.parametrize("model", [Sure, toy.Cued])
def test_a_lost_run_comes_back_wherever_it_begins_and_ends(model):
    restored = toy.restorer(model()).restore(f"It rained but not much. At noon, {LOST} to Rome!")
    assert restored == (
        "It rained but not much. At noon, we saw Paris. Then we saw NASA, but not the sea. "
        "Then we went to Paris by bus to Rome!"
    )


def test_a_long_plain_run_that_a_writer_might_leave_so_stands():
    text = "We sat " + "on and " * 10 + "on but did not leave."
    assert toy.restorer(Sure()).restore(text) == text


def test_the_model_is_shown_the_marks_and_capitals_around_a_lost_run():
    toy.restorer(model := Sure()).restore(f"It rained. At noon, {LOST} to Rome!")
    informed = model.asked[-1]
    assert list(informed.forms[:3]) == ["It", "rained", "At"]
    assert list(informed.marks[:4]) == ["", ".", "", ","]


def test_finished_text_costs_no_prediction():
    toy.restorer(model := Sure()).restore("We saw paris then left. It rained.")
    assert model.asked == []


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("We left Then it rained.", "We left. Then it rained."),
        ("We saw paris then left.", "We saw Paris. Then left."),
        ("We left but it rained.", "We left but it rained."),
        ("We, Left; then IT rained.", "We, Left; then IT rained."),
    ],
)
def test_repair_adds_only_what_is_sure_and_removes_nothing(text, repaired):
    restorer = toy.restorer(Sure())
    assert (restorer.restore(text), restorer.restore(text, repair=True)) == (text, repaired)


def test_a_capital_that_starts_a_sentence_gets_a_stop_and_no_comma():
    assert toy.restorer(Sure()).restore("we rang But it was busy") == "We rang. But it was busy."


def test_a_mark_in_a_name_or_an_unlisted_abbreviation_ends_no_sentence():
    for text in ("We joined Wham! for a year.", "It is ten quid aprx. all in."):
        assert toy.restorer(Sure()).restore(text) == text


def test_each_record_in_capitals_is_recased_by_itself():
    table = '{"text": "WE SAW PARIS."}\n{"text": "We met BOB. OK."}\n'
    assert toy.restorer().restore(table, format="jsonl") == table.replace(
        "WE SAW PARIS", "We saw Paris"
    )


def test_a_stop_after_a_whole_word_is_an_end_however_well_the_words_run_on():
    restored = toy.restorer(Sure()).restore("The meeting ended. this morning we left.")
    assert restored == "The meeting ended. This morning we left."


class Unsure(Sure):
    """It would put no stop before any word, but thinks that one might well come before `soon`."""

    def predict(self, passages):
        predictions = super().predict(passages)
        for passage, prediction in zip(passages, predictions, strict=True):
            for at, word in enumerate(passage.words[1:]):
                if word in ("soon", "paris"):
                    prediction.mark_probabilities[at, [NONE, STOP]] = 0.798, 0.2
        return predictions


def test_a_capital_that_no_name_explains_tips_the_balance_for_a_stop():
    restored = toy.restorer(Unsure()).restore("We saw Paris Soon we left soon.", repair=True)
    assert restored == "We saw Paris. Soon we left soon."


class Torn(Sure):
    """It puts a stop before `then`, and gives one after `rained` the probability `rival`."""

    def __init__(self, rival):
        super().__init__()
        self.rival = rival

    def predict(self, passages):
        return list(map(self._torn, passages, super().predict(passages)))

    def _torn(self, passage, prediction):
        rained, end = passage.words.index("rained"), passage.words.index("then") - 1
        prediction.mark_probabilities[rained, [NONE, STOP]] = 1 - self.rival, self.rival
        prediction.mark_probabilities[end, [NONE, STOP]] = 0.3, 0.7
        return prediction._replace(sentence_ends={end})


@pytest.mark.parametrize(("rival", "rest"), [(0.3, "All day then"), (0.9, "All day. Then")])
def test_an_end_beside_a_written_one_stands_only_if_the_model_expects_both(rival, rest):
    restored = toy.restorer(Torn(rival)).restore("It rained. all day then we left")
    assert restored == f"It rained. {rest} we left."
