"""Trains a tagger round by round: learn, score on held-out text, and save the best."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

from casepunct.storage.files import digest
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.heads import HEADS, PLAIN_HEADS
from casepunct.tagger.networks.hardware import limit_kernel_caches, quick_products, torch_device
from casepunct.tagger.networks.low_rank import LowRank
from casepunct.tagger.networks.network import Network
from casepunct.tagger.training import samples
from casepunct.tagger.training.calibration import head_loss
from casepunct.tagger.training.optimisers import optimisers_for, schedule
from casepunct.tagger.training.preparation import Texts, count_lexicons, read_corpora
from casepunct.tagger.training.resuming import CHECKPOINT_VERSION, Checkpoint, Reached
from casepunct.tagger.training.saving import calibrated, languages_state, saved_tagger
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.tagger.training.starts import first_network
from casepunct.tagger.training.teaching import taught_sources
from casepunct.terminal.progress import note, progress


class _Habits(NamedTuple):
    """What suits a kind of network, where the recipe is silent."""

    new_rate: float
    trained_rate: float
    batch: int  # Words for an LSTM, and subwords for an encoder.
    round: int  # The most words between two scorings.
    short_round: int  # With fewer words than this, scoring a round would cost too much of it.
    most_words: int


_HABITS = {
    "lstm": _Habits(3e-3, 8e-4, 3000, 1_000_000, 20_000, 20_000_000),
    "bert": _Habits(5e-4, 2e-4, 3000, 500_000, 100_000, 20_000_000),
    "adapter": _Habits(1e-3, 4e-4, 1200, 400_000, 400_000, 1_000_000),
}
_TEACHERS_SHARE = 0.75
_WARM_UP_STEPS = 40  # With fewer, a large encoder can collapse to one answer for every word.


def train(
    recipe: TaggerRecipe,
    corpora: Mapping[str, Texts],
    keep: Callable[[SavedModel], None],
    start: SavedModel | None = None,
    checkpoints: Path | None = None,
    device: str = "cpu",
) -> SavedModel:
    """`keep` is given each model that is the best so far, and the best of all is returned."""
    where = torch_device(device)
    limit_kernel_caches()
    torch.manual_seed(recipe.seed)
    lexicons = count_lexicons(corpora, start)
    sources, held_out = read_corpora(recipe, corpora, lexicons)
    begun = first_network(recipe, chain(*(one.targets.words for one in sources)), start)
    network = begun.network.to(where)
    habits = _HABITS[begun.kind]
    available = sum(len(one.targets.words) for one in sources)
    passes = 3 if start or recipe.encoder else 8
    words = recipe.words or max(available, min(available * passes, habits.most_words), 30_000)
    if recipe.teacher:
        sources = taught_sources(sources, recipe.teacher, recipe.taught_words, words, device)
    rounds = max(min(10, math.ceil(words / habits.short_round)), math.ceil(words / habits.round))
    batch_size = recipe.batch or min(habits.batch, max(300, words // 1000))
    peak = recipe.rate or (habits.trained_rate if start else habits.new_rate)
    optimisers, known = optimisers_for(network, peak), languages_state(lexicons, start)
    usual_window = start.state["window"] if start else None
    window = (recipe.window, recipe.margin) if recipe.window else usual_window
    learned_from = [
        *(start.about.get("corpora", []) if start else []),
        *(Path(name).name for name, texts in corpora.items() if texts.train),
    ]

    def exported(done: int) -> SavedModel:
        saved = calibrated(saved_tagger(begun, known, window), held_out, device)
        note(f"After {words * done // rounds:,} words: held-out F1 {_described(saved)}")
        about = {
            "languages": list(known["lexicons"])
            if recipe.lang or (start and start.about["languages"])
            else [],
            "corpora": list(dict.fromkeys(learned_from)),
            "words_seen": words * done // rounds
            + (start.about.get("words_seen", 0) if start else 0),
        }
        return replace(saved, about=about | dict(saved.about))

    key = [asdict(recipe), start and start.about, [digest(one.train) for one in corpora.values()]]
    path = checkpoints and checkpoints / f"{digest([CHECKPOINT_VERSION, *key])}.pt"
    checkpoint = Checkpoint(path, network, optimisers)
    if reached := checkpoint.resume():
        note(f"Resuming after {reached.rounds} of {rounds} rounds and {reached.batches} batches")
    else:
        reached = Reached(0, 0, exported(0) if start else None)
        if start and not start.state["network"].get("reads_context"):
            # Its weights for existing marks and capitals are new, and still random.
            reached = reached._replace(best=None)
    while reached.rounds < rounds:
        round, best = reached.rounds, reached.best
        drawn = samples.draw(sources, words // rounds, round, recipe.seed, recipe.window)
        batches = samples.batches(
            drawn, begun.subwords, batch_size, round, network.shape["kind"] == "lstm"
        )
        warm_up = min(0.2, max(0.01, _WARM_UP_STEPS / (rounds * len(batches))))
        if not reached.batches:
            _remeasure(network)
        left = range(reached.batches, len(batches))
        for at in progress(left, f"round {round + 1}/{rounds}", unit="batch"):
            # With a seed for each batch, dropout is the same wherever the training was stopped.
            torch.manual_seed(recipe.seed + round + rounds * at)
            share = schedule((round + at / len(batches)) / rounds, warm_up)
            _learn(network, optimisers, batches[at], share, batch_size)
            if checkpoint.is_due() or at + 1 == len(batches):
                checkpoint.write(Reached(round, at + 1, best))
        latest = exported(round + 1)
        if best is None or _merit(latest) >= _merit(best):
            best = latest
            keep(best)
        reached = Reached(round + 1, 0, best)
        checkpoint.write(reached)
    assert reached.best is not None
    keep(reached.best)
    checkpoint.remove()
    note(f"Kept the best: held-out F1 {_described(reached.best)}")
    return reached.best


def _remeasure(network: Network) -> None:
    for layer in network.modules():
        if isinstance(layer, LowRank):
            layer.remeasure()


def _learn(
    network: Network,
    optimisers: Sequence[torch.optim.Optimizer],
    batch: samples.Batch,
    share: float,
    batch_size: int,
) -> None:
    """Take a step on the batch, at this share of the peak learning rate."""
    device = network.head.weight.device
    network.zero_grad()
    (_loss(network, samples.Batch(*(part.to(device) for part in batch))) / batch_size).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
        optimiser.step()


def _loss(network: Network, batch: samples.Batch) -> torch.Tensor:
    with quick_products(batch.subwords.device):
        scores = network(batch.subwords, batch.context, batch.places).float()
    own_share = 1 - _TEACHERS_SHARE * batch.taught.any(dim=1)
    losses = []
    for at, (head, columns) in enumerate(HEADS.items()):
        loss = head_loss(scores[:, columns], batch.labels[:, at])
        if head in PLAIN_HEADS:
            copied = -(batch.taught[:, columns] * scores[:, columns].log_softmax(dim=1)).sum(dim=1)
            loss = own_share * loss + _TEACHERS_SHARE * copied
        losses.append(loss)
    return torch.stack(losses).sum()


def _merit(saved: SavedModel) -> float:
    f1 = saved.about["held_out_f1"]
    return 2 * f1["marks"] + f1["case"]


def _described(saved: SavedModel) -> str:
    f1 = saved.about["held_out_f1"]
    return f"{100 * f1['marks']:.1f} for marks, {100 * f1['case']:.1f} for case inside sentences"
