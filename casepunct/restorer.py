"""The library's front door: open a model, and restore text with it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, overload

from casepunct.engine import Engine, open_engine, open_once
from casepunct.resources.files import read_text
from casepunct.rewriting import Options, rewrite
from casepunct.stream import LOOKAHEAD, Stream
from casepunct.text import edits
from casepunct.text.tokens import scan


class Word(NamedTuple):
    """`marks` are those added. A confidence is `None` where no tagger was asked."""

    form: str
    marks: str = ""
    ends_sentence: bool = False
    case_confidence: float | None = None
    mark_confidence: float | None = None


class Restorer:
    """Made by `load`. Threads may share one."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @overload
    def restore(self, text: str, **options: Any) -> str: ...
    @overload
    def restore(self, text: list[str], **options: Any) -> list[str]: ...
    def restore(  # type: ignore[misc]
        self,
        text: str | list[str],
        *,
        format: str = "text",
        lines: bool = False,
        strip_first: bool = False,
        field: str = "",
        column: str = "",
        to: str | None = None,
    ) -> str | list[str]:
        """Restore a text, or each of a list of independent texts. Options are the command's."""
        texts = [text] if isinstance(text, str) else list(text)
        for one in texts:
            if not isinstance(one, str):
                raise TypeError(
                    f"restore takes a string or a list of them, not {type(one).__name__}"
                )
        options = Options(format, lines, strip_first, field, column, to)
        restored = rewrite(self._engine, texts, options)
        return restored[0] if isinstance(text, str) else restored

    def predict(self, words: Sequence[str]) -> list[Word]:
        """One result for each word of a text."""
        if isinstance(words, str):
            raise TypeError("predict takes a list of words; use text.split(), or restore")
        pieces = [piece for word in words for piece in (" ", word)]
        tokens = list(self._engine.decide(scan("".join(pieces))))
        forms = edits.apply(pieces, edits.restoring(tokens, marks=False))[1::2]
        found = list(map(Word, forms))
        for token, at in zip(tokens, edits.pieces_of(pieces, tokens), strict=True):
            ends = token.ends or self._engine.rules.closes(token)
            found[at // 2] = Word(forms[at // 2], token.added, ends, *token.confidences)
        return found

    def stream(self, lookahead: int = LOOKAHEAD) -> Stream:
        """For live text. A word is final once `lookahead` more have come."""
        return Stream(self._engine, lookahead)


def load(
    model: str | os.PathLike[str] | None = None,
    vocabulary: Iterable[str] | str | os.PathLike[str] = (),
) -> Restorer:
    """Open a shipped model by name, a model folder, or the model of a run folder.

    `vocabulary` is a list of spellings, or the path of a file with one a line.
    """
    if isinstance(vocabulary, str | os.PathLike):
        vocabulary = read_text(Path(vocabulary)).split("\n")
    return Restorer(open_engine(model, vocabulary))


@overload
def restore(text: str, **options: Any) -> str: ...
@overload
def restore(text: list[str], **options: Any) -> list[str]: ...
def restore(text: str | list[str], **options: Any) -> str | list[str]:
    """`Restorer.restore` with the default model, which is opened once."""
    return Restorer(open_once(None)).restore(text, **options)
