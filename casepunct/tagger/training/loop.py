"""Trains a tagger round by round: learn, score on held-out text, save the best, checkpoint."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from casepunct.errors import CasepunctError
from casepunct.resources.checkpoints import read_checkpoint, write_checkpoint
from casepunct.resources.files import digest
from casepunct.resources.model_folder import SavedModel
from casepunct.resources.progress import note, progress
from casepunct.tagger.heads import HEADS
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.model import KIND, NETWORK_FILE, TOKENIZER_FILE, Tagger
from casepunct.tagger.pieces import Pieces
from casepunct.tagger.training import export, networks, samples
from casepunct.tagger.training.calibration import calibrate, head_loss
from casepunct.tagger.training.networks import Network
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.tagger.training.targets import Targets, read_targets

# By kind of network: a window's size and margin in words, the peak rates for a new and for a
# trained network, the pieces in a batch, and the most words between two checkpoints.
_WINDOWS = {"lstm": (200, 20), "bert": (100, 18)}
_RATES = {"lstm": (3e-3, 8e-4), "bert": (2e-4, 6e-5)}
_BATCHES = {"lstm": 2000, "bert": 1200}
_ROUNDS = {"lstm": 1_000_000, "bert": 200_000}
_HELD_OUT_WORDS = 60_000
_TEACHERS_SHARE = 0.5


@dataclass(frozen=True)
class Texts:
    """One corpus. With no `weight`, it counts by its size."""

    train: Sequence[str]
    dev: Sequence[str]
    weight: float = 0


def train(
    recipe: TaggerRecipe,
    corpora: Mapping[str, Texts],
    keep: Callable[[SavedModel], None],
    start: SavedModel | None = None,
    teacher: Tagger | None = None,
    checkpoints: Path | None = None,
) -> SavedModel:
    """`keep` is given each model that is the best so far, and the best of all is returned."""
    torch.manual_seed(recipe.seed)
    language = recipe.lang or (start.about.get("language", "") if start else "")
    lexicon = Lexicon.count(
        (t for one in corpora.values() for t in one.train), language in ("en", "")
    )
    if start:
        lexicon = lexicon.joined(Lexicon(**start.state["lexicon"]))
    sources, held_out = _read(recipe, corpora, lexicon, spoken=language == "en")
    network, pieces = _first_network(recipe, sources, start)
    kind, available = network.shape["kind"], sum(len(one.targets.words) for one in sources)
    words = recipe.words or _enough_words(available, bool(start or recipe.encoder))
    rounds = max(min(10, math.ceil(words / 20_000)), math.ceil(words / _ROUNDS[kind]))
    batch_size = recipe.batch or min(_BATCHES[kind], max(300, words // 1000))
    peak = recipe.rate or _RATES[kind][bool(start)]
    learned = [weights for weights in network.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(learned, peak, (0.9, 0.98), weight_decay=0.01, fused=True)
    about = {"language": language, "corpora": [Path(name).name for name in corpora]}

    def exported(done: int) -> SavedModel:
        state = {"network": network.shape, "window": _WINDOWS[kind], "lexicon": lexicon.fields}
        files = {NETWORK_FILE: export.to_onnx(network), TOKENIZER_FILE: pieces.description.encode()}
        saved = SavedModel(KIND, state, files)
        scores = np.concatenate([Tagger(saved).scores(one.words) for one in held_out])
        fitted, f1 = calibrate(scores, np.concatenate([one.labels for one in held_out]))
        seen = words * done // rounds + (start.about.get("words_seen", 0) if start else 0)
        note(f"After {words * done // rounds:,} words: held-out F1 {_described(f1)}")
        return replace(
            saved, state=state | fitted, about=about | {"words_seen": seen, "held_out_f1": f1}
        )

    key = [asdict(recipe), start and start.about, [digest(one.train) for one in corpora.values()]]
    checkpoint = checkpoints and checkpoints / f"{digest(key)}.pt"
    stored = read_checkpoint(checkpoint) or {"round": 0}
    if stored["round"]:
        note(f"Resuming after round {stored['round']} of {rounds}")
        network.load_state_dict(stored["network"])
        optimiser.load_state_dict(stored["optimiser"])
    best = exported(stored["round"]) if start or stored["round"] else None
    for round in range(stored["round"], rounds):
        torch.manual_seed(recipe.seed + round)
        drawn = samples.draw(sources, words // rounds, round, recipe.seed)
        batches = samples.batches(drawn, pieces, batch_size, round)
        for step, batch in enumerate(
            progress(batches, f"round {round + 1}/{rounds}", unit="batch")
        ):
            optimiser.param_groups[0]["lr"] = peak * _schedule(
                (round + step / len(batches)) / rounds
            )
            optimiser.zero_grad()
            (_loss(network, batch, teacher) / batch_size).backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            optimiser.step()
        latest = exported(round + 1)
        if best is None or _merit(latest) >= _merit(best):
            best = latest
            keep(best)
        states = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        write_checkpoint(checkpoint, {"round": round + 1, **states})
    assert best is not None
    keep(best)
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    note(f"Kept the best: held-out F1 {_described(best.about['held_out_f1'])}")
    return best


def _read(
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
        sources.append(samples.Source(targets, share))
        held_out.append(read_targets(texts.dev, lexicon, _HELD_OUT_WORDS * share))
    held_out = [one for one in held_out if one.words]
    if not held_out:
        raise CasepunctError(f"{', '.join(corpora)}: too little text to hold any out; add more")
    return sources, held_out


def _first_network(
    recipe: TaggerRecipe, sources: Sequence[samples.Source], start: SavedModel | None
) -> tuple[Network, Pieces]:
    if start:
        network = Network(start.state["network"], recipe.dropout)
        network.load_state_dict(export.weights_of(start.files[NETWORK_FILE]))
        return network, Pieces(start.files[TOKENIZER_FILE].decode())
    if recipe.encoder:
        shape, pieces, weights = networks.pretrained(recipe.encoder)
    elif recipe.network == "bert":
        raise CasepunctError("network=bert needs an encoder, such as encoder=intfloat/e5-small-v2")
    else:
        pieces = networks.learn_pieces([word for one in sources for word in one.targets.words])
    if recipe.network == "bert":
        network = Network(shape, recipe.dropout)
        network.bert.load_state_dict(weights)
        return network, pieces
    network = Network(networks.lstm_shape(pieces, recipe.embedding, recipe.hidden), recipe.dropout)
    if recipe.encoder:
        table = weights["embeddings.word_embeddings.weight"][: len(pieces)]
        network.embedding.weight.data = networks.reduced(table, recipe.embedding)
    return network, pieces


def _loss(network: Network, batch: samples.Batch, teacher: Tagger | None) -> Any:
    scores = network(batch.pieces, batch.places)
    heads = list(HEADS.values())
    loss = sum(head_loss(scores[:, head], batch.labels[:, at]) for at, head in enumerate(heads))
    if not teacher:
        return loss
    taught = torch.from_numpy(
        np.concatenate([teacher.scores(s.words, s.opens, s.closes) for s in batch.samples])
    )
    copied = -sum(
        (taught[:, head].softmax(1) * scores[:, head].log_softmax(1)).sum() for head in heads
    )
    return (1 - _TEACHERS_SHARE) * loss + _TEACHERS_SHARE * copied


def _enough_words(available: int, knows_the_language: bool) -> int:
    """Up to 3 passes over the text for a trained network, and 8 for a new one."""
    return max(available, min(available * (3 if knows_the_language else 8), 20_000_000), 30_000)


def _schedule(done: float) -> float:
    """Warm up, hold, and fall to nothing over the last half."""
    return min(done / 0.02 + 0.02, 1.0, 2 * (1 - done))


def _merit(saved: SavedModel) -> float:
    f1 = saved.about["held_out_f1"]
    return 2 * f1["marks"] + f1["case"]


def _described(f1: Mapping[str, float]) -> str:
    return f"{100 * f1['marks']:.1f} for marks, {100 * f1['case']:.1f} for case inside sentences"
