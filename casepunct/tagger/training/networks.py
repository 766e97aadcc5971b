"""The two kinds of tagger: a BiLSTM that steps by word, and a BERT encoder that steps by piece."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from casepunct.errors import CasepunctError
from casepunct.tagger.heads import SCORES_A_WORD
from casepunct.tagger.pieces import CUT, END, START, UNKNOWN, Pieces

Shape = dict[str, Any]  # `kind`, and the sizes that the kind needs
HEAD_WIDTH = 128
_MORE_WORDS, _LEAST_SIGHTINGS = 14_000, 8
_BERT_SIZES = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
)


class Network(nn.Module):
    def __init__(self, shape: Shape, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        if shape["kind"] == "lstm":
            self.embedding = nn.Embedding(shape["pieces"], shape["embedding"])
            widths = shape["embedding"], shape["hidden"]
            self.lstm = nn.LSTM(*widths, shape["layers"], batch_first=True, bidirectional=True)
            nn.init.normal_(self.embedding.weight, std=0.3)
            width = 2 * 2 * shape["hidden"]
        else:
            from transformers import BertConfig, BertModel

            settings: Shape = {name: shape[name] for name in _BERT_SIZES}
            settings |= {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": 0.0}
            # The fused attention doubles the time of a step in bfloat16.
            settings["attn_implementation"] = "eager"
            self.bert = BertModel(BertConfig(**settings), add_pooling_layer=False)
            # Most pieces are seen too seldom to learn, and would drift apart from the rest.
            self.bert.embeddings.word_embeddings.requires_grad_(False)
            width = 3 * shape["hidden_size"]
        self.dropout = nn.Dropout(dropout)
        self.head = nn.Linear(width, HEAD_WIDTH)
        self.output = nn.Linear(HEAD_WIDTH, SCORES_A_WORD)

    def forward(self, pieces: Tensor, places: Tensor) -> Tensor:
        if self.shape["kind"] == "lstm":
            states = self.lstm(self.dropout(self.embedding(pieces).mean(dim=2)))[0]
        else:
            states = self.bert(pieces).last_hidden_state
        read = states.flatten(0, 1).index_select(0, places.flatten()).view(len(places), -1)
        return self.output(self.head(self.dropout(read)).relu())


def lstm_shape(pieces: Pieces, embedding: int, hidden: int) -> Shape:
    sizes = {"pieces": len(pieces), "embedding": embedding, "hidden": hidden, "layers": 2}
    return {"kind": "lstm", **sizes}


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


def pretrained(name: str, layers: int = 0) -> tuple[Shape, Pieces, dict[str, Tensor]]:
    """An uncased BERT-style encoder, from the Hugging Face hub or a folder: its first `layers`."""
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise CasepunctError(
            f"{name}: cannot load this encoder ({error}); check the name"
        ) from None
    if model.config.model_type != "bert" or model.config.hidden_act != "gelu":
        raise CasepunctError(f"{name}: not a BERT encoder; try intfloat/e5-small-v2")
    model.encoder.layer = model.encoder.layer[: layers or None]
    model.config.num_hidden_layers = len(model.encoder.layer)
    shape = {"kind": "bert", **{size: getattr(model.config, size) for size in _BERT_SIZES}}
    weights = {key: value for key, value in model.state_dict().items() if "pooler" not in key}
    return shape, Pieces(tokenizer.backend_tokenizer.to_str()), weights


def reduced(embeddings: Tensor, width: int) -> Tensor:
    """An encoder's embeddings along their first principal components, each of like spread."""
    centred = embeddings - embeddings.mean(dim=0)
    directions = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
    projected = centred @ directions
    projected = projected / projected.std(dim=0).sqrt()
    return projected / projected.std() / 2


def with_whole_words(
    pieces: Pieces, embeddings: Tensor, words: Iterable[str]
) -> tuple[Pieces, Tensor]:
    """An encoder's pieces, and the commonest words that they split, each starting at their mean."""
    common = (word for word, times in Counter(words).most_common() if times >= _LEAST_SIGHTINGS)
    description = json.loads(pieces.description)
    known = description["model"]["vocab"]
    added = [w for w in common if w.isascii() and w not in known][:_MORE_WORDS]
    rows = [embeddings[list(pieces.of(word))].mean(dim=0, keepdim=True) for word in added]
    known |= {word: at for at, word in enumerate(added, len(known))}
    description["pre_tokenizer"] = {"type": "WhitespaceSplit"}  # so that `don't` can be one piece
    text = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
    return Pieces(text), torch.cat([embeddings, *rows])


def learn_pieces(words: list[str]) -> Pieces:
    """Word pieces for a text in any language. Accents are kept."""
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE(unk_token=UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trainer = trainers.BpeTrainer(
        vocab_size=min(16_000, max(500, len(words) // 60)),
        special_tokens=[UNKNOWN, START, END, CUT],
        show_progress=False,
    )
    tokenizer.train_from_iterator(words, trainer)
    return Pieces(tokenizer.to_str())
