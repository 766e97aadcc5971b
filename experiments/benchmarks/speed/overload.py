"""What the service does under ten times the load that it can hold, and when clients vanish."""

import asyncio
import time

import psutil

from casepunct.evaluation.tables import Table
from experiments.benchmarks.speed import clients
from experiments.benchmarks.speed.measuring import every_core, podcast_words, processor, utterances
from experiments.benchmarks.speed.service import CLIENTS, milliseconds
from tests.server import serving, wait_until

TIMES, SECONDS, VANISHING = 10, 10, 50


def measure(corpora, release):
    words = podcast_words(corpora, 30_000)
    texts, memory = utterances(words), []
    with serving(environment=every_core()) as server:
        process = psutil.Process(server.process.pid)

        def megabytes():
            return round(process.memory_info().rss / 1e6)

        before, idle = _requests_a_second(server, texts[:600]), megabytes()
        answers = asyncio.run(
            clients.at_rate(
                server, texts, TIMES * before, SECONDS, lambda: memory.append(megabytes())
            )
        )
        after = _requests_a_second(server, texts[600:1200])
        asyncio.run(clients.vanish(server, " ".join(words), VANISHING))
        start = time.perf_counter()
        wait_until(server.is_idle)
        released = time.perf_counter() - start
        wait_until(lambda: process.cpu_percent(0.1) < 20)
        stopped = time.perf_counter() - start
    refused = [answer.seconds for answer in answers if answer.status == 503]
    served = [answer.seconds for answer in answers if answer.status == 200]
    rows = [
        ["Requests a second that it holds, before and after", _listed([before, after])],
        ["Requests a second sent", _listed([len(answers) / SECONDS])],
        [
            "Requests served, refused with 503, and neither",
            _listed([len(served), len(refused), len(answers) - len(served) - len(refused)]),
        ],
        ["Delay of a refusal, ms: median and 99th percentile", _listed(milliseconds(refused))],
        ["Delay of a result, ms: median and 99th percentile", _listed(milliseconds(served))],
        [
            f"Memory, MB: before, and after 2, {SECONDS // 2} and {SECONDS} seconds",
            _listed([idle, memory[1], memory[SECONDS // 2 - 1], memory[-1]]),
        ],
        [
            f"Seconds after {VANISHING} streams and {VANISHING} long requests vanish until "
            "it holds none, and until it is idle",
            f"{released:.1f} / {stopped:.1f}",
        ],
    ]
    return [Table("Overload", ["", "accurate"], rows, note=processor())]


def _requests_a_second(server, texts):
    start = time.perf_counter()
    answers = asyncio.run(clients.in_turn(server, texts, CLIENTS))
    return sum(answer.status == 200 for answer in answers) / (time.perf_counter() - start)


def _listed(figures):
    return " / ".join(f"{figure:,.0f}" for figure in figures)
