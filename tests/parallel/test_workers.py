import gc
import multiprocessing
import os
import threading

import pytest

from casepunct.parallel import workers as parallel


def test_calls_start_at_once_and_those_that_nobody_waits_for_are_cancelled(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    begun, both_begun, may_end = [], threading.Barrier(3), threading.Event()

    def call(number):
        begun.append(number)
        if number < 2:
            both_begun.wait(30)
        may_end.wait(30)

    results = parallel.in_threads(call, range(50), 50)
    both_begun.wait(30)
    del results
    gc.collect()
    may_end.set()
    assert list(parallel.in_threads(abs, [-1, -2, -3], 3)) == [1, 2, 3]
    assert sorted(begun) == [0, 1]


def absolute(numbers):
    assert list(parallel.in_threads(abs, numbers, len(numbers))) == list(map(abs, numbers))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_has_threads_of_its_own(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    absolute(range(-20, 0))
    child = multiprocessing.get_context("fork").Process(
        target=absolute, args=[[-1, -2]], daemon=True
    )
    child.start()
    child.join(30)
    assert child.exitcode == 0
