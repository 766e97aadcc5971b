"""Case priors (section 4.2): how often a lemma or a word form takes each capitalisation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from casepunct.languages import english
from casepunct.storage.archive import State
from casepunct.text import ALLCAPS, CAP1, CLOSING_MARKS, NOCHANGE, Label, split
from casepunct.text.habits import acts_as_abbreviation, is_headline

PRIORS_FILE = "priors.json.gz"
UNSEEN = "unseen"
CASES = {"lower": NOCHANGE, "allcaps": ALLCAPS, "cap1": CAP1, "cap13": "CAP1-3"}
BIN_NAMES = ("low", "mid", "high")
_STOP = "+FULLSTOP"
_SHORTEST_HEAD = 4
Counts = Mapping[str, Mapping[str, int]]


class CaseCounter:
    """Counts each word's cases away from sentence starts and headlines."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def add(self, text: str) -> None:
        """Count one text."""
        for paragraph in text.split("\n"):
            words, labels = split(paragraph)
            if not is_headline([not label.startswith(NOCHANGE) for label in labels]):
                self._seen.update(
                    (words[at], labels[at])
                    for at in range(1, len(words))
                    if not may_open_sentence(labels[at - 1])
                )

    def by_word(self) -> dict[str, Counter[str]]:
        """Schemas by word. An abbreviation's schemas include its stop."""
        cases: dict[str, Counter[str]] = defaultdict(Counter)
        stops: dict[str, Counter[str]] = defaultdict(Counter)
        for (word, name), count in self._seen.items():
            host, label = prior_key(word), Label.parse(name)
            cases[host][label.case] += count
            if label.after[:1] == (".",):
                stops[host][label.case] += count
        for word, counts in cases.items():
            for case, stopped in stops.get(word, {}).items():
                if acts_as_abbreviation(word, stopped, counts[case]):
                    counts[case + _STOP] = counts.pop(case)
        return dict(cases)

    def abbreviations(self) -> list[str]:
        """The short words that are often seen, and mostly as abbreviations."""
        return [
            word
            for word, schemas in self.by_word().items()
            if len(word) <= 4 and schemas.total() >= 50
            if schemas.most_common(1)[0][0].endswith(_STOP)
        ]


@lru_cache(maxsize=1 << 17)
def prior_key(word: str) -> str:
    """`trump's` counts as `trump`."""
    return english().split_clitic(word)[0]


def may_open_sentence(previous_label: str) -> bool:
    """Whether a capital after this label could be a sentence's, and not the word's own."""
    after = Label.parse(previous_label).after
    return bool(after) and (after[-1] in CLOSING_MARKS or after[-1] == ":")


def build_priors(
    counter: CaseCounter, lemmatise: Callable[[Sequence[str]], Iterable[str]], min_count: int
) -> State:
    """The counts of words seen `min_count` times, and their lemmas where those differ."""
    counts = {
        word: dict(schemas.most_common())
        for word, schemas in sorted(counter.by_word().items())
        if schemas.total() >= min_count and not word.isdigit()
    }
    pairs = zip(counts, lemmatise(list(counts)), strict=True)
    lemmas = {word: lemma for word, lemma in pairs if lemma != word}
    return {"counts": counts, "lemmas": lemmas}


@dataclass(frozen=True)
class PriorTable:
    """Each key's most frequent schema and its four case probabilities."""

    rows: dict[str, int]
    schemas: list[str]
    totals: np.ndarray
    probabilities: dict[str, np.ndarray]
    edges: dict[str, np.ndarray]

    @classmethod
    def of(cls, counts: Counts) -> "PriorTable":
        """The table of some counts of schemas."""
        totals = np.array([sum(schemas.values()) for schemas in counts.values()])
        probabilities = {
            name: np.array([row.get(case, 0) + row.get(case + _STOP, 0) for row in counts.values()])
            / totals
            for name, case in CASES.items()
        }
        return cls(
            {key: row for row, key in enumerate(counts)},
            [max(schemas, key=schemas.__getitem__) for schemas in counts.values()],
            totals,
            probabilities,
            {name: equal_frequency_edges(values) for name, values in probabilities.items()},
        )

    def head_of(self, key: str) -> str:
        """A key itself if it is known, or else its longest known ending.

        A compound such as `hafenbrücke` takes its case from its last part.
        """
        endings = (key[start:] for start in range(len(key) - _SHORTEST_HEAD + 1))
        return next((ending for ending in endings if ending in self.rows), key)

    def schema(self, key: str) -> str:
        """A key's commonest capitalisation."""
        return self.schemas[self.rows[key]] if key in self.rows else UNSEEN

    def binned(self, case: str, key: str) -> str:
        """Whether a case's probability for a key is low, middling or high."""
        return self._bins[case][self.rows[key]] if key in self.rows else UNSEEN

    @cached_property
    def _bins(self) -> dict[str, list[str]]:
        return {
            case: [BIN_NAMES[at] for at in np.searchsorted(self.edges[case], values).tolist()]
            for case, values in self.probabilities.items()
        }


def equal_frequency_edges(probabilities: np.ndarray) -> np.ndarray:
    """The two edges that make three bins as equal in size as ties allow.

    Most probabilities are 0 or 1, so plain quantiles would coincide and leave a bin empty.
    Values count as tied to the nearest tenth: a stray `The` must not set `the` apart from 1.
    """
    candidates = np.arange(0.05, 1, 0.1)

    def unevenness(edges: tuple[float, float]) -> int:
        sizes = np.bincount(np.searchsorted(edges, probabilities), minlength=len(BIN_NAMES))
        return int((sizes**2).sum())

    return np.array(min(combinations(candidates, 2), key=unevenness))


@dataclass(frozen=True)
class Priors:
    """The case priors, by lemma and by word form."""

    by_lemma: PriorTable
    by_word: PriorTable

    @classmethod
    def from_state(cls, state: State) -> "Priors":
        """The object that a stored state describes."""
        counts = state["counts"]
        return cls(PriorTable.of(_pool(counts, state["lemmas"].items())), PriorTable.of(counts))


def _pool(counts: Counts, lemmas: Iterable[tuple[str, str]]) -> Counts:
    """Add each inflected form's counts to its lemma's.

    The form keeps its own entry, since a tagger that takes it for a name leaves it uninflected.
    """
    pooled = dict(counts)
    for word, lemma in lemmas:
        pooled[lemma] = Counter(pooled.get(lemma, {})) + Counter(counts[word])
    return pooled
