"""Live text: words go in as they are heard, and come out final a few words later."""

import re

from casepunct.engine import Engine
from casepunct.errors import CasepunctError
from casepunct.text import edits
from casepunct.text.parts import CONTEXT_WORDS
from casepunct.text.tokens import Token, scan

LOOKAHEAD = 12
_MOST_CHARACTERS = 20_000  # held, or kept as context, however few words they make
_TO_THE_NEXT_WORD = re.compile(r"(?:<[^<>]*>|\[[^\[\]]*\]|\S)*\s*")


class Stream:
    """All that `feed` and `flush` return, joined, is the input restored. Use one a thread."""

    def __init__(self, engine: Engine, lookahead: int) -> None:
        if not isinstance(lookahead, int) or lookahead < 1:
            raise CasepunctError(f"lookahead is {lookahead!r}; give a whole number, 1 or more")
        self._engine, self._lookahead = engine, lookahead
        self._context = self._held = ""
        self._context_is_whole = True
        self._after_space = True

    def feed(self, text: str) -> str:
        """Take whole, final words; give whatever text has become final."""
        self._held += self._spaced(text)
        if text:
            self._after_space = text[-1].isspace()
        context, tokens = self._decide(self._held, closes=False)
        ends = [at for at, token in enumerate(tokens, 1) if token.hard_end]
        ready = max([len(tokens) - self._lookahead, *ends, 0])
        while ready and tokens[ready - 1].joined:
            ready -= 1
        whole = self._context + self._held
        if ready == len(tokens) or len(self._held) > _MOST_CHARACTERS + 200 * self._lookahead:
            ready, cut = len(tokens), len(whole)
        elif ready:
            tail = _TO_THE_NEXT_WORD.match(whole, tokens[ready - 1].end)
            assert tail  # the pattern matches an empty string
            cut = min(tail.end(), tokens[ready].start)
        else:
            return ""
        final = self._written(whole[len(self._context) : cut], tokens[:ready])
        self._held = whole[cut:]
        self._remember(final, context + tokens[:ready])
        return final

    def preview(self, partial: str = "") -> str:
        """The held words and a recogniser's partial result, as they look now. Changes nothing."""
        text = self._held + self._spaced(partial)
        return self._written(text, self._decide(text, closes=False)[1])

    def flush(self) -> str:
        """Close the sentence and give the held words. The stream goes on."""
        final = self._written(self._held, self._decide(self._held, closes=True)[1])
        self._context, self._held, self._context_is_whole = "", "", True
        return final

    def _spaced(self, text: str) -> str:
        return text if self._after_space or not text or text[0].isspace() else f" {text}"

    def _decide(self, text: str, closes: bool) -> tuple[list[Token], list[Token]]:
        """The context's tokens, and the decided ones of the text after it."""
        # A word after the text keeps its end from counting as a hard one.
        tokens = list(scan(self._context + text + ("" if closes else " a")))
        tokens = [token for token in tokens if token.start < len(self._context) + len(text)]
        held = sum(token.start < len(self._context) for token in tokens)
        return tokens[:held], list(self._engine.decide(tokens, held, self._context_is_whole))

    def _written(self, text: str, tokens: list[Token]) -> str:
        return edits.apply([self._context, text], edits.restoring(tokens))[1]

    def _remember(self, final: str, tokens: list[Token]) -> None:
        self._context += final
        # Offsets predate the added marks, so the cut is found again in the written text.
        if len(tokens) > CONTEXT_WORDS or len(self._context) > _MOST_CHARACTERS:
            tail = self._context[-_MOST_CHARACTERS:]
            starts = [token.start for token in scan(tail)][-CONTEXT_WORDS:]
            self._context, self._context_is_whole = tail[starts[0] :] if starts else "", False
