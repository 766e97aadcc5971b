"""Columns that the paper does not have: counts from open text, and the article as a whole."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from casepunct.features.associations import ASSOCIATIONS_FILE, OUTCOMES, Associations
from casepunct.features.clusters import SIZES
from casepunct.features.encoder import shift
from casepunct.features.tokens import Column, TokenColumns, per_type

_FINITE_VERBS = ("VBD", "VBZ", "VBP", "MD")


def _associations(tokens: TokenColumns) -> Associations:
    return tokens.data.load(ASSOCIATIONS_FILE, Associations.from_state)


def _levels(tokens: TokenColumns) -> dict[str, np.ndarray]:
    return _associations(tokens).levels(tokens["word"])


def _log_odds(tokens: TokenColumns) -> dict[str, np.ndarray]:
    odds = _associations(tokens).log_odds(tokens["word"], tokens.segments)
    return dict(zip(OUTCOMES, odds, strict=True))


def _probability(outcome: str, tokens: TokenColumns) -> np.ndarray:
    return expit(tokens.shared(_log_odds)[outcome])


def _band(values: Any, edges: list[float]) -> pd.Categorical:
    names = list(map("..".join, pairwise(["", *(f"{edge:g}" for edge in edges), ""])))
    return pd.Categorical.from_codes(np.digitize(values, edges), names)


# The real values are scaled to weigh about as much as a binary feature.
_VIEWS: dict[str, Callable[[np.ndarray], Any]] = {
    "odds": lambda odds: (odds + 2).clip(-5, 5) / 3,
    "chance": lambda odds: 2 * expit(odds),
    "band": lambda odds: _band(odds, [-4, -2.5, -1.5, -0.5, 0.5, 2]),
}


def _view(outcome: str, view: str, tokens: TokenColumns) -> Any:
    return _VIEWS[view](tokens.shared(_log_odds)[outcome])


def _cluster(size: str, tokens: TokenColumns) -> Any:
    """A cluster goes by the name of its commonest word."""
    known = _associations(tokens)
    numbers, first = np.unique(known.clusters[size], return_index=True)
    vocabulary = list(known.numbers)
    names = [f"~{vocabulary[at]}" for at in first]
    return pd.Categorical.from_codes(np.searchsorted(numbers, tokens.shared(_levels)[size]), names)


def _in_article(tokens: TokenColumns, values: Any, length: int = 1) -> Any:
    """`values`, grouped by the article and the `length` words that start at each."""
    codes = pd.factorize(tokens["word"])[0]
    words = [shift(codes, tokens.segments, at, -1) for at in range(length)]
    return pd.Series(values, np.arange(len(codes))).groupby([tokens.segments, *words])


def _repeats(length: int, tokens: TokenColumns) -> Any:
    return _band(_in_article(tokens, 1, length).transform("size"), [2, 3, 6])


def _capital_elsewhere(tokens: TokenColumns) -> Any:
    own = _probability("capital", tokens)
    groups = _in_article(tokens, own)
    others = groups.transform("size").to_numpy() - 1
    mean = (groups.transform("sum").to_numpy() - own) / others.clip(1)
    return np.where(others, 2 * mean - 1, 0.0)


def _reach(step: int, tokens: TokenColumns) -> tuple[np.ndarray, np.ndarray]:
    """The expected words back (-1) or on (1) to the sentence's edge, and how likely a verb is."""
    is_verb = per_type(tokens["penn3"], lambda tag: str(any(v in tag for v in _FINITE_VERBS)))
    verbs = np.asarray(is_verb) == "True"
    if step == 1:  # It is the words after the gap that would open the next sentence.
        verbs = shift(verbs, tokens.segments, 1, False)
    goes_on = shift(1 - _probability("end", tokens), tokens.segments, step, 0.0)
    fading = 0.97 if step == 1 else 1.0  # A verb far ahead says little about this gap.
    length, verb, rows = 0.0, 0.0, []
    for probability, here in zip(goes_on[::-step].tolist(), verbs[::-step].tolist(), strict=True):
        length = probability * (length + 1)
        verb = 1.0 if here else probability * verb * fading
        rows.append((length, verb))
    lengths, probabilities = np.array(rows[::-step]).T
    return lengths, probabilities


_BACK, _ON = partial(_reach, -1), partial(_reach, 1)
_LENGTHS: list[float] = [1, 2, 4, 7, 11, 16]
_COUNTED: dict[str, Callable[[TokenColumns], Any]] = {
    **{f"{name}_{view}": partial(_view, name, view) for name in OUTCOMES for view in _VIEWS},
    **{size: partial(_cluster, size) for size in SIZES},
    "capital_elsewhere": _capital_elsewhere,
    "since_end": lambda tokens: _band(tokens.shared(_BACK)[0], _LENGTHS),
    "until_end": lambda tokens: _band(tokens.shared(_ON)[0], _LENGTHS),
    "verb_before": lambda tokens: _band(tokens.shared(_BACK)[1], [0.3, 0.6, 0.9]),
    "verb_after": lambda tokens: _band(tokens.shared(_ON)[1], [0.3, 0.6, 0.8, 0.9]),
}
WIDER_COLUMNS = {
    **{name: Column(compute, (ASSOCIATIONS_FILE,)) for name, compute in _COUNTED.items()},
    "repeats": Column(partial(_repeats, 1)),
    "pair_repeats": Column(partial(_repeats, 2)),
}
