"""The library's front door: open a model, and restore text with it."""

import io
import os
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any, overload

from casepunct.errors import CasepunctError, unknown
from casepunct.formats.record import records_of
from casepunct.formats.transcript import Cue, Phrase, Span, Transcript
from casepunct.formats.writers import WRITERS
from casepunct.models import DEVICES, Model, open_model
from casepunct.restoring import files, recognised
from casepunct.restoring.engine import Engine, Progress
from casepunct.restoring.identify import Identifier
from casepunct.restoring.options import Options
from casepunct.restoring.results import Restored
from casepunct.restoring.rows import Word, words_of_phrases
from casepunct.restoring.selection import AUTO, Selector
from casepunct.restoring.stream import LOOKAHEAD, Stream
from casepunct.restoring.vocabulary import Vocabulary
from casepunct.storage.files import read_text

Openable = str | os.PathLike[str] | Model


class Restorer:
    """A model and a vocabulary, made by `load`. Threads may share one, and it can be pickled."""

    def __init__(self, selector: Selector, vocabulary: Vocabulary, lang: str | None = None) -> None:
        self._selector, self._vocabulary, self._lang = selector, vocabulary, lang

    @property
    def model(self) -> Model | None:
        """The model that `load` was given, or `None` if each language gets its default one."""
        return self._selector.model

    @overload
    def restore(self, text: str, **options: Any) -> str: ...
    @overload
    def restore(self, text: list[str], **options: Any) -> list[str]: ...
    @overload
    def restore(self, text: Any, **options: Any) -> Any: ...
    def restore(  # type: ignore[misc]
        self,
        text: Any,
        *,
        format: str = "text",
        lines: bool = False,
        strip_first: bool = False,
        field: str = "",
        column: str = "",
        to: str | None = None,
        lang: str | None = None,
        repair: bool = False,
        numbers: bool = False,
        dictation: bool = False,
        max_line_width: int | None = None,
        max_line_count: int | None = None,
        max_cps: float | None = None,
        clean: bool = False,
    ) -> Any:
        """Restore a text, a list of independent texts or a recogniser's result, in its own shape.

        The options are the command's.
        """
        options = Options(
            format=format,
            lines=lines,
            strip_first=strip_first,
            field=field,
            column=column,
            to=to,
            lang=lang,
            repair=repair,
            numbers=numbers,
            dictation=dictation,
            max_line_width=max_line_width,
            max_line_count=max_line_count,
            max_cps=max_cps,
            clean=clean,
        )

        def restore_texts(texts: Sequence[str], format: str = format) -> list[str]:
            engine = self._engine(options._replace(format=format))
            return [one.text for one in files.restore_texts(engine, texts, keep_tables=False)]

        if isinstance(text, str):
            return restore_texts([text])[0]
        if not recognised.is_result(text):
            text = list(text) if isinstance(text, Iterable) and type(text) is not bytes else [text]
            if not (text and all(map(recognised.is_segment, text))):
                return restore_texts(_strings(text))
        return recognised.restored(text, lambda json: restore_texts([json], "json")[0], bool(to))

    def restore_each(
        self, texts: Iterable[str], *, progress: Progress | None = None, **options: Any
    ) -> list[Restored]:
        """What `restore` does to a list of texts, with a whole result for each."""
        engine = self._engine(Options(**{"format": "text", **options}))
        return files.restore_texts(engine, _strings(texts), keep_tables=True, progress=progress)

    def restore_file(
        self,
        path: str | os.PathLike[str] | IO[bytes],
        *,
        name: str = "",
        encoding: str | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Restored:
        """Restore a file in any format and encoding, as the command does. Nothing is written.

        For an open binary file, `name` stands in for the path in telling its format.
        """
        engine = self._engine(Options(**options))
        if not isinstance(path, str | os.PathLike):
            file = path if path.seekable() else io.BytesIO(path.read(files.LARGEST_FILE + 1))
            return files.restore_file(engine, file, name, encoding, progress)
        try:
            with Path(path).open("rb") as file:
                name = name or os.fspath(path)
                return self.restore_file(
                    file, name=name, encoding=encoding, progress=progress, **options
                )
        except OSError as error:
            raise CasepunctError(f"{path}: {error.strerror}; check the path") from None
        except CasepunctError as error:
            raise type(error)(f"{path}: {error}") from None

    def restore_bytes(self, data: bytes, name: str = "", **options: Any) -> Restored:
        """`restore_file` for a file's content. `name` only tells the format, and is not opened."""
        return self.restore_file(io.BytesIO(data), name=name, **options)

    def predict(self, words: Sequence[Any]) -> list[Word]:
        """One result for each word of a text. A word may come with its start and end."""
        if isinstance(words, str):
            raise TypeError("predict takes a list of words; use text.split(), or restore")
        timed = (
            (word, None, None) if isinstance(word, str) else recognised.timed_word(word)
            for word in words
        )
        phrases = [Phrase(Span(0, 0, text), " ", start, end) for text, start, end in timed]
        if not phrases:
            return []
        (record,) = records_of(Transcript("", [Cue(phrases)]))
        engine = self._engine(Options())
        return words_of_phrases(record, next(engine.decided(engine.identifier.expect([record]))))

    def stream(
        self,
        lookahead: int = LOOKAHEAD,
        *,
        numbers: bool = False,
        dictation: bool = False,
        **options: Any,
    ) -> Stream:
        """A stream for live text. A word is final once `lookahead` more have come."""
        engine = self._engine(Options(numbers=numbers, dictation=dictation, **options))
        return Stream(engine, lookahead)

    def _engine(self, options: Options) -> Engine:
        if options.to is not None and options.to not in WRITERS:
            raise unknown("output", str(options.to), WRITERS)
        identifier = Identifier(self._selector, options.lang or self._lang, options.strip_first)
        return Engine(identifier, self._vocabulary, options)


def _strings(texts: Iterable[Any]) -> list[str]:
    texts = list(texts)
    for text in texts:
        if not isinstance(text, str):
            raise recognised.wrong_type(text)
    return texts


def load(
    model: Openable | Sequence[Openable] | None = None,
    vocabulary: Iterable[str] | str | os.PathLike[str] = (),
    *,
    lang: str | None = None,
    device: str = "cpu",
) -> Restorer:
    """Open a shipped model by its name, a model folder, or the model of a run folder.

    `vocabulary` is a list of spellings, or the path of a file with one on each line. With no
    `model`, each language gets its default one. With a list, it gets the first that has it.
    """
    if device not in DEVICES:
        raise unknown("device", str(device), DEVICES)
    if isinstance(vocabulary, str | os.PathLike):
        vocabulary = read_text(Path(vocabulary)).split("\n")

    def opened(one: Openable) -> Model:
        return one if isinstance(one, Model) else open_model(one, device)

    if isinstance(model, str | os.PathLike | Model):
        selector = Selector(opened(model), device)
    else:
        selector = Selector(list(map(opened, model)) if model else None, device)
    # A wrong language, or a model that cannot run, is reported at once.
    selector.forced(selector.default if lang in (None, "", AUTO) else lang)
    return Restorer(selector, Vocabulary(vocabulary), lang)


@lru_cache(maxsize=2)
def load_once(
    model: str | None,
    checksum: str = "",
    vocabulary: tuple[str, ...] = (),
    lang: str | None = None,
    device: str = "cpu",
) -> Restorer:
    """`load`, remembered. A model that has changed on disk has another `checksum`."""
    return load(model, vocabulary, lang=lang, device=device)


@overload
def restore(text: str, **options: Any) -> str: ...
@overload
def restore(text: list[str], **options: Any) -> list[str]: ...
@overload
def restore(text: Any, **options: Any) -> Any: ...
def restore(text: Any, **options: Any) -> Any:
    """`Restorer.restore` with the default model of each language, which is opened once."""
    return _default_restorer().restore(text, **options)


@cache
def _default_restorer() -> Restorer:
    return Restorer(Selector(None), Vocabulary())
