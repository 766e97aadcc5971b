"""Words that belong together, which a model must not break up with a mark."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from casepunct.languages import Language
from casepunct.text.tokens import is_unspaced

_FEWEST_LETTERS = 3


def are_one_phrase(
    words: Sequence[str], at: int, rows: range, language: Language, before_quote: bool
) -> bool:
    """Whether a word and the next are a host and its split clitic, or parts of a spoken number.

    So are two characters of Chinese or Japanese in another language, whose model cannot read them.
    """
    following, numbers = words[at + 1] if at + 1 < rows.stop else "", language.numbers
    if following not in language.continuations:
        return is_unspaced(following) and is_unspaced(words[at]) and "Han" not in language.scripts
    if is_clitic(following, language, before_quote):
        return True
    if words[at] not in numbers.words or following not in numbers.words:
        return False
    if following in numbers.scales or following in numbers.large_scales:
        return words[at] not in numbers.decimal
    if words[at] in numbers.tens and following in numbers.units[1:]:
        return True
    start, stop = max(rows.start, at - 20), min(rows.stop, at + 20)
    before = takewhile(numbers.words.__contains__, reversed(words[start : at + 1]))
    run = [*reversed(list(before)), *takewhile(numbers.words.__contains__, words[at + 1 : stop])]
    return not numbers.decimal.isdisjoint(run[1:-1])


def is_clitic(word: str, language: Language, after_quote: bool) -> bool:
    """Whether a word is the `n't` or the `'s` of text that has been split as a treebank is."""
    return word in language.clitics or (after_quote and f"'{word}" in language.clitics)


def spelled_letters(words: Sequence[str], stretch: range, language: Language) -> list[range]:
    """The runs of single letters that spell something out, as `j o h n` does."""
    singles = [
        at
        for at, word in enumerate(words[stretch.start : stretch.stop], stretch.start)
        if len(word) == 1 and word.islower()
    ]
    ordinary, runs = set(map(language.lower, language.one_letter_words)), []
    for _, group in groupby(enumerate(singles), lambda pair: pair[1] - pair[0]):
        places = [at for _, at in group]
        if len(places) >= _FEWEST_LETTERS and sum(words[at] not in ordinary for at in places) >= 2:
            runs.append(range(places[0], places[-1] + 1))
    return runs
