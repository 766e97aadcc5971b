"""What training a model hands back to the runner."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from casepunct.resources.model_folder import SavedModel


@dataclass
class Outcome:
    """`rounds` holds each round's labels for `dev` and `test`; the last is the result."""

    rounds: list[dict[str, np.ndarray]]
    model: SavedModel | None
    notes: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
