"""The service's speed beside the library's, with many clients, and with many live streams."""

import asyncio
import json
import time
from statistics import median

import numpy as np
import psutil

from casepunct.evaluation.tables import Table
from experiments.benchmarks.speed import clients
from experiments.benchmarks.speed.measuring import (
    HERE,
    TURNS,
    every_core,
    podcast_words,
    processor,
    python,
    utterances,
)
from tests.server import serving

CLIENTS, UTTERANCES_A_TURN = 32, {"fast": 6000, "accurate": 600}
STREAMS, SECONDS_A_WORD, CONTEXT_WORDS, TIMED_WORDS = 50, 0.4, 100, 25

_LIBRARY = """
import json, sys, time, casepunct
restore, (warming, texts) = casepunct.load(sys.argv[1]).restore, json.load(sys.stdin)
restore(warming)
start = time.perf_counter()
restored = restore(texts)
print(json.dumps([time.perf_counter() - start, restored]))
"""


def measure(corpora, release):
    words, requests, streams = podcast_words(corpora, 300_000), [], []
    for model, count in UTTERANCES_A_TURN.items():
        with serving("--model", model, environment=every_core()) as server:
            requests.append([model, *_requests(server, model, utterances(words), count)])
            streams.append([model, *_streams(server, words)])
    speeds = ["Library, words a second", "Service", "Ratio", "Replies that differ"]
    delays = ["Median delay, ms", "99th percentile"]
    return [
        Table("Requests", [f"{CLIENTS} clients", *speeds, *delays], requests, digits=2),
        Table(
            "Streams",
            [f"{STREAMS} streams", *delays, "Longest", "Cores used"],
            streams,
            digits=2,
            note=processor(),
        ),
    ]


def _requests(server, model, texts, count):
    """The library and the service take turns, each on the same list of new utterances."""
    warming, library, service, delays, differing = texts[-100:], [], [], [], 0
    asyncio.run(clients.in_turn(server, warming, CLIENTS))
    for at in range(0, TURNS * count, count):
        own = texts[at : at + count]
        words, given = len(" ".join(own).split()), json.dumps([warming, own]).encode()
        seconds, restored = json.loads(python(HERE, "-c", _LIBRARY, model, input=given))
        library.append(words / seconds)
        start = time.perf_counter()
        answers = asyncio.run(clients.in_turn(server, own, CLIENTS))
        service.append(words / (time.perf_counter() - start))
        delays += [answer.seconds for answer in answers]
        replies = [json.loads(answer.body).get("text") for answer in answers]
        differing += sum(one != other for one, other in zip(replies, restored, strict=True))
    library, service = median(library), median(service)
    return [round(library), round(service), service / library, differing, *milliseconds(delays)]


def _streams(server, words):
    length = CONTEXT_WORDS + TIMED_WORDS
    scripts = [words[at : at + length] for at in range(0, STREAMS * length, length)]
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    delays = asyncio.run(clients.speakers(server, scripts, CONTEXT_WORDS, SECONDS_A_WORD))
    return [*milliseconds(delays, (50, 99, 100)), process.cpu_percent() / 100]


def milliseconds(delays, percentiles=(50, 99)):
    return [round(1000 * one) for one in np.percentile(delays, percentiles)]
