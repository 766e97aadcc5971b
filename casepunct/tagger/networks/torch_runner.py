"""Opens a tagger's network in torch, for a GPU, on which ONNX Runtime has no int8 operators."""

from collections.abc import Sequence

import numpy as np
import torch

from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.heads import PLAIN_SCORES
from casepunct.tagger.inference import Runner
from casepunct.tagger.networks.hardware import torch_device
from casepunct.tagger.networks.low_rank import LowRank
from casepunct.tagger.networks.reopening import reopened
from casepunct.tagger.subwords import Subwords


def open_network(saved: SavedModel, device: str) -> tuple[Runner, Subwords]:
    """The network in floating point, taking the inputs of its ONNX graph, and its tokeniser."""
    where = torch_device(device)
    network, subwords, _ = reopened(saved)
    for name, layer in list(network.named_modules()):
        if isinstance(layer, LowRank):
            network.set_submodule(name, layer.merged())
    network.to(where).eval()
    reads_context = saved.state["network"].get("reads_context", False)
    width = saved.state["network"].get("scores", PLAIN_SCORES)

    @torch.inference_mode()
    def run(inputs: Sequence[np.ndarray]) -> np.ndarray:
        ids, *places, context = (torch.tensor(one, device=where) for one in inputs)
        if not reads_context:
            context.zero_()
        if places:
            return network(ids[None], context[None], places[0])[:, :width].cpu().numpy()
        count, steps, _ = ids.shape
        own = torch.arange(count * steps, device=where).view(count, steps)[:, 1:-1].flatten()
        scores = network(ids, context.transpose(0, 1), torch.stack([own, own + 1], dim=1))
        return scores.view(count, steps - 2, -1)[..., :width].transpose(0, 1).cpu().numpy()

    return run, subwords
