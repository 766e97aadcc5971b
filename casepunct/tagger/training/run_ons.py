"""Splits run-on sentences in English transcripts.

Before `and we` or `so I`, one transcriber ends the sentence and the next writes a comma. A model
that learns both hedges, and strings clauses together; this settles the long ones on the stop.
"""

import re
from itertools import pairwise

from casepunct.tagger.heads import COMMA, QUESTION, STOP
from casepunct.tagger.training.targets import Targets

_NEW_CLAUSE = re.compile(
    r"(?:and|so|and so|and then) (?:i|we|you|it|they|he|she|there|this|that['’]s)\b"
)
_CONDITIONS = {"if", "when"}  # a sentence with one may still owe its main clause
_SHORTEST = 10  # words before the new stop


def without_run_ons(targets: Targets) -> Targets:
    words, labels = targets.words, targets.labels.copy()
    marks = labels[:, 0]
    for start, end in pairwise([0, *targets.sentence_ends().tolist()]):
        if marks[end - 1] == QUESTION:
            continue
        for after in range(start + _SHORTEST, end):
            if (
                marks[after - 1] == COMMA
                and after - start >= _SHORTEST
                and _NEW_CLAUSE.match(" ".join(words[after : after + 3]))
                and _CONDITIONS.isdisjoint(words[start:after])
            ):
                marks[after - 1], start = STOP, after
    return Targets(words, labels)
