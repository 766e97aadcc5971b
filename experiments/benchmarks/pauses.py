"""Fits the weights of pauses to real speech, or measures what they add.

python -m experiments.benchmarks.pauses CORPORA fit|dev|test
"""

import json
import math
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import casepunct
from casepunct.cli.evaluate import aligned
from casepunct.corpora.corpus import Document
from casepunct.corpora.texts import json_lines
from casepunct.evaluation.significance import Bootstrap
from casepunct.evaluation.tables import Table
from casepunct.languages import find_language
from casepunct.models import Passage
from casepunct.tagger.heads import COMMA, NONE, QUESTION, STOP
from casepunct.tagger.model import Tagger, read_tagger
from casepunct.tagger.pauses import SECONDS

ENGLISH = ("en_earnings21_timed", "en_earnings22_timed")
TRIALS = [
    *((corpus, "en", model) for corpus in ENGLISH for model in ("accurate", "fast")),
    ("nc_pl_poleval22_timed", "pl", "multilingual"),
]
FITTED_WORDS = 2000  # From each call, so that the fit hears many speakers.
PENALTY = 1.0
CLASSES = {",": COMMA, ":": COMMA, ".": STOP, "!": STOP, ";": STOP, "?": QUESTION}


def recordings(corpora, corpus, split):
    """Each recording's turns. A turn is a list of (word with its marks, start, end)."""
    for _, record in json_lines(Path(corpora, corpus, f"{split}.jsonl.gz")):
        words = record["words"]
        yield [words[first:last] for first, last in pairwise([*record["turns"], len(words)])]


def fit(corpora):
    """A logistic regression on the pauses, with `accurate`'s log probabilities as its offset."""
    tagger, english = Tagger(read_tagger("accurate")), find_language("en")
    turns = []
    for corpus in ENGLISH:
        for recording in recordings(corpora, corpus, "train"):
            starts = np.cumsum([0, *map(len, recording)])[:-1]
            turns += [
                turn[: FITTED_WORDS - start]
                for turn, start in zip(recording, starts, strict=True)
                if start < FITTED_WORDS
            ]
    passages = [Passage([casepunct.strip(word) for word, _, _ in turn], english) for turn in turns]
    offsets = np.log(tagger.probabilities(passages)["mark"] + 1e-9)
    gold = np.array([CLASSES.get(word[-1], NONE) for turn in turns for word, _, _ in turn])
    seconds = np.array([pause for turn in turns for pause in pauses_in(turn)])
    known = ~np.isnan(seconds)
    offsets, gold, seconds = offsets[known], gold[known], seconds[known]
    shares = np.stack([np.interp(seconds, SECONDS, row) for row in np.eye(len(SECONDS))], axis=1)

    def loss(weights):
        comma, end = weights.reshape(2, -1)
        scores = offsets.astype(float)
        scores[:, COMMA] += shares @ comma
        scores[:, [STOP, QUESTION]] += (shares @ end)[:, None]
        fitness = log_softmax(scores, axis=1)[np.arange(len(gold)), gold].sum()
        return PENALTY * weights @ weights / 2 - fitness

    comma, end = minimize(loss, np.zeros(2 * len(SECONDS))).x.reshape(2, -1).tolist()
    rows = list(map(list, zip(SECONDS, comma, end, strict=True)))
    return Table(f"Log odds, from {len(gold):,} words", ["Seconds", "Comma", "End"], rows, digits=2)


def pauses_in(turn):
    """The silence after each word, or NaN. A turn's last word has none that counts."""
    for (_, _, end), (_, start, _) in pairwise(turn):
        yield math.nan if None in (start, end) else max(0, start - end)
    yield math.nan


def as_whisperx(recording, with_times):
    """The bare words as a recogniser writes them, with a speaker for each turn."""
    segments = []
    for number, turn in enumerate(recording):
        words = [
            {"word": bare} | ({"start": start, "end": end} if with_times and end else {})
            for word, start, end in turn
            if (bare := casepunct.strip(word))
        ]
        text = " ".join(word["word"] for word in words)
        segments.append({"speaker": f"SPEAKER_{number % 2}", "text": text, "words": words})
    return json.dumps({"segments": segments})


def scored(restorer, spoken, lang, with_times):
    """The F1 of the marks that a restorer gives some recordings."""
    files = [as_whisperx(recording, with_times) for recording in spoken]
    restored = map(json.loads, restorer.restore(files, format="json"))
    given = ["\n".join(segment["text"] for segment in one["segments"]) for one in restored]
    wanted = ["\n".join(" ".join(word for word, _, _ in turn) for turn in one) for one in spoken]
    language = find_language(lang)
    documents = [
        [Document.from_text("", one, language) for one in side] for side in (wanted, given)
    ]
    return Bootstrap(aligned(*documents), "punctuation", ["COMMA", "FULLSTOP", "QUESTION"])


def measure(corpora, split):
    rows = []
    for corpus, lang, model in TRIALS:
        restorer, spoken = (
            casepunct.load(model, lang=lang),
            list(recordings(corpora, corpus, split)),
        )
        without, timed = (scored(restorer, spoken, lang, times) for times in (False, True))
        rows.append([corpus, model, without.f, timed.minus(without)])
    return Table(f"F1 of marks on {split}", ["Corpus", "Model", "No times", "Gain"], rows)


def main(corpora, task):
    print((fit(corpora) if task == "fit" else measure(corpora, task)).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
