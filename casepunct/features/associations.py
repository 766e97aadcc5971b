"""How much more often than expected a context has a comma, a stop or a capital.

Each context's figure is one log odds ratio. They are fitted together, from the most general to the
most specific, so those around a word can be added without counting any evidence twice.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit

from casepunct.features.clusters import SHAPES, cluster, shape_of
from casepunct.features.context_odds import Context, fit
from casepunct.features.encoder import shift
from casepunct.features.priors import may_open_sentence
from casepunct.features.templates import parse_template
from casepunct.storage.archive import State
from casepunct.text import CLOSING_MARKS, NOCHANGE, Label, split
from casepunct.text.case import straighten
from casepunct.text.habits import acts_as_abbreviation, is_headline

ASSOCIATIONS_FILE = "associations.npz"
OUTCOMES = ("comma", "end", "capital")
CONTEXTS = (
    *("fine", "fine[1]", "word", "word[1]", "fine fine[1]", "fine[-1] fine", "fine[1] fine[2]"),
    *("middle[-1] middle middle[1]", "middle middle[1] middle[2]"),
    *("middle[1] middle[2] middle[3]", "middle[-2] middle[-1] middle"),
    "coarse[-1] coarse coarse[1] coarse[2]",
    "coarse[1] coarse[2] coarse[3] coarse[4]",
    "coarse[-3] coarse[-2] coarse[-1] coarse",
    *("finest finest[1]", "finest[-1] finest", "finest[1] finest[2]"),
    *("word fine[1]", "fine word[1]", "word[1] fine[2]", "fine[-1] word"),
    *("word[2] coarse[1]", "word[-1] coarse"),
    *("fine[1] fine[2] fine[3]", "fine fine[1] fine[2]"),
    *("fine[-1] fine fine[1]", "fine[-2] fine[-1] fine"),
    *("word word[1]", "word[1] word[2]", "word[-1] word", "word[1] word[2] word[3]"),
    *("word[-2] word[-1] word", "fine[-2] coarse[-1] coarse", "fine[-3] coarse[1]"),
    *("fine[4] coarse[1] coarse", "word[1] coarse[2] coarse[3]", "coarse[-2] coarse[-1] word"),
    *("coarse word[1] coarse[2]", "coarse[-1] word coarse[1]", "fine[-1] fine[1]", "fine fine[2]"),
    *("middle[-2] middle[1]", "middle[-4] middle[1]", "middle[1] middle[3]"),
)
_WORD_COUNT = 5  # A rarer word is known only by its shape.
_STEP = 0.125  # Figures are stored as 8-bit multiples of this.


def count_associations(texts: Iterable[str]) -> State:
    """The content of the associations file, counted over ordinary text."""
    vocabulary, words, outcomes = _read(texts)
    clusters = cluster(words, outcomes)
    base = logit(((outcomes == 1).sum(axis=1) + 1) / ((outcomes >= 0).sum(axis=1) + 2))
    tables = _fitted(clusters, words, outcomes, base)
    return {"vocabulary": vocabulary, "clusters": clusters, "base": base, "tables": tables}


def _fitted(
    clusters: Mapping[str, np.ndarray], words: np.ndarray, outcomes: np.ndarray, base: np.ndarray
) -> State:
    levels, contexts = _levels(clusters, words), {}
    for template in CONTEXTS:
        parts = parse_template(template)
        keys = _keys(((np.roll(levels[name], -at), name) for name, at in parts), clusters)
        # Words differ more than clusters do, so their counts need less smoothing.
        smoothing = 1 if len(parts) == 1 else 2 if "word" in template else 6
        contexts[template] = Context.of(keys, smoothing, len(OUTCOMES))
    fit(contexts.values(), outcomes, base)
    return {template: _table(context) for template, context in contexts.items()}


def _table(context: Context) -> State:
    figures = (context.figures[:, 1:] / _STEP).round().clip(-127, 127).astype(np.int8)
    used = np.flatnonzero(figures.any(axis=0))
    used = used[context.keys[used].argsort()]
    # The gaps between sorted keys, a byte plane at a time, compress far better than the keys.
    gaps = np.diff(context.keys[used], prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8)
    return {"gaps": gaps.T.copy(), "figures": figures[:, used].copy()}


@dataclass(frozen=True)
class Associations:
    """The associations file, ready for looking up."""

    numbers: dict[str, int]
    clusters: dict[str, np.ndarray]
    base: np.ndarray
    tables: dict[str, tuple[pd.Index, np.ndarray]]

    @classmethod
    def from_state(cls, state: State) -> "Associations":
        """The object that a stored state describes."""
        tables = {
            context: (
                pd.Index(table["gaps"].T.copy().view("<i8").ravel().cumsum()),
                np.pad(table["figures"], ((0, 0), (0, 1))),  # The last is an unknown context's.
            )
            for context, table in state["tables"].items()
        }
        numbers = {word: number for number, word in enumerate(state["vocabulary"])}
        return cls(numbers, state["clusters"], state["base"], tables)

    def levels(self, words: Iterable[str]) -> dict[str, np.ndarray]:
        """Each word's number, and its cluster at each size."""
        known = self.numbers
        numbers = [known[word] if word in known else known.get(_rare(word), 0) for word in words]
        return _levels(self.clusters, np.array(numbers, int))

    def log_odds(self, words: Sequence[str], segments: np.ndarray) -> np.ndarray:
        """(outcomes, words). A context that crosses a segment's edge counts as unknown."""
        levels, odds = self.levels(words), np.repeat(self.base[:, None], len(segments), axis=1)
        for context, (known, figures) in self.tables.items():
            parts = [(shift(levels[n], segments, at, -1), n) for n, at in parse_template(context)]
            inside = np.all([values >= 0 for values, _ in parts], axis=0)
            rows = np.where(inside, known.get_indexer(_keys(parts, self.clusters)), -1)
            odds += figures[:, rows] * _STEP
        return odds


