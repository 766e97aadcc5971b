"""Trains a tagger round by round: learn, score on held-out text, save the best, checkpoint."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from casepunct.resources.checkpoints import read_checkpoint, write_checkpoint
from casepunct.resources.files import digest
from casepunct.resources.model_folder import SavedModel
from casepunct.resources.progress import note, progress
from casepunct.tagger.heads import HEADS
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.model import KIND, NETWORK_FILE, TOKENIZER_FILE, Tagger
from casepunct.tagger.training import export, samples
from casepunct.tagger.training.calibration import calibrate, head_loss
from casepunct.tagger.training.networks import Network
from casepunct.tagger.training.optimisers import optimisers_for, quick_products, schedule
from casepunct.tagger.training.preparation import Texts, first_network, read_corpora
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.text.guesses import Reading

# By kind of network: a window's size and margin in words, the peak rates for a new and for a
# trained network, the steps in a batch, and the most words between two checkpoints.
_WINDOWS = {"lstm": (500, 8), "bert": (84, 4)}
_RATES = {"lstm": (3e-3, 8e-4), "bert": (1.6e-4, 6e-5)}
_BATCHES = {"lstm": 3000, "bert": 900}
_ROUNDS = {"lstm": 1_000_000, "bert": 400_000}
_TEACHERS_SHARE = 0.5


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
    sources, held_out = read_corpora(recipe, corpora, lexicon, spoken=language == "en")
    network, pieces = first_network(recipe, sources, start)
    kind, available = network.shape["kind"], sum(len(one.targets.words) for one in sources)
    words = recipe.words or _enough_words(available, bool(start or recipe.encoder))
    rounds = max(min(10, math.ceil(words / 20_000)), math.ceil(words / _ROUNDS[kind]))
    batch_size = recipe.batch or min(_BATCHES[kind], max(300, words // 1000))
    peak = recipe.rate or _RATES[kind][bool(start)]
    optimisers = optimisers_for(network, peak)
    about = {"language": language, "corpora": [Path(name).name for name in corpora]}

    def exported(done: int) -> SavedModel:
        state = {"network": network.shape, "window": _WINDOWS[kind], "lexicon": asdict(lexicon)}
        files = {NETWORK_FILE: export.to_onnx(network), TOKENIZER_FILE: pieces.description.encode()}
        saved = SavedModel(KIND, state, files)
        scores = Tagger(saved).scores([Reading(one.words) for one in held_out])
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
        for optimiser, state in zip(optimisers, stored["optimisers"], strict=True):
            optimiser.load_state_dict(state)
    best = _unpacked(stored["best"]) if stored["round"] else exported(0) if start else None
    for round in range(stored["round"], rounds):
        torch.manual_seed(recipe.seed + round)
        drawn = samples.draw(sources, words // rounds, round, recipe.seed)
        batches = samples.batches(drawn, pieces, batch_size, round, kind == "lstm")
        for step, batch in enumerate(
            progress(batches, f"round {round + 1}/{rounds}", unit="batch")
        ):
            rate = peak * schedule((round + step / len(batches)) / rounds)
            network.zero_grad()
            (_loss(network, batch, teacher) / batch_size).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
        latest = exported(round + 1)
        if best is None or _merit(latest) >= _merit(best):
            best = latest
            keep(best)
        states = {
            "network": network.state_dict(),
            "optimisers": [one.state_dict() for one in optimisers],
        }
        write_checkpoint(checkpoint, {"round": round + 1, "best": _packed(best), **states})
    assert best is not None
    keep(best)
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    note(f"Kept the best: held-out F1 {_described(best.about['held_out_f1'])}")
    return best


def _loss(network: Network, batch: samples.Batch, teacher: Tagger | None) -> Any:
    with quick_products():
        scores = network(batch.pieces, batch.places).float()
    heads = list(HEADS.values())
    loss = sum(head_loss(scores[:, head], batch.labels[:, at]) for at, head in enumerate(heads))
    if not teacher:
        return loss
    taught = torch.from_numpy(teacher.scores(batch.readings))
    copied = -sum(
        (taught[:, head].softmax(1) * scores[:, head].log_softmax(1)).sum() for head in heads
    )
    return (1 - _TEACHERS_SHARE) * loss + _TEACHERS_SHARE * copied


def _packed(saved: SavedModel) -> dict[str, Any]:
    """In the few types that a checkpoint may hold."""
    files = {name: bytearray(raw) for name, raw in saved.files.items()}
    return {"state": saved.state, "files": files, "about": saved.about}


def _unpacked(packed: Mapping[str, Any]) -> SavedModel:
    files = {name: bytes(raw) for name, raw in packed["files"].items()}
    return SavedModel(KIND, packed["state"], files, packed["about"])


def _enough_words(available: int, knows_the_language: bool) -> int:
    """Up to 3 passes over the text for a trained network, and 8 for a new one."""
    return max(available, min(available * (3 if knows_the_language else 8), 20_000_000), 30_000)


def _merit(saved: SavedModel) -> float:
    f1 = saved.about["held_out_f1"]
    return 2 * f1["marks"] + f1["case"]


def _described(f1: Mapping[str, float]) -> str:
    return f"{100 * f1['marks']:.1f} for marks, {100 * f1['case']:.1f} for case inside sentences"
