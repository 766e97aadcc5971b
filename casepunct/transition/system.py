"""The transition system (section 3.1): two buffers, two kinds of action, and the oracle."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casepunct.text import NOCHANGE, Label, apply_case
from casepunct.text.labels import labels_from


class Action(NamedTuple):
    """GENERATE(`mark`), or with no mark a SHIFT, which in caseless text also chooses a `case`."""

    mark: str = ""
    case: str = NOCHANGE

    def __str__(self) -> str:
        if self.mark:
            return f'GENERATE("{self.mark}")'
        return "SHIFT" if self.case == NOCHANGE else f"SHIFT({self.case})"


SHIFT = Action()


def oracle(labels: Iterable[str]) -> list[Action]:
    """The actions that give a sentence these labels."""
    actions: list[Action] = []
    for label in map(Label.parse, labels):
        actions += [*map(Action, label.before), Action(case=label.case), *map(Action, label.after)]
    return actions


def replay(words: Sequence[str], actions: Iterable[Action]) -> list[str]:
    """The output buffer after `actions`, with `words` as the input buffer."""
    input_buffer, output_buffer = list(reversed(words)), []
    for action in actions:
        output_buffer.append(action.mark or apply_case(input_buffer.pop(), action.case))
    return output_buffer


def labels_of(actions: Iterable[Action]) -> list[str]:
    """The inverse of `oracle`."""
    cases, gaps = [], [list[str]()]
    for action in actions:
        if action.mark:
            gaps[-1].append(action.mark)
        else:
            cases.append(action.case)
            gaps.append([])
    return labels_from(cases, gaps)
