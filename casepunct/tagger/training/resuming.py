"""What a tagger's training stores, so that it can go on from where it was stopped."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import torch

from casepunct.storage.archive import pack, unpack
from casepunct.storage.checkpoints import read_checkpoint, write_checkpoint
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.model import KIND
from casepunct.tagger.networks.network import Network

CHECKPOINT_VERSION = 2  # It is part of a checkpoint's name, so one of another version is not read.
_SECONDS_BETWEEN = 120


class Reached(NamedTuple):
    """How many rounds are done, how many batches of the next one, and the best model so far."""

    rounds: int
    batches: int
    best: SavedModel | None


@dataclass
class Checkpoint:
    """The file that holds a network and its optimisers. With no path, nothing is stored."""

    path: Path | None
    network: Network
    optimisers: Sequence[torch.optim.Optimizer]
    written_at: float = field(default_factory=time.monotonic)

    def is_due(self) -> bool:
        """Whether it is time to write again."""
        return time.monotonic() - self.written_at >= _SECONDS_BETWEEN

    def resume(self) -> Reached | None:
        """Put the network and the optimisers back as they were last written, if they ever were."""
        stored = read_checkpoint(self.path)
        if not stored:
            return None
        self.network.load(stored["network"])
        for optimiser, state in zip(self.optimisers, stored["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        best = stored["best"] and _unpacked(stored["best"])
        return Reached(stored["rounds"], stored["batches"], best)

    def write(self, reached: Reached) -> None:
        """Store the network and the optimisers as they are now."""
        state = reached._asdict() | {
            "best": reached.best and _packed(reached.best),
            "network": self.network.weights(),
            "optimisers": [one.state_dict() for one in self.optimisers],
        }
        write_checkpoint(self.path, state)
        self.written_at = time.monotonic()

    def remove(self) -> None:
        """Delete the file, once the training is complete."""
        if self.path:
            self.path.unlink(missing_ok=True)


def _packed(saved: SavedModel) -> dict[str, Any]:
    """The model in the few types that a checkpoint may hold."""
    files = {"": pack(saved.state), **saved.files}
    tensors = {
        name: torch.frombuffer(bytearray(raw), dtype=torch.uint8) for name, raw in files.items()
    }
    return {"files": tensors, "about": saved.about}


def _unpacked(packed: Mapping[str, Any]) -> SavedModel:
    files = {name: tensor.numpy().tobytes() for name, tensor in packed["files"].items()}
    return SavedModel(KIND, unpack(files.pop("")), files, packed["about"])
