"""The library's front door: open a model, and restore text with it."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, overload

from casepunct import formats
from casepunct.engine import Engine, open_model
from casepunct.errors import CasepunctError, unknown
from casepunct.formats import exports
from casepunct.formats.transcript import FormatError, Transcript
from casepunct.resources.files import read_text
from casepunct.resources.model_folder import find_model, read_model
from casepunct.stream import LOOKAHEAD, Stream
from casepunct.text import edits
from casepunct.text.tokens import scan
from casepunct.text.vocabulary import Vocabulary

_LANGUAGES = {"english": "en", "eng": "en", "german": "de", "french": "fr", "spanish": "es"}


class Word(NamedTuple):
    """`marks` are those added. A confidence is `None` where no tagger was asked."""

    form: str
    marks: str = ""
    ends_sentence: bool = False
    case_confidence: float | None = None
    mark_confidence: float | None = None


class Restorer:
    """Made by `load`. Threads may share one."""

    def __init__(self, engine: Engine, language: str = "") -> None:
        self._engine, self._language = engine, language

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

        def one(text: str) -> str:
            if not isinstance(text, str):
                raise TypeError(
                    f"restore takes a string or a list of them, not {type(text).__name__}"
                )
            return self._rewrite(text, "", format, lines, strip_first, field, column, to)

        return one(text) if isinstance(text, str) else list(map(one, text))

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

    def _rewrite(
        self,
        text: str,
        name: str,
        format: str,
        lines: bool,
        strip_first: bool,
        field: str,
        column: str,
        to: str | None,
    ) -> str:
        if to not in (None, "text", "json"):
            raise unknown("output", str(to), ["text", "json"])
        transcript = formats.read(text, format, name, field, column)
        self._check_language(transcript)
        pieces = transcript.pieces()
        if strip_first:
            pieces = edits.strip_pieces(pieces)
        if to == "json":
            tokens = self._engine.decide(scan("".join(pieces), lines))
            return exports.word_records(transcript, pieces, list(tokens))
        restored = self._engine.restore(pieces, lines)
        if to == "text":
            return exports.paragraphs(
                "".join(restored), transcript.has_markup, self._engine.rules.closes
            )
        return transcript.write(restored, strip_first)

    def _check_language(self, transcript: Transcript) -> None:
        declared, own = map(_language_code, (transcript.language, self._language))
        if own and declared not in ("", "und", own):
            raise FormatError(
                f"declares the language {transcript.language!r}, but the model is for {own!r}; "
                "pass one for that language with --model"
            )


def load(
    model: str | os.PathLike[str] | None = None,
    vocabulary: Iterable[str] | str | os.PathLike[str] = (),
) -> Restorer:
    """Open a shipped model by name, a model folder, or the model of a run folder.

    `vocabulary` is a list of spellings, or the path of a file with one a line.
    """
    if isinstance(vocabulary, str | os.PathLike):
        vocabulary = read_text(Path(vocabulary)).split("\n")
    folder = find_model(model)
    saved = read_model(folder)
    try:
        opened, language = open_model(saved, str(folder)), str(saved.about.get("language", ""))
    except (AttributeError, KeyError, TypeError):
        raise CasepunctError(f"{folder}: not a whole model; copy the folder again") from None
    return Restorer(Engine(opened, Vocabulary(vocabulary)), language)


@overload
def restore(text: str, **options: Any) -> str: ...
@overload
def restore(text: list[str], **options: Any) -> list[str]: ...
def restore(text: str | list[str], **options: Any) -> str | list[str]:
    """`Restorer.restore` with the default model, which is opened once."""
    return load_once(None).restore(text, **options)


@lru_cache(maxsize=2)
def load_once(model: str | None, checksum: str = "", vocabulary: tuple[str, ...] = ()) -> Restorer:
    """`load`, remembered. A model that changes on disk has another `checksum`."""
    return load(model, vocabulary)


def _language_code(name: str) -> str:
    primary = name.lower().replace("_", "-").partition("-")[0]
    return _LANGUAGES.get(primary, primary)
