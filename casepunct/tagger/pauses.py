"""What a silence after a word says about its mark. `docs/speech.md` has the evidence."""

from collections.abc import Sequence

import numpy as np

from casepunct.tagger.heads import COMMA, QUESTION, STOP

# Seconds of silence, and the log odds that they add. A recogniser leaves up to 0.2 s between any
# two words, and a very long silence says no more, since speakers also stop to think.
FOR_ANY_MARK = ((0.2, 0.35), (0.0, 2.0))
FOR_AN_END = ((0.7, 1.2), (0.0, 1.0))


def evidence(pauses: Sequence[float]) -> np.ndarray:
    """What to add to each mark's score, as (words, marks)."""
    added = np.zeros((len(pauses), 4), np.float32)
    added[:, [COMMA, STOP, QUESTION]] += np.interp(pauses, *FOR_ANY_MARK)[:, None]
    added[:, [STOP, QUESTION]] += np.interp(pauses, *FOR_AN_END)[:, None]
    return added
