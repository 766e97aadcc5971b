"""The user's own spellings, which win over every model."""

from collections.abc import Callable, Iterable, Sequence

from casepunct.text.case import copy_case
from casepunct.text.tokens import Token, bare, bare_all, scan


class Vocabulary:
    """An entry is a word or a phrase. Of two with the same words, the later one counts."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._forms: dict[tuple[str, ...], list[str]] = {}
        for entry in entries:
            # The leading word keeps an entry such as `Dune: Part Two` from reading as a speaker.
            forms = [token.text for token in scan(f"a {entry}")][1:]
            if forms:
                self._forms.setdefault(
                    tuple(map(bare, [*forms[:-1], forms[-1] + "'s"])),
                    [*forms[:-1], forms[-1] + "'s"],
                )
                self._forms[tuple(map(bare, forms))] = forms
        self._lengths = sorted(set(map(len, self._forms)), reverse=True)

    def apply(self, segment: Sequence[Token], closes: Callable[[Token], bool]) -> None:
        """Spell every match, longest first. A phrase never runs across a sentence's end."""
        words = bare_all([token.text for token in segment]) if self._forms else []
        taken = [False] * len(words)
        for length in self._lengths:
            for at, run in enumerate(zip(*(words[n:] for n in range(length)), strict=False)):
                if run not in self._forms or any(taken[at : at + length]):
                    continue
                tokens = segment[at : at + length]
                if any(token.marks and closes(token) for token in tokens[:-1]):
                    continue
                taken[at : at + length] = [True] * length
                for token, form in zip(tokens, self._forms[run], strict=True):
                    token.form, token.fixed = copy_case(form, token.text), True
                    token.in_phrase = token is not tokens[-1]
