"""What training starts from: the texts as targets, and a first network."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from casepunct.errors import CasepunctError
from casepunct.resources.model_folder import SavedModel
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.model import NETWORK_FILE, TOKENIZER_FILE
from casepunct.tagger.pieces import Pieces
from casepunct.tagger.training import export, networks, samples
from casepunct.tagger.training.networks import Network
from casepunct.tagger.training.run_ons import without_run_ons
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.tagger.training.targets import Targets, read_targets

_HELD_OUT_WORDS = 60_000
_HIDDEN = 126  # the export adds two units, and 128 fill a processor's registers evenly


@dataclass(frozen=True)
class Texts:
    """One corpus. With no `weight`, it counts by its size."""

    train: Sequence[str]
    dev: Sequence[str]
    weight: float = 0


def read_corpora(
    recipe: TaggerRecipe, corpora: Mapping[str, Texts], lexicon: Lexicon, spoken: bool
) -> tuple[list[samples.Source], list[Targets]]:
    """Of each corpus, no more than training will get through."""
    weights = {name: one.weight or sum(map(len, one.train)) for name, one in corpora.items()}
    sources, held_out = [], []
    for name, texts in corpora.items():
        share, rng = weights[name] / sum(weights.values()), random.Random(recipe.seed)
        shuffled = rng.sample(list(texts.train), len(texts.train))
        most = recipe.words * share or math.inf
        targets = read_targets(shuffled, lexicon, most, rng if spoken else None)
        if not (targets.labels[:, 0] > 0).any():
            raise CasepunctError(f"{name}: no marks to learn from; pass ordinary punctuated text")
        dev = read_targets(texts.dev, lexicon, _HELD_OUT_WORDS * share)
        if Path(name).name in recipe.run_ons:
            targets, dev = without_run_ons(targets), without_run_ons(dev)
        sources.append(samples.Source(targets, share))
        held_out.append(dev)
    held_out = [one for one in held_out if one.words]
    if not held_out:
        raise CasepunctError(f"{', '.join(corpora)}: too little text to hold any out; add more")
    return sources, held_out


def first_network(
    recipe: TaggerRecipe, sources: Sequence[samples.Source], start: SavedModel | None
) -> tuple[Network, Pieces]:
    if start:
        return _trained_network(recipe, start), Pieces(start.files[TOKENIZER_FILE].decode())
    if recipe.network == "bert":
        return _new_encoder(recipe)
    return _new_lstm(recipe, [word for one in sources for word in one.targets.words])


def _trained_network(recipe: TaggerRecipe, start: SavedModel) -> Network:
    shape, weights = start.state["network"], export.weights_of(start.files[NETWORK_FILE])
    if 0 < recipe.hidden < shape.get("hidden", 0):
        weights = networks.narrowed(weights, shape, recipe.hidden)
        shape = shape | {"hidden": recipe.hidden}
    network = Network(shape, recipe.dropout)
    network.load_state_dict(weights)
    return network


def _new_encoder(recipe: TaggerRecipe) -> tuple[Network, Pieces]:
    if not recipe.encoder:
        raise CasepunctError("network=bert needs an encoder, such as encoder=intfloat/e5-small-v2")
    shape, pieces, weights = networks.pretrained(recipe.encoder, recipe.layers)
    network = Network(shape, recipe.dropout)
    network.bert.load_state_dict(weights)
    return network, pieces


def _new_lstm(recipe: TaggerRecipe, words: list[str]) -> tuple[Network, Pieces]:
    if recipe.encoder:
        _, pieces, weights = networks.pretrained(recipe.encoder, recipe.layers)
        table = weights["embeddings.word_embeddings.weight"][: len(pieces)]
        pieces, table = networks.with_whole_words(
            pieces, networks.reduced(table, recipe.embedding), words
        )
    else:
        pieces, table = networks.learn_pieces(words), None
    shape = networks.lstm_shape(pieces, recipe.embedding, recipe.hidden or _HIDDEN)
    network = Network(shape, recipe.dropout)
    if table is not None:
        network.embedding.weight.data = table
    return network, pieces
