"""A network works ahead in other threads, and the output must not show it."""

import casepunct
from tests import toy
from tests.restoring.test_split import FINISHED, texts

BARE = casepunct.strip(" ".join(toy.articles(25, 1)))


def test_the_output_is_the_same_on_any_number_of_threads(shipped, monkeypatch):
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 600)
    outputs = set()
    for threads in ("1", "3"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        outputs.add(shipped.restore(BARE))
    assert len(outputs) == 1 and BARE not in outputs


class Early(toy.Cued):
    def __init__(self):
        super().__init__()
        self.events = []

    def start(self, passages):
        self.events.append("start")
        return lambda: self.events.append("wait") or self.predict(passages)


def test_the_next_part_is_started_before_this_one_is_waited_for(monkeypatch):
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 100)
    toy.restorer(model := Early()).restore("on " * 350)
    assert model.events == ["start", "start", "wait", "start", "wait", "wait"]


def test_working_ahead_changes_nothing_and_spares_finished_text(monkeypatch):
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 100)
    some = list(texts())[:8]
    assert toy.restorer(Early()).restore(some) == toy.restorer().restore(some)
    toy.restorer(model := Early()).restore(FINISHED * 20)
    assert not model.events
