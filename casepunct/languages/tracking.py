"""Finds the language of each line of a text, with the help of the lines around it.

A change of language has a cost, and the likeliest sequence of languages wins. That is why a short
line follows its neighbours, and why a quotation changes nothing. Costs are in log likelihood.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from casepunct.languages.finding import english
from casepunct.languages.likelihood import identifiable, likelihoods
from casepunct.languages.odds import english_odds
from casepunct.text import WORD

# What a change costs at each kind of `Edge`.
_TO_NEW = 12.0, 18.0, 60.0
_TO_SEEN = 2.5, 8.0, 40.0  # The text has already shown that it has this language.
_TO_UNKNOWN = 6.0  # A language that no model knows costs this much more.
_UNKNOWN_WORD, _UNKNOWN_LINE = 0.2, 2.0  # It also costs the first for each word, up to the second.
_PLAIN = 6.0  # A line is plainly in one of two languages if that leads by this much.
_MIXED = 0.2  # Two languages take turns if each plainly has this share of the lines.
_SAMPLE = 2000  # More characters than this would not make an answer surer.
_SUSPICION = 0.7  # The identifier is asked where the table's odds pay this share of a change.


class Edge(IntEnum):
    """What parts a line from the one before."""

    PARAGRAPH = 0  # A turn and a record begin with this too.
    LINE = 1  # So do a cue and an utterance.
    PIECE = 2  # Nothing does. A very long line has been cut here.


class Line(NamedTuple):
    """The bare words of a line or a cue, which are all taken to be in one language."""

    words: Sequence[str]
    edge: Edge = Edge.PARAGRAPH
    track: int = 0  # Lines that are shown together, as a bilingual cue's are, differ in this.


class Tracker:
    """Follows one text, whose lines may come a few at a time.

    The text is in the language `expected` until it shows otherwise. `known` have a model, and
    `seen` have been found in it already.
    """

    def __init__(self, known: Collection[str], expected: str, seen: Collection[str] = ()) -> None:
        self._known, self.current = known, expected
        self._seen = set(seen)

    def languages(self, lines: Sequence[Line]) -> list[str]:
        """The code of each line's language. English is known without loading the identifier."""
        only_english = {self.current, *self._seen} == {english().code}
        if not lines or (only_english and not _may_be_foreign(lines)):
            found = [self.current] * len(lines)
        else:
            found = self._likeliest(lines)
            self.current = found[-1]
        self._seen.update(found)
        return found

    def _likeliest(self, lines: Sequence[Line]) -> list[str]:
        """First find which languages the text has, and then part the lines among only those."""
        places, codes = identifiable(), list(identifiable())
        unknown = np.array([code not in self._known for code in codes])
        doubts = [min(_UNKNOWN_LINE, _UNKNOWN_WORD * len(line.words)) for line in lines]
        scores = np.array([likelihoods(line.words) for line in lines]) - np.outer(doubts, unknown)
        start = places.get(self.current, 0)
        path = _best_path(scores, start, _costs(lines, _TO_NEW), _TO_UNKNOWN * unknown)
        pair = _alternating(scores)
        present = sorted({*path, *pair, *map(places.__getitem__, self._seen & places.keys())})
        order, costs = list(range(len(lines))), _costs(lines, _TO_SEEN)
        if pair:  # A line's neighbours are then those of its own track.
            order.sort(key=lambda at: lines[at].track)
            costs = [_TO_SEEN[_as_a_turn(lines[at].edge)] for at in order]
        first = present.index(start if start in present else path[0])
        path = _best_path(scores[order][:, present], first, costs)
        return [codes[present[found]] for _, found in sorted(zip(order, path, strict=True))]


def likeliest(text: str, codes: Sequence[str]) -> str:
    """Which of some languages a text's first words are likeliest to be in."""
    places, scores = identifiable(), likelihoods(plain_words(WORD.findall(text[:_SAMPLE])))
    return max(codes, key=lambda code: scores[places[code]] if code in places else -np.inf)


def plain_words(texts: Sequence[str]) -> list[str]:
    """Words in lower case, as far as that can be done before their language is known."""
    return "\n".join(texts).lower().replace("’", "'").split("\n") if texts else []


def _costs(lines: Sequence[Line], cost: Sequence[float]) -> list[float]:
    return [cost[line.edge] for line in lines]


def _as_a_turn(edge: Edge) -> Edge:
    return Edge.PARAGRAPH if edge is Edge.LINE else edge


def _may_be_foreign(lines: Sequence[Line]) -> bool:
    """Whether some run of lines, or a good share of them, looks unlike English."""
    unlike, lead = 0, -np.inf  # The lead over English of the best run that reaches this line.
    for line in lines:
        cost, odds = _SUSPICION * _TO_NEW[line.edge], english_odds(line.words)
        if lead > cost:
            return True
        lead = max(lead, -cost) - odds
        unlike += odds <= -_PLAIN
    return lead > 0 or _is_common(unlike, len(lines))


def _is_common(count: int, lines: int) -> bool:
    return count >= max(2, _MIXED * lines)


def _alternating(scores: np.ndarray) -> list[int]:
    """The two languages that take turns, each with a good share of the lines, if two do."""
    first = int(np.bincount(scores.argmax(axis=1)).argmax())
    second = int((scores - scores[:, [first]]).clip(0).sum(axis=0).argmax())
    leads = scores[:, first] - scores[:, second]
    fewest = min(np.sum(leads >= _PLAIN), np.sum(leads <= -_PLAIN))
    return [first, second] if _is_common(int(fewest), len(scores)) else []


def _best_path(
    scores: np.ndarray, start: int, costs: Sequence[float], extra: np.ndarray | float = 0.0
) -> list[int]:
    """Viterbi's search over (lines, languages). A change costs its line's cost, and `extra`."""
    totals = np.full(scores.shape[1], -np.inf)
    totals[start], steps = 0.0, []
    for row, cost in zip(scores, costs, strict=True):
        leader = int(totals.argmax())
        changed = totals[leader] - cost - extra
        steps.append((leader, changed > totals))
        totals = np.maximum(totals, changed) + row
    path = [int(totals.argmax())]
    for leader, has_changed in reversed(steps[1:]):
        path.append(leader if has_changed[path[-1]] else path[-1])
    return path[::-1]
