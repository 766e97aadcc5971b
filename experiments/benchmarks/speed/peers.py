"""Speed and quality of both models and four peers, on the same text and one thread."""

import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from onnxruntime import InferenceSession

import casepunct
from casepunct.cli.evaluate import aligned, punctuated, restored
from casepunct.corpora.iwslt import join_clitics
from casepunct.corpora.news import load_news
from casepunct.evaluation.scores import score
from casepunct.evaluation.tables import Table
from experiments.benchmarks.restorer_quality import in_iwslt_terms, iwslt
from experiments.benchmarks.speed import rivals
from experiments.benchmarks.speed.measuring import at_least, at_most, seconds, targets
from experiments.benchmarks.speed.plot import plot

PLOT = Path(__file__).parents[3] / "docs" / "speed.svg"
TURNS, WORDS_A_TURN = 4, 5000
BERT_ON_IWSLT = 76.9  # Alam et al. (2020), fine-tuned on TED


def measure(corpora):
    news = load_news()
    ours = {name: casepunct.load(name) for name in ("fast", "accurate")}
    systems = {name: restorer.restore for name, restorer in ours.items()} | {
        "truecase": rivals.truecase(news.train),
        "sacremoses": rivals.sacremoses(news.train),
        "CRFsuite": rivals.crfsuite(news.train),
        "BERT-base": rivals.bert_base(news.train),
    }
    spent, in_network = _times(systems, news)
    speed = {name: round(TURNS * WORDS_A_TURN / spent[name]) for name in systems}
    case = {name: _case(systems[name], news.test) for name in systems if name != "BERT-base"}
    talks = iwslt(corpora, "test2011")
    labelled = {name: punctuated(restorer, talks) for name, restorer in ours.items()}
    bare = " ".join(join_clitics(talks.words)[0])
    labelled["CRFsuite"] = in_iwslt_terms(talks, systems["CRFsuite"](bare))
    marks = {name: _f1([talks], [found], "punctuation") for name, found in labelled.items()}
    marks["BERT-base"] = BERT_ON_IWSLT
    plot(speed, {"Case F1, news test": case, "Marks F1, IWSLT2011 Ref": marks}, PLOT)
    over_bert = {name: spent["BERT-base"] / spent[name] for name in systems}
    rows = [
        [name, speed[name], over_bert[name], case.get(name), marks.get(name)] for name in systems
    ]
    header = ["", "Words a second", "Times BERT-base", "Case F1, news", "Marks F1, IWSLT Ref"]
    outside = 100 * (1 - in_network["fast"] / spent["fast"])
    aims = [
        at_least("fast against BERT-base", over_bert["fast"], 120),
        at_least("fast against truecase", spent["truecase"] / spent["fast"], 1),
        at_least("accurate against BERT-base", over_bert["accurate"], 9),
        at_most("fast's time outside the network", outside, 30, "%"),
    ]
    note = "BERT-base's F1 is quoted from Alam et al. (2020), who fine-tuned it on TED."
    return [Table("Peers", header, rows, digits=1, note=note), targets(aims)]


def _times(systems, news):
    """The systems take turns, so that a drift in the machine's speed touches all alike."""
    spent, in_network, run = Counter(), Counter(), InferenceSession.run

    def timed_run(*arguments):
        start = time.perf_counter()
        scores = run(*arguments)
        in_network[name] += time.perf_counter() - start
        return scores

    for restore in systems.values():
        restore(" ".join(news.dev[0].words))
    words = [word for article in news.test for word in article.words]
    with patch.object(InferenceSession, "run", timed_run):
        for start in range(0, TURNS * WORDS_A_TURN, WORDS_A_TURN):
            for name, restore in systems.items():
                spent[name] += seconds(restore, " ".join(words[start : start + WORDS_A_TURN]))
    return spent, in_network


def _case(restore, articles):
    return _f1(articles, [restored(restore, article) for article in articles], "case")


def _f1(references, hypotheses, measure):
    return 100 * score(aligned(references, hypotheses), measure)["f"]
