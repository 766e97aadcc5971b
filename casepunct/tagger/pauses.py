"""What the silence after a word says about its mark. `docs/speech.md` has the evidence."""

from collections.abc import Sequence

import numpy as np

from casepunct.tagger.heads import COMMA, QUESTION, STOP

# The log odds that so many seconds of silence add, as `experiments/benchmarks/pauses.py` fits them.
SECONDS = (0.1, 0.3, 0.6, 1.2, 2.5)
FOR_A_COMMA = (-0.41, 0.49, 0.63, 0.88, 0.56)
FOR_AN_END = (-1.29, 0.07, 1.14, 3.61, 3.39)
_USUAL_SHARE = 0.04  # In speech, at least this share of the words have a clear pause after them.


def evidence(pauses: Sequence[float]) -> np.ndarray:
    """What to add to each mark's score, as (words, marks). A pause of NaN is unknown.

    Some recognisers stretch each word to the next. So the lack of a pause counts against a mark
    only as far as the passage shows that its times do record pauses.
    """
    seconds = np.asarray(pauses, float)
    added = np.zeros((len(seconds), 4), np.float32)
    added[:, COMMA] = np.interp(seconds, SECONDS, FOR_A_COMMA)
    added[:, [STOP, QUESTION]] = np.interp(seconds, SECONDS, FOR_AN_END)[:, None]
    added[np.isnan(seconds)] = 0
    added[added < 0] *= min(1, np.mean(seconds >= SECONDS[1]) / _USUAL_SHARE)
    return added
