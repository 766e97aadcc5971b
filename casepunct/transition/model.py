"""A transition network as a model: words in, labels out, and a model folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch

from casepunct.resources.model_folder import SavedModel
from casepunct.text.batching import batches_by_length
from casepunct.transition.decoding import beam_search, greedy
from casepunct.transition.network import NETWORKS
from casepunct.transition.system import Action, labels_of
from casepunct.transition.vectors import Vectors

KIND = "transition"
_WORDS_A_BATCH = 40_000  # padding included


@dataclass(frozen=True)
class Design:
    """All that shapes a network. A `cased` one reads a sentence with its capitals."""

    network: str
    cased: bool
    characters: str
    actions: list[Action]
    vectors: Vectors | None = None


class TransitionModel:
    def __init__(self, design: Design, dropout: float = 0.0, beam: int = 1) -> None:
        self.design = design
        self.cased = design.cased
        self.beam = beam
        parts = design.characters, design.actions, design.vectors
        self.network = NETWORKS[design.network](*parts, dropout).eval()

    def label(self, documents: Sequence[Sequence[str]]) -> list[list[str]]:
        labels: list[list[str]] = [[] for _ in documents]
        for batch in batches_by_length(list(map(len, documents)), _WORDS_A_BATCH // self.beam):
            words = [documents[at] for at in batch]
            if self.beam == 1:
                decoded = greedy(self.network, words)
            else:
                decoded = beam_search(self.network, words, self.beam)
            for at, actions in zip(batch, decoded, strict=True):
                labels[at] = labels_of(actions)
        return labels

    def to_saved(self) -> SavedModel:
        design = self.design
        state = {
            "design": {**vars(design), "vectors": design.vectors and vars(design.vectors)},
            "beam": self.beam,
            "weights": {name: value.numpy() for name, value in self.network.state_dict().items()},
        }
        return SavedModel(KIND, state, about={"network": design.network})

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        parts = dict(saved.state["design"])
        parts["actions"] = [Action(*action) for action in parts["actions"]]
        parts["vectors"] = parts["vectors"] and Vectors(**parts["vectors"])
        model = cls(Design(**parts), beam=saved.state["beam"])
        weights = {name: torch.from_numpy(value) for name, value in saved.state["weights"].items()}
        model.network.load_state_dict(weights)
        return model
