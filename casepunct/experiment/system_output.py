"""What training or scoring a model hands back to the runner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from casepunct.experiment.workspace import Workspace
from casepunct.storage.model_folder import SavedModel
from casepunct.terminal.progress import Timings


@dataclass
class SystemOutput:
    """`rounds` holds each round's labels for each scored split, and the last is the result.

    `evidence` may hold a table for each split, with the scores and tags behind each word's label.
    """

    rounds: list[dict[str, np.ndarray]]
    model: SavedModel | None
    notes: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    evidence: dict[str, pd.DataFrame] = field(default_factory=dict)


# A trainer holds all that it needs from disk and can be pickled, so any machine can call it.
Trainer = Callable[[Workspace, Timings], SystemOutput]


def pooled(folds: Sequence[SystemOutput]) -> SystemOutput:
    """The folds' outputs end to end. A fold that stopped early repeats its last round."""
    first = folds[0]
    if len(folds) == 1:
        return first
    rounds = [
        {
            split: np.concatenate([one.rounds[: at + 1][-1][split] for one in folds])
            for split in first.rounds[0]
        }
        for at in range(max(len(one.rounds) for one in folds))
    ]
    evidence = {
        split: pd.concat([one.evidence[split] for one in folds], ignore_index=True)
        for split in first.evidence
    }
    note = (
        f"The scores pool {len(folds)} folds of cross-validation over all the corpus's documents. "
        "No model is saved, and the training size and the features shown are the first fold's."
    )
    return SystemOutput(rounds, None, [*first.notes, note], first.details, evidence)
