"""Cuts a text's tokens into parts that are restored one at a time, so that memory stays flat."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from casepunct.text.tokens import Token

LONGEST_RUN = 60  # words with no mark; more than this is not taken for finished text
CONTEXT_WORDS = LONGEST_RUN + 10  # enough to see that a run has grown too long
PART_WORDS = 8000


class Part(NamedTuple):
    """No hard end lies inside a part. Its tokens before `start` and from `stop` on are context."""

    tokens: list[Token]
    start: int
    stop: int
    opens: bool  # its first token begins a text
    carried: bool = False  # it begins in a stretch that was too long for the part before


def parts(
    tokens: Iterable[Token], closes: Callable[[Token], bool], held: int = 0, opens: bool = True
) -> Iterator[Part]:
    """Cut at every hard end, and in a long text after a closing mark where there is one.

    The first `held` tokens are only context.
    """
    found: list[Token] = []
    carried, most = False, PART_WORDS + CONTEXT_WORDS
    for token in tokens:
        found.append(token)
        if token.hard_end:
            yield Part(found, held, len(found), opens, carried)
            found, held, opens, carried = [], max(0, held - len(found)), True, False
        elif len(found) >= held + most:
            ends = range(held + PART_WORDS, held, -1)
            closed = next((at for at in ends if found[at - 1].marks and closes(found[at - 1])), 0)
            cut = closed or ends[0]
            yield Part(found[: cut + CONTEXT_WORDS], held, cut, opens, carried)
            held = min(cut, CONTEXT_WORDS)
            found, opens, carried = found[cut - held :], opens and held == cut, not closed
    if found:
        yield Part(found, held, len(found), opens, carried)
