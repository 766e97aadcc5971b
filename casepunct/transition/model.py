"""A transition network as a model: words in, labels out, and a model folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import torch

from casepunct.models import Model, Passage, Prediction
from casepunct.parallel.batching import batches_by_length
from casepunct.storage.model_folder import SavedModel
from casepunct.text import Label
from casepunct.transition.decoding import beam_search, greedy
from casepunct.transition.network import NETWORKS
from casepunct.transition.system import Action, labels_of
from casepunct.transition.vectors import Vectors

KIND = "transition"
_WORDS_A_BATCH = 40_000  # This includes padding.


@dataclass(frozen=True)
class Design:
    """All that shapes a network. A `cased` one reads a sentence with its capitals."""

    network: str
    cased: bool
    characters: str
    actions: list[Action]
    vectors: Vectors | None = None


class TransitionModel(Model):
    """Ballesteros & Wanner's model. It can write every mark that its training text had."""

    gives_final_labels = True

    def __init__(self, design: Design, dropout: float = 0.0, beam: int = 1) -> None:
        self.design = design
        self.reads_context = design.cased
        self.marks = [action.mark for action in design.actions if action.mark]
        self.beam = beam
        parts = design.characters, design.actions, design.vectors
        self.network = NETWORKS[design.network](*parts, dropout).eval()

    def predict(self, passages: Sequence[Passage]) -> list[Prediction]:
        """The labels that the decoded actions give. A cased model reads any capitals there are."""
        texts = [(self.design.cased and one.forms) or one.words for one in passages]
        predictions = [Prediction([]) for _ in texts]
        decode = greedy if self.beam == 1 else partial(beam_search, beam=self.beam)
        for batch in batches_by_length(list(map(len, texts)), _WORDS_A_BATCH // self.beam):
            for at, actions in zip(
                batch, decode(self.network, [texts[at] for at in batch]), strict=True
            ):
                predictions[at] = Prediction(list(map(Label.parse, labels_of(actions))))
        return predictions

    def to_saved(self) -> SavedModel:
        """The design and the weights, for a model folder."""
        design = self.design
        state = {
            "design": {**vars(design), "vectors": design.vectors and vars(design.vectors)},
            "beam": self.beam,
            "weights": {name: value.numpy() for name, value in self.network.state_dict().items()},
        }
        return SavedModel(KIND, state, about={"network": design.network})

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        """The model that a folder holds."""
        parts = dict(saved.state["design"])
        parts["actions"] = [Action(*action) for action in parts["actions"]]
        parts["vectors"] = parts["vectors"] and Vectors(**parts["vectors"])
        model = cls(Design(**parts), beam=saved.state["beam"])
        weights = {name: torch.from_numpy(value) for name, value in saved.state["weights"].items()}
        model.network.load_state_dict(weights)
        return model