def _levels(clusters: Mapping[str, np.ndarray], words: np.ndarray) -> dict[str, np.ndarray]:
    return {"word": words, **{size: numbers[words] for size, numbers in clusters.items()}}


def _keys(
    parts: Iterable[tuple[np.ndarray, str]], clusters: Mapping[str, np.ndarray]
) -> np.ndarray:
    keys = np.zeros(1, np.int64)
    for values, level in parts:
        size = len(clusters["fine"]) if level == "word" else int(clusters[level].max()) + 1
        keys = keys * size + values
    return keys


def _rare(word: str) -> str:
    return f"<{SHAPES[shape_of(word)]}>"


def _read(texts: Iterable[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The vocabulary by frequency, the text as its numbers, and `OUTCOMES` (-1: not counted)."""
    types: dict[str, int] = {}
    names: dict[str, int] = {}
    word_codes, label_codes = array("i"), array("i")
    for paragraph in (line for text in texts for line in straighten(text).split("\n")):
        found, named = split(paragraph)
        has_capital = [not name.startswith(NOCHANGE) for name in named]
        if found and Label.parse(named[-1]).after and not is_headline(has_capital):
            word_codes.extend([types.setdefault(word, len(types)) for word in found])
            label_codes.extend([names.setdefault(name, len(names)) for name in named])
    words, labels = np.array(word_codes), list(map(Label.parse, names))
    comma, end, capital, opens = (
        np.array(column)[np.array(label_codes)]
        for column in (
            ["," in label.after for label in labels],
            [not CLOSING_MARKS.isdisjoint(label.after[-1:]) for label in labels],
            [label.case != NOCHANGE for label in labels],
            list(map(may_open_sentence, names)),
        )
    )
    counts = np.bincount(words)
    abbreviation = np.array([len(word) <= 4 or "." in word for word in types]) & np.array(
        list(map(acts_as_abbreviation, types, np.bincount(words, end), counts))
    )
    outcomes = np.stack([comma, end & ~abbreviation[words], capital]).astype(np.int8)
    outcomes[2, 1:][(opens & ~abbreviation[words])[:-1]] = -1
    spelled = [w if n >= _WORD_COUNT else _rare(w) for w, n in zip(types, counts, strict=True)]
    merged, vocabulary = pd.factorize(np.array(spelled, object))
    order = np.argsort(-np.bincount(merged, counts), kind="stable")
    return list(vocabulary[order]), np.argsort(order).astype(np.int32)[merged][words], outcomes
