import math

import numpy as np

from casepunct.formats import read
from casepunct.formats.record import records_of
from casepunct.tagger.heads import COMMA, NONE, QUESTION, STOP
from casepunct.tagger.pauses import evidence


def test_a_short_silence_speaks_for_a_comma_a_long_one_for_an_end_and_none_against_both():
    short, long, none, unknown = evidence([0.3, 2.0, 0.0, math.nan])
    assert short[COMMA] > short[STOP] > 0 and long[STOP] == long[QUESTION] > long[COMMA] > 0
    assert none[STOP] < none[COMMA] < none[NONE] == 0 and not unknown.any()


def test_times_that_stretch_each_word_to_the_next_say_nothing_against_a_mark():
    assert not evidence([0.0] * 50).any()


def test_cues_that_abut_tell_nothing_of_the_speaker():
    times = ["01,000 --> 00:00:02,000", "02,080 --> 00:00:03,000", "04,000 --> 00:00:05,000"]
    text = "".join(f"{n}\n00:00:{time}\nword\n\n" for n, time in enumerate(times, 1))
    (record,) = records_of(read(text, "srt"))
    np.testing.assert_equal(record.pauses, [math.nan, 1.0, math.nan])
