"""`--clean`: takes disfluent words out, with the marks that only stood there because of them."""

from collections.abc import Iterator
from itertools import groupby

from casepunct.restoring.reword import disfluencies
from casepunct.restoring.reword.said import Said
from casepunct.text.deleting import deleted, spans_of
from casepunct.text.edits import Edit

_KEEPS_COMMA = 0.5  # The comma before a filler stays if a mark is this likely without the filler.


def cleaned(said: Said) -> Iterator[Edit]:
    """The edits that leave a clean read."""
    gone = disfluencies.disfluent(said)
    kept = [at for at in range(len(said.words)) if at not in gone]
    kept_so_far, raised, spans = 0, set[int](), list[tuple[int, int]]()
    for is_gone, group in groupby(range(len(said.words)), lambda at: at in gone):
        run = list(group)
        kept_so_far += 0 if is_gone else len(run)
        if is_gone:
            yield from _marks_before(said, run, kept, kept_so_far)
            if _took_a_capital(said, run):
                raised.add(run[-1] + 1)
    for at in sorted(gone):
        spans += (own := spans_of(said.text, said.tokens[at]))
        said.removed.append((own[0][0], "".join(said.text[start:end] for start, end in own)))
    yield from deleted(said.text, spans)
    for at in kept:
        if at in raised or "-" in said.words[at]:
            yield from _kept_word(said, at, at in raised)


def _marks_before(said: Said, run: list[int], kept: list[int], kept_before: int) -> Iterator[Edit]:
    """The marks of the word before some that go. A sentence's end among them passes to it."""
    before = run[0] - 1
    if said.ends_sentence(before):
        return
    token, has_comma = said.tokens[before], said.marks(before) == ","
    if last := next((at for at in run if said.ends_sentence(at)), None):
        start, end = token.gap.mark_spans[0] if has_comma else (token.outer_end, token.outer_end)
        mark = said.marks(last) if not disfluencies.is_cut_off(said, last) else ""
        if has_comma or token.gap.takes_mark:
            yield start, end, said.language.written("" if mark == "," else mark)
    elif said.words[run[0]] in said.language.clean.sounds and (
        has_comma or (said.marks(run[-1]) == "," and said.runs_on(before))
    ):
        # `we, uh, left` loses both its commas, and `well, uh, no` keeps one.
        is_wanted = said.chance(kept_before - 1, kept).mark > _KEEPS_COMMA
        if has_comma and not is_wanted:
            yield *token.gap.mark_spans[0], ""
        elif is_wanted and not has_comma:
            yield token.end, token.end, said.language.written(",")


def _took_a_capital(said: Said, run: list[int]) -> bool:
    """Whether the words had among them the capital that opened a sentence."""
    starts = [at for at in (*run, run[-1] + 1) if said.ends_sentence(at - 1)]
    if not starts or said.is_last(run[-1]):
        return False
    return any(said.tokens[at].text[0].isupper() for at in starts)


def _kept_word(said: Said, at: int, raises: bool) -> Iterator[Edit]:
    """A word that stays may lose its stammer, or gain the capital of its sentence."""
    token = said.tokens[at]
    stammer = disfluencies.stammer(said, at)
    form = token.text[stammer:]
    if not token.fixed and (raises or (stammer and token.text[0].isupper())):
        form = said.language.opening_a_sentence(form)
    if stammer:
        said.removed.append((token.start, token.text[:stammer]))
        yield token.start, token.start + stammer, ""
    if form != token.text[stammer:]:
        yield token.start + stammer, token.start + len(token.text), form
