import numpy as np
import pytest

from casepunct.languages import plain_language
from casepunct.tagger.heads import COMMA, HEADS, NONE, SCORES_A_WORD, STOP
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.marks import with_finer_marks
from casepunct.tagger.training.calibration import calibrate
from casepunct.tagger.training.targets import UNKNOWN, read_targets


@pytest.mark.parametrize(
    ("code", "text", "answers"),
    [
        ("de", "Er sagte: Geh, bitte!", {":": [1, 0], "!": [1], "capital after colon": [1]}),
        ("en", "One thing: rain. Go.", {":": [1], "!": [0, 0], "capital after colon": [0]}),
        ("zh", "他说：猫、狗，都好！", {":": [1, 0, 0], "、": [0, 1, 0], "!": [1]}),
        ("ja", "猫、犬がいる。", {"、": [0], "!": [0]}),
    ],
)
def test_a_finer_mark_is_a_target_only_where_its_plain_mark_stands(code, text, answers):
    labels = read_targets([text], Lexicon(plain_language(code)), 100).labels
    for head, wanted in answers.items():
        column = labels[:, list(HEADS).index(head)]
        assert column[column != UNKNOWN].tolist() == wanted


def test_a_finer_mark_replaces_its_plain_one_only_above_its_threshold():
    heads = {
        "mark": np.array([[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0.8, 0.2, 0, 0]]),
        ":": np.array([[0.1, 0.9], [0.4, 0.6], [0.1, 0.9], [0.1, 0.9]]),
    }
    marks, probabilities = with_finer_marks(np.array([COMMA, COMMA, STOP, NONE]), heads, {":": 0.7})
    assert marks.tolist() == [4, COMMA, STOP, NONE]
    assert np.allclose(probabilities[:, 4], [0.9, 0.6, 0, 0.18])
    assert np.allclose(probabilities.sum(axis=1), 1)


@pytest.mark.parametrize(("right", "is_written"), [(90, True), (70, False)])
def test_a_finer_mark_is_kept_only_if_it_is_right_three_times_in_four(right, is_written):
    scores, labels = np.zeros((100, SCORES_A_WORD), np.float32), np.full((100, len(HEADS)), UNKNOWN)
    scores[:, STOP] = scores[:, HEADS["!"].start + 1] = 5
    labels[:, 0], labels[:, list(HEADS).index("!")] = STOP, np.arange(100) < right
    assert list(calibrate(scores, labels)[0]["finer_thresholds"]) == (["!"] if is_written else [])
