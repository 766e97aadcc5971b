"""Training speed of the stack LSTM: batched, against one sentence stepped action by action.

python experiments/benchmarks/lstm_batching.py
"""

import random
import time

import torch

from casepunct.experiment import load_recipe
from casepunct.experiment.loading import load_corpus
from casepunct.experiment.workspace import Workspace
from casepunct.transition import training
from casepunct.transition.decoding import Stepper
from casepunct.transition.model import TransitionModel
from casepunct.transition.network import Example, Network
from casepunct.transition.system import SHIFT


def step_by_step(network: Network, optimiser: torch.optim.Optimizer, example: Example) -> None:
    stepper = Stepper(network, [example.words])
    state, losses = stepper.start(), []
    for code in map(network.actions.index, [*example.actions, SHIFT]):
        losses.append(-stepper.log_probabilities(state)[0, code])
        state = stepper.advance(state, torch.tensor([code]))
    optimiser.zero_grad()
    torch.stack(losses).sum().backward()
    optimiser.step()


def main() -> None:
    sentences = load_corpus(load_recipe("lstm"), Workspace()).train
    texts = [(sentence.words, sentence.labels) for sentence in sentences]
    design = training.design_for(texts, training.Settings(), None)
    network = TransitionModel(design, dropout=0.2).network.train()
    optimiser = training.make_optimiser(network, "adam")
    warm_up, *batches = training.make_batches(texts, 200, random.Random(0))[:41]
    singles = [batch[0] for batch in batches]
    with training.one_thread():
        training.learn(network, optimiser, warm_up)
        step_by_step(network, optimiser, warm_up[0])
        start = time.process_time()
        for batch in batches:
            training.learn(network, optimiser, batch)
        middle = time.process_time()
        for example in singles:
            step_by_step(network, optimiser, example)
        end = time.process_time()
    batched = sum(len(example.words) for batch in batches for example in batch) / (middle - start)
    stepped = sum(len(example.words) for example in singles) / (end - middle)
    print(f"batched {batched:,.0f} words/s; stepped {stepped:,.0f}; ratio {batched / stepped:.1f}")


if __name__ == "__main__":
    main()
