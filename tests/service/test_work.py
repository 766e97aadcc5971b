"""Short requests share a batch, and a long one stops when its client has gone."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from types import SimpleNamespace

import casepunct
from casepunct.service.batching import Batcher
from casepunct.service.jobs import Job
from casepunct.service.options import TextRequest
from tests import toy


class Counted(toy.Cued):
    def __init__(self, on_predict):
        super().__init__()
        self.on_predict = on_predict

    def predict(self, passages):
        self.on_predict(passages)
        return super().predict(passages)


def test_requests_that_come_together_share_a_batch():
    batches = []
    restorer = casepunct.load(Counted(batches.append))
    batcher = Batcher(SimpleNamespace(get=lambda model, vocabulary: restorer))

    async def ask():
        requests = (TextRequest(text=f"we saw paris {at} times") for at in range(10))
        return await asyncio.gather(*map(batcher.restore, requests))

    texts = [result.text for (result,) in asyncio.run(ask())]
    assert texts == [f"We saw Paris {at} times." for at in range(10)]
    assert [len(batch) for batch in batches if batch] == [10]


def test_a_job_stops_when_nobody_waits_for_it():
    begun, dropped, words = threading.Event(), threading.Event(), []

    def on_predict(passages):
        words.extend(word for passage in passages for word in passage.words)
        begun.set()
        dropped.wait(60)

    def work(progress):
        restorer = casepunct.load(Counted(on_predict))
        return restorer.restore_bytes(b"we saw paris " * 30_000, "", progress=progress)

    async def drop(threads):
        async with aclosing(Job(work, threads).progress()) as reports:
            await anext(reports)
            begun.wait(60)
        dropped.set()

    with ThreadPoolExecutor(1) as threads:
        asyncio.run(drop(threads))
    assert 0 < len(words) < 30_000
