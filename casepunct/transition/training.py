"""Trains a transition model on gold actions, with early stopping and a checkpoint each epoch."""

import copy
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch

from casepunct.parallel.batching import batches_by_length
from casepunct.storage.checkpoints import read_checkpoint, write_checkpoint
from casepunct.terminal.progress import note, progress
from casepunct.transition.model import Design, TransitionModel
from casepunct.transition.network import Example, Network
from casepunct.transition.system import SHIFT, oracle
from casepunct.transition.vectors import Vectors

Text = tuple[Sequence[str], Sequence[str]]  # Words and their labels.
WORDS_A_BATCH = 600
_PIECE = 50  # A stream is learned in pieces of this many words, cut afresh each epoch.
_LONGEST_SENTENCE = 200
_CLIP = 5.0
_ADAM_RATE = 0.004
_OFFSETS = (0.0, 0.3, 0.6, 0.9, 1.2)


@dataclass(frozen=True)
class Settings:
    """`sgd` is the authors' optimiser: 0.1 / (1 + 0.08 × epoch)."""

    network: str = "lstm"
    cased: bool = True
    optimiser: str = "adam"
    dropout: float = 0.2
    epochs: int = 10
    patience: int = 2
    seed: int = 0
    averaged_steps: int = 100


@contextmanager
def one_thread() -> Iterator[None]:
    """A second thread hardly speeds up networks this small, and it would change the result."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's tiny values otherwise slow every step
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(before)


def design_for(texts: Sequence[Text], settings: Settings, vectors: Vectors | None) -> Design:
    """A design with every character and action that the texts have."""
    characters = {character for words, _ in texts for character in "".join(words)}
    actions = set(oracle({label for _, labels in texts for label in labels})) - {SHIFT}
    alphabet = "".join(sorted(characters))
    return Design(settings.network, settings.cased, alphabet, [SHIFT, *sorted(actions)], vectors)


def train(
    texts: Sequence[Text],
    dev_f: Callable[[TransitionModel], float],
    settings: Settings,
    vectors: Vectors | None = None,
    checkpoint: Path | None = None,
    verbose: bool = False,
) -> tuple[TransitionModel, list[dict[str, float]]]:
    """The model of the best epoch, and each epoch's loss, dev F and CPU seconds.

    What is scored and kept is a running average of the weights, which is steadier than the last.
    """
    torch.manual_seed(settings.seed)
    model = TransitionModel(design_for(texts, settings, vectors), settings.dropout)
    learner = copy.deepcopy(model.network).train()
    optimiser = make_optimiser(learner, settings.optimiser)
    parts: dict[str, Any] = {"learner": learner, "average": model.network, "optimiser": optimiser}
    history: list[dict[str, float]] = []
    best: dict[str, Any] = {}
    decay = 1 - 1 / settings.averaged_steps
    saved = read_checkpoint(checkpoint)
    if saved and len(saved["history"]) <= settings.epochs:
        history, best = saved["history"], saved["best"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        if verbose:
            note(f"Resuming after epoch {len(history)}")
    while len(history) < settings.epochs and _stale_epochs(history) < settings.patience:
        epoch, started = len(history), time.process_time()
        rng = random.Random(f"{settings.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        optimiser.param_groups[0]["lr"] = _learning_rate(settings.optimiser, epoch)
        batches = make_batches(texts, _LONGEST_SENTENCE if settings.cased else _PIECE, rng)
        loss = 0.0
        for step, batch in enumerate(progress(batches, f"epoch {epoch + 1}", show=verbose)):
            loss += learn(learner, optimiser, batch)
            steps = epoch * len(batches) + step
            _average(model.network, learner, min(decay, steps / (steps + 9)))
        scores = {"loss": loss / sum(len(words) for words, _ in texts), "dev_f": dev_f(model)}
        history.append({**scores, "seconds": round(time.process_time() - started, 1)})
        if verbose:
            note("loss {loss:.4f} a word, dev F {dev_f:.4f}".format(**scores))
        if not _stale_epochs(history):
            best = copy.deepcopy(model.network.state_dict())
        states = {name: part.state_dict() for name, part in parts.items()}
        write_checkpoint(checkpoint, {**states, "history": history, "best": best})
    model.network.load_state_dict(best)
    return model, history


def offset_shift(model: TransitionModel, dev_f: Callable[[TransitionModel], float]) -> float:
    """Lower the plain SHIFT's score by the best amount on dev, since decoding misses many marks."""
    bias, scores = model.network.output.bias.data, {}
    learned = float(bias[0])
    for offset in _OFFSETS:
        bias[0] = learned - offset
        scores[offset] = dev_f(model)
    best = max(scores, key=scores.__getitem__)
    bias[0] = learned - best
    return best


def make_optimiser(network: Network, name: str) -> torch.optim.Optimizer:
    """Adam, or the authors' SGD."""
    kind = torch.optim.Adam if name == "adam" else torch.optim.SGD
    return kind(network.parameters(), lr=_learning_rate(name, 0), fused=True)


def learn(network: Network, optimiser: torch.optim.Optimizer, batch: Sequence[Example]) -> float:
    """One update; gives the batch's summed loss."""
    loss = network.loss(batch)
    optimiser.zero_grad()
    (loss * 25 / WORDS_A_BATCH).backward()  # The clip assumes the scale of one sentence.
    torch.nn.utils.clip_grad_norm_(network.parameters(), _CLIP)
    optimiser.step()
    return loss.item()


def make_batches(texts: Sequence[Text], longest: int, rng: random.Random) -> list[list[Example]]:
    """One epoch's batches of like length, in random order."""
    examples = [piece for text in texts for piece in _pieces(text, longest, rng)]
    lengths = [len(example.words) + 3 * rng.random() for example in examples]
    batches = [
        [examples[at] for at in batch] for batch in batches_by_length(lengths, WORDS_A_BATCH)
    ]
    rng.shuffle(batches)
    return batches


def _pieces(text: Text, longest: int, rng: random.Random) -> Iterator[Example]:
    words, labels = text
    inner = range(rng.randint(1, longest), len(words), longest) if len(words) > longest else ()
    for start, end in pairwise([0, *inner, len(words)]):
        yield Example(words[start:end], oracle(labels[start:end]), start == 0, end == len(words))


def _learning_rate(optimiser: str, epoch: int) -> float:
    return (_ADAM_RATE if optimiser == "adam" else 0.1) / (1 + 0.08 * epoch)


def _stale_epochs(history: Sequence[dict[str, float]]) -> int:
    """Epochs since the best one. A tie counts as progress, since F can sit at 0 at first."""
    scores = [epoch["dev_f"] for epoch in reversed(history)]
    return scores.index(max(scores)) if scores else 0


@torch.no_grad()
def _average(average: Network, learner: Network, decay: float) -> None:
    for kept, new in zip(average.parameters(), learner.parameters(), strict=True):
        kept.lerp_(new, 1 - decay)
