"""A restorer's labels for a document's bare words, in the terms that a reference has."""

from collections.abc import Callable, Sequence
from typing import Any

from casepunct.corpora.iwslt import join_clitics
from casepunct.languages import Language
from casepunct.text import Label, case_of

BLOCK = 200  # Where a text marks no documents, the bootstrap draws this many words together.
Word = Any  # The restorer's `Word`, which lies in a layer above this one.


def restored_words(
    predict: Callable[[Sequence[str]], Sequence[Word]], words: Sequence[str], has_case: bool
) -> list[Word | None]:
    """What `Restorer.predict` makes of each word.

    IWSLT, which has no case, splits its clitics off. A model reads them joined, so only a word's
    last part has a result.
    """
    if has_case:
        return list(predict(words))
    joined, places = join_clitics(words)
    found = dict(zip(places, predict(joined), strict=True))
    return [found.get(at) for at in range(len(words))]


def label_of(bare: str, word: Word | None, language: Language, has_case: bool) -> Label:
    """A restored word's label. Without `has_case`, an abbreviation's stop is no mark.

    That is how IWSLT and the treebanks count.
    """
    if word is None:
        return Label()
    marks = language.scored(word.marks.strip())
    openings = "".join(language.opening_marks.values())
    form = word.form if bare.startswith(tuple(openings)) else word.form.lstrip(openings)
    if has_case:
        return Label(case_of(form, bare), tuple(marks))
    marks = marks[-1:] if word.ends_sentence or marks[-1:] != "." else ""
    return Label(after=tuple(marks), before=tuple(word.form[: len(word.form) - len(form)]))
