"""`--dictation`: writes spoken marks, such as `comma` and `new paragraph`, as marks."""

from collections.abc import Iterator
from itertools import groupby

import regex

from casepunct.errors import CasepunctError
from casepunct.restoring.reword.commands import Command, commands
from casepunct.restoring.reword.said import Said
from casepunct.text.edits import Edit
from casepunct.text.scanner import HARD_END

_SPACE_BEFORE, _SPACE_AFTER = regex.compile(r"(?r)\s*+"), regex.compile(r"\s*+")


def dictated(said: Said) -> Iterator[Edit]:
    """The edits that replace each spoken mark, and any marks that a recogniser put around it."""
    if not said.language.dictation:
        raise CasepunctError(
            f"no dictation phrases are known for {said.language.code!r}; leave --dictation out"
        )
    for row in _in_rows(commands(said)):
        yield from _replaced(said, row)


def _in_rows(found: list[Command]) -> list[list[Command]]:
    """Commands that follow each other, as in `close quote comma`, are written together."""
    rows: list[list[Command]] = []
    for command in found:
        if rows and rows[-1][-1].stop == command.start:
            rows[-1].append(command)
        else:
            rows.append([command])
    return rows


def _replaced(said: Said, row: list[Command]) -> Iterator[Edit]:
    """Marks go to the word before, opening signs to the word after, and a line break between."""
    text, start, stop = said.text, row[0].start, row[-1].stop
    signs = "".join(one.sign for one in row if not one.opens)
    marks, breaks = _marks(said, signs.replace("\n", "")), "\n" * signs.count("\n")
    if marks and start:
        previous = said.tokens[start - 1]
        if any(not one.is_enclosing and one.sign.strip() for one in row):
            yield from ((*span, "") for span in previous.gap.mark_spans)
        yield previous.outer_end, previous.outer_end, marks

    # The words take the space before them along, unless a line's start or an opening sign is next.
    keeps_space = row[0].opens and not breaks
    for at in range(start, stop):
        token = said.tokens[at]
        first = token.start if token.opening_at is None else token.opening_at
        if at > start or not keeps_space:
            first = _SPACE_BEFORE.match(text, 0, first).start()  # type: ignore[union-attr]
        yield first, token.outer_end, ""

    end = said.tokens[stop - 1].outer_end
    space = _SPACE_AFTER.match(text, end)[0]  # type: ignore[index]
    openers = "".join(one.sign for one in row if one.opens)
    if breaks:
        between = breaks.replace("\n", said.newline) if len(breaks) >= space.count("\n") else space
    elif keeps_space or not start:
        between = ""
    elif space == HARD_END and marks[-1:] in ",;:" and stop < len(said.words):
        between = " "  # The speaker stopped to think, in the middle of a sentence.
    else:
        between = space
    if between != space:
        yield end, end + len(space), ""
        yield end + len(space), end + len(space), between
    if openers:
        following = said.tokens[stop].start
        yield following, following + 1, openers + text[following]


def _marks(said: Said, signs: str) -> str:
    return "".join(
        "".join(own) if is_enclosing else said.language.written("".join(own))
        for is_enclosing, own in groupby(signs, lambda sign: sign not in ",.?!:;")
    )
