"""The two kinds of network: a BiLSTM that steps by word, and an encoder that steps by subword."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from casepunct.tagger.context import CONTEXT_WIDTH
from casepunct.tagger.heads import SCORES_A_WORD
from casepunct.tagger.networks.low_rank import LowRank

Shape = dict[str, Any]  # `kind`, and the sizes that the kind needs.
HEAD_WIDTH = 128
ENCODER_SIZES = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "type_vocab_size",
    "layer_norm_eps",
)


class Network(nn.Module):
    """Scores words from their subwords and from the capitals and marks that they already have."""

    def __init__(self, shape: Shape, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape | {"reads_context": True, "scores": SCORES_A_WORD}
        if shape["kind"] == "lstm":
            self.embedding = nn.Embedding(shape["pieces"], shape["embedding"])
            widths = shape["embedding"] + CONTEXT_WIDTH, shape["hidden"]
            self.lstm = nn.LSTM(*widths, shape["layers"], batch_first=True, bidirectional=True)
            nn.init.normal_(self.embedding.weight, std=0.3)
            width = 2 * 2 * shape["hidden"]
        else:
            from transformers import BertConfig, BertModel

            settings: Shape = {name: shape[name] for name in ENCODER_SIZES if name in shape}
            settings |= {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": 0.0}
            # The fused attention doubles the time of a step in bfloat16.
            settings |= {"attn_implementation": "eager", "pad_token_id": None}
            self.bert = BertModel(BertConfig(**settings), add_pooling_layer=False)
            # Most subwords are seen too seldom to learn, and would drift apart from the rest.
            self.bert.embeddings.word_embeddings.requires_grad_(False)
            self.context = nn.Linear(CONTEXT_WIDTH, shape["hidden_size"], bias=False)
            nn.init.normal_(self.context.weight, std=0.02)
            width = 3 * shape["hidden_size"]
        self.dropout = nn.Dropout(dropout)
        self.head = nn.Linear(width, HEAD_WIDTH)
        self.output = nn.Linear(HEAD_WIDTH, SCORES_A_WORD)

    def forward(self, subwords: Tensor, context: Tensor, places: Tensor) -> Tensor:
        """The scores, as (words, scores), of the words read at `places` in the flattened steps."""
        if self.shape["kind"] == "lstm":
            words = self.dropout(self.embedding(subwords).mean(dim=2))
            states = self.lstm(torch.cat([words, context], dim=2))[0]
        else:
            words = self.bert.embeddings.word_embeddings(subwords) + self.context(context)
            states = self.bert(inputs_embeds=words).last_hidden_state
        read = states.flatten(0, 1).index_select(0, places.flatten()).view(len(places), -1)
        return self.output(self.head(self.dropout(read)).relu())

    def add_adapter(self, rank: int) -> None:
        """Freeze the encoder's matrices, and give each linear layer a low-rank update."""
        for weight in self.bert.parameters():
            weight.requires_grad_(weight.ndim == 1)
        for name, layer in list(self.bert.named_modules()):
            if isinstance(layer, nn.Linear):
                self.bert.set_submodule(name, LowRank(layer, rank))

    def load(self, weights: Mapping[str, np.ndarray | Tensor]) -> None:
        """Take these weights and keep the rest. An older network has fewer inputs and scores."""
        own = self.state_dict()
        for name, weight in weights.items():
            own[name][tuple(map(slice, weight.shape))] = torch.tensor(np.asarray(weight))

    def weights(self) -> dict[str, Tensor]:
        """Every weight, or with an adapter only those that differ from the encoder's."""
        frozen = {name for name, weight in self.named_parameters() if not weight.requires_grad}
        is_adapter = any(isinstance(layer, LowRank) for layer in self.modules())
        state = self.state_dict().items()
        return {name: value.cpu() for name, value in state if not (is_adapter and name in frozen)}


def narrowed(weights: dict[str, Tensor], shape: Shape, hidden: int) -> dict[str, Tensor]:
    """An LSTM's weights for the `hidden` units that the layer above each direction heeds most."""
    weights, old = dict(weights), shape["hidden"]
    for layer in range(shape["layers"]):
        above = [name for name in weights if f"weight_ih_l{layer + 1}" in name] or ["head.weight"]
        heeded = torch.cat([weights[name].view(-1, 2, old) for name in above]).norm(dim=0)
        kept = heeded.topk(hidden).indices
        for name in above:
            by_direction = weights[name].view(len(weights[name]), -1, 2, old)
            weights[name] = by_direction.take_along_dim(kept[None, None], dim=3).flatten(1)
        for suffix, units in zip((f"l{layer}", f"l{layer}_reverse"), kept, strict=True):
            weights[f"lstm.weight_hh_{suffix}"] = weights[f"lstm.weight_hh_{suffix}"][:, units]
            for name in [name for name in weights if name.endswith(suffix)]:
                weights[name] = weights[name].unflatten(0, (4, old))[:, units].flatten(0, 1)
    return weights
