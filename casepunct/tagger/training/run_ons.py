"""Splits run-on sentences in transcripts.

Before `and we` or `so I`, one transcriber ends the sentence and the next writes a comma. A model
that learns both hedges, and strings clauses together; this settles the long ones on the stop.
"""

import re
from dataclasses import replace
from itertools import pairwise

from casepunct.tagger.heads import COMMA, QUESTION, STOP
from casepunct.tagger.training.targets import FINER_LABELS, UNKNOWN, Targets

_SHORTEST = 10  # At least this many words come before the new stop.


def without_run_ons(targets: Targets) -> Targets:
    """The targets with those commas as stops, unless a sentence still owes its main clause."""
    words, labels, language = targets.words, targets.labels.copy(), targets.language
    new_clause = re.compile(language.run_on_openings or "(?!)")
    marks = labels[:, 0]
    for start, end in pairwise([0, *targets.sentence_ends().tolist()]):
        if marks[end - 1] == QUESTION:
            continue
        for after in range(start + _SHORTEST, end):
            if (
                marks[after - 1] == COMMA
                and after - start >= _SHORTEST
                and new_clause.match(" ".join(words[after : after + 3]))
                and language.conditions.isdisjoint(words[start:after])
            ):
                marks[after - 1], start = STOP, after
                labels[after - 1, FINER_LABELS] = UNKNOWN
    return replace(targets, labels=labels)
