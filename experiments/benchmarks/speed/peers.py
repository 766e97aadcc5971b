"""Speed and quality of the shipped models and their peers, on the same text and one thread."""

import time
from collections import Counter
from itertools import product
from unittest.mock import patch

from onnxruntime import InferenceSession

import casepunct
from casepunct.corpora.news import load_news
from casepunct.evaluation.tables import Table
from experiments.benchmarks.speed import quality, rivals
from experiments.benchmarks.speed.measuring import (
    HERE,
    SECONDS_A_TURN,
    TURNS,
    podcast_words,
    process,
    processor,
    seconds,
)
from experiments.benchmarks.speed.plot import plot

MODELS = ("fast", "accurate", "large", "multilingual", "multilingual-large")
INT8, TORCH = "BERT-base, int8", "BERT-base, torch"
BERT_ON_IWSLT = 76.9  # Alam et al. (2020) fine-tuned it on TED.
WORDS_A_CALL, WORDS_FOR_MEMORY = 2500, 10_000


def measure(corpora, release):
    news, words = load_news(), podcast_words(corpora, 3_000_000)
    ours = {name: casepunct.load(name, lang="en") for name in MODELS}
    small = {
        "truecase": rivals.truecase(),
        "sacremoses": rivals.sacremoses(news.train),
        "CRFsuite": rivals.crfsuite(news.train),
    }
    scored = {name: restorer.restore for name, restorer in ours.items()} | small
    case = {name: quality.case_f1(restore, news.test) for name, restore in scored.items()}
    marks = {name: quality.marks_f1(restorer, corpora) for name, restorer in ours.items()}
    marks["CRFsuite"] = quality.rivals_marks_f1(small["CRFsuite"], corpora)
    marks[INT8] = marks[TORCH] = BERT_ON_IWSLT
    memory = {name: _megabytes(name, words[:WORDS_FOR_MEMORY]) for name in MODELS}

    systems = scored | dict(zip((INT8, TORCH), rivals.bert_base(news.train), strict=True))
    speed, outside = _speeds(systems, words)
    panels = {"Case F1, news test": case, "Marks F1, IWSLT2011 Ref": marks}
    plot(speed, panels, memory, (INT8, TORCH), HERE / "docs" / "speed.svg")
    rows = [
        [
            *(name, round(own), f"{own / speed[INT8]:.3g}", f"{own / speed[TORCH]:.3g}"),
            *(memory.get(name), case.get(name), marks.get(name)),
        ]
        for name, own in speed.items()
    ]
    header = ["", "Words a second", "Times int8 BERT", "Times torch BERT", "Peak memory, MB"]
    header += ["Case F1, news", "Marks F1, IWSLT Ref"]
    shares = ", ".join(f"{outside[name]:.1%} for {name}" for name in MODELS)
    note = f"{processor()} The share of time spent outside the network is {shares}."
    return [Table("Peers", header, rows, digits=1, note=note)]


def _speeds(systems, words):
    """The systems take turns, so that a drift in the machine's speed touches all alike."""
    done, spent, in_network, run = Counter(), Counter(), Counter(), InferenceSession.run

    def timed_run(*arguments):
        start = time.perf_counter()
        scores = run(*arguments)
        in_network[name] += time.perf_counter() - start
        return scores

    for restore in systems.values():
        restore(" ".join(words[-200:]))
    with patch.object(InferenceSession, "run", timed_run):
        for _, (name, restore) in product(range(TURNS), systems.items()):
            end = spent[name] + SECONDS_A_TURN
            while spent[name] < end:
                start = done[name] % len(words)
                spent[name] += seconds(restore, " ".join(words[start : start + WORDS_A_CALL]))
                done[name] += WORDS_A_CALL
    speed = {name: done[name] / spent[name] for name in systems}
    return speed, {name: 1 - in_network[name] / spent[name] for name in systems}


def _megabytes(model, words):
    command = "-m", "casepunct", "restore", "--model", model, "--lang", "en"
    return round(process(HERE, *command, input=" ".join(words).encode()).megabytes)
