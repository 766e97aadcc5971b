"""Finds the words that a clean read leaves out: fillers, stutters and words that were cut off."""

from itertools import pairwise

import regex

from casepunct.restoring.reword.said import Said

_LONGEST_REPEAT = 5
_LIKELY = 0.5  # A doubtful repeat is a stutter if a mark is this likely just before it.
_CUT = regex.compile(r"[-‐‑](?![-‐‑\w])")
_CONSONANTS = regex.compile(r"[b-df-hj-np-tv-xz]{1,3}")


def fillers(said: Said) -> set[int]:
    """The places of the sounds that only fill a pause."""
    known = said.language.clean
    return {
        at
        for at, word in enumerate(said.words)
        if (word in known.fillers or (word in known.interjections and _is_inside(said, at)))
        and _may_go(said, at)
        and not said.is_idiom(at, at + 1)
        and not (
            _is_name(said, at) and said.tokens[at - 1].text[1:].islower() and _is_name(said, at - 1)
        )
    }


def disfluent(said: Said) -> set[int]:
    """The places of all the words to leave out. A passage is never left with none."""
    gone = fillers(said)
    # Taking out one stutter can bring the halves of another together.
    while found := _false_starts(said, [at for at in range(len(said.words)) if at not in gone]):
        gone |= found
    ends = [at + 1 for at in range(len(said.words)) if said.is_last(at)]
    for start, stop in pairwise([0, *ends]):
        if gone.issuperset(range(start, stop)):
            gone.difference_update(range(start, stop))
    return gone


def stammer(said: Said, at: int) -> int:
    """How many characters of a word such as `I-I` or `w-w-what` come before its last try."""
    *tries, whole = said.words[at].split("-")
    is_likely = len(tries) > 1 and whole != tries[0] and not whole.isdigit()
    if tries and (is_likely or whole in said.language.clean.stuttered) and _may_go(said, at):
        return sum(len(one) + 1 for one in tries) if all(map(whole.startswith, tries)) else 0
    return 0


def is_cut_off(said: Said, at: int) -> bool:
    """Whether a word breaks off with a hyphen, as `th-` does."""
    token = said.tokens[at]
    return token.gap.dashed and bool(_CUT.match(said.text, token.start + len(token.text)))


def _is_inside(said: Said, at: int) -> bool:
    """`Ah, I see` and `nice, eh?` say something, but the same sound in mid-sentence does not."""
    return not said.ends_sentence(at - 1) and said.marks(at) in ("", ",") and not said.is_last(at)


def _is_name(said: Said, at: int) -> bool:
    """Whether a word has a capital in the middle of a clause."""
    return said.tokens[at].text.istitle() and said.runs_on(at - 1)


def _may_go(said: Said, at: int) -> bool:
    """Lyrics, addresses, a quoted word and an acronym such as `ER` are all meant."""
    token = said.tokens[at]
    if token.fixed or token.gap.sung or token.gap.symbols:
        return False
    is_quoted = any(closer.opened_at == token.start - 1 for closer in token.gap.closers)
    around = "".join(one.text for one in said.tokens[max(0, at - 3) : at + 4])
    return not is_quoted and not (token.text[1:].isupper() and not around.isupper())


def _false_starts(said: Said, kept: list[int]) -> set[int]:
    """The first tries among the words that are still kept."""
    words, found, start = [said.words[at] for at in kept], set[int](), 0
    while start < len(kept) - 1:
        length = _first_try(said, kept, words, start) or _is_fragment(
            said, *kept[start : start + 2]
        )
        found.update(kept[start : start + length])
        start += length or 1
    return found


def _first_try(said: Said, kept: list[int], words: list[str], start: int) -> int:
    """How many words from here are said again straight away, by mistake."""
    for length in range(1, min(_LONGEST_REPEAT, (len(kept) - start) // 2) + 1):
        last, stop = start + length - 1, start + 2 * length
        if words[last] != words[stop - 1] and not (
            is_cut_off(said, kept[last]) and words[stop - 1].startswith(words[last])
        ):
            continue
        if words[start:last] == words[last + 1 : stop - 1] and _is_stutter(
            said, kept, start, length
        ):
            return length
    return 0


def _is_stutter(said: Said, kept: list[int], start: int, length: int) -> bool:
    """Whether a repeat is a slip, unlike `had had`, `very, very` or `more and more and more`."""
    known, first = said.language.clean, kept[start : start + length]
    again, words = kept[start + length : start + 2 * length], [said.words[at] for at in first]
    if not all(_may_go(said, at) and _flows(said, at) for at in range(first[0], again[0])):
        return False
    if is_cut_off(said, first[-1]):
        return not words[-1].isdigit() or words[-1] == said.words[again[-1]]  # `1- 10` is a range.
    if words[0] not in known.small_words or any(map(said.ends_sentence, again)):
        return False
    before = said.words[kept[start - 1]] if start else ""
    if (length > 1 and before == words[-1]) or _is_spelled(said, first[0], again[0]):
        return False
    if again[0] > first[-1] + 1:
        return True  # The speaker hesitated between the two.
    if (
        said.is_idiom(first[0], again[-1] + 1)
        or " ".join(2 * words) in said.language.ordinary_phrases
    ):
        return False
    if words[-1] in known.stuttered:
        return True
    # A longer phrase that could end here is more often said twice for effect.
    if words[-1] not in known.doubtful and (length > 2 or words[0] in known.conjunctions):
        return False
    # `when I saw it, it was` ends one clause and opens another; `and it, it was` only opens one.
    return not before or before in known.conjunctions or said.chance(start - 1, kept).mark > _LIKELY


def _flows(said: Said, at: int) -> bool:
    """Whether no more than a comma or a dash parts a word from the next."""
    gap = said.tokens[at].gap
    is_enclosed = gap.hard_end or gap.closers or gap.before_quote or gap.before_bracket
    return not is_enclosed and (said.marks(at) in ("", ",") or is_cut_off(said, at))


def _is_spelled(said: Said, first: int, again: int) -> bool:
    """Whether one of two copies is a letter or a name: `a a r o n`, `plan A a week on`."""
    if said.tokens[first].text != said.tokens[again].text and (
        _is_name(said, first) or _is_name(said, again)
    ):
        return True
    ordinary, beside = said.language.one_letter_words, (said.word(first - 1), said.word(again + 1))
    return len(said.words[first]) == 1 and any(
        len(one) == 1 and ordinary.isdisjoint((one, one.upper())) for one in beside
    )


def _is_fragment(said: Said, at: int, following: int) -> bool:
    """Whether a cut-off word is plainly no word, and the speaker has gone on to something else."""
    known, next_word = said.language.clean, said.words[following]
    if not is_cut_off(said, at) or not _CONSONANTS.fullmatch(said.words[at]):
        return False
    starts_again = following > at + 1 or next_word in known.small_words - known.conjunctions
    return starts_again and _may_go(said, at) and not said.is_last(at)
