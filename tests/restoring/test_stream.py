import math
import random

import pytest

from casepunct import CasepunctError
from tests import toy
from tests.erratic import Erratic, arbitrary_text

TEXT = (
    'we met nasa [a door] but "dr lee" left then the u.s won\n\nANN: paris <i>is</i> far then ' * 9
)


@pytest.mark.parametrize("lookahead", [1, 3, 12])
def test_however_it_is_fed_the_stream_gives_what_the_whole_text_gives(lookahead):
    rng, restorer = random.Random(lookahead), toy.restorer()
    chunks = [""]
    for word in TEXT.replace("a door", "a_door").split(" ")[:-1]:
        chunks[-1] += word.replace("_", " ") + " "
        chunks += [""] * (rng.random() < 0.5)
    stream = restorer.stream(lookahead)
    pieces = [*map(stream.feed, chunks), stream.flush()]
    assert "".join(pieces) == restorer.restore(TEXT)
    assert not any(piece.startswith((",", ".", "?")) for piece in pieces)


def test_words_are_final_within_the_lookahead_and_memory_stays_flat():
    stream, out = toy.restorer().stream(5), 0
    for fed in range(1, 1500):
        out += len(stream.feed("on").split())
        assert out == max(0, fed - 5)
    assert len(stream._context) + len(stream._held) < 200
    for _ in range(200):
        stream.feed("[music] " * 100)
    assert sum(len(one.span.text) for one in stream._context + stream._held) < 50_000


def test_preview_changes_nothing_and_flush_lets_the_stream_go_on():
    stream = toy.restorer().stream()
    assert stream.feed("we saw") == ""
    assert stream.preview("paris but") == "We saw Paris, but"
    assert stream.preview() == "We saw"
    assert [stream.flush(), stream.flush(), stream.feed("it"), stream.flush()] == [
        "We saw.",
        "",
        "",
        " It.",
    ]
    with pytest.raises(CasepunctError, match="lookahead is 0"):
        toy.restorer().stream(0)


def test_a_stream_never_changes_a_word():
    for seed in range(300):
        rng = random.Random(seed)
        chunks = [arbitrary_text(rng) + " " for _ in range(3)]
        stream = toy.restorer(Erratic()).stream(rng.randint(1, 6))
        restored = "".join([*map(stream.feed, chunks), stream.flush()])
        assert toy.only_case_and_marks_differ("".join(chunks), restored), seed


def test_timed_words_bring_their_pauses_and_a_long_silence_is_an_end():
    heard = []

    class Listening(toy.Cued):
        def predict(self, passages):
            heard.extend(list(passage.pauses) for passage in passages)
            return super().predict(passages)

    stream = toy.restorer(Listening()).stream()
    assert stream.feed([("we", 0, 1), {"word": "left", "start": 1.5, "end": 2}]) == ""
    assert heard[-1] == pytest.approx([0.5, math.nan], nan_ok=True)
    assert stream.feed([("it", 30, 31), ("fell", 31, 32)]).split() == ["We", "left."]
    assert stream.flush().split() == ["It", "fell."]
    with pytest.raises(TypeError, match="word, start, end"):
        stream.feed(["we", "left"])


def test_numbers_and_dictation_wait_for_their_last_word():
    text = "we paid two hundred and five pounds comma then left full stop new paragraph " * 4
    stream = toy.restorer().stream(2, numbers=True, dictation=True)
    live = "".join([*(stream.feed(f"{word} ") for word in text.split()), stream.flush()])
    assert live == toy.restorer().restore(text, numbers=True, dictation=True)
    assert live.startswith("We paid 205 pounds, then left.\n\nWe paid")
