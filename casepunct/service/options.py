"""What a request may hold. No field can name a file or a model that is not loaded."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

_Entry = Annotated[str, Field(max_length=200)]
_Texts = Annotated[list[str], Field(max_length=10_000)]


class _Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    model: str | None = Field(None, description="One of the models that the service has loaded.")
    vocabulary: tuple[_Entry, ...] = Field(
        (), max_length=10_000, description="Your spellings, each a word or a phrase."
    )
    # The library would take a name with a dot for the path of a language's file.
    lang: str | None = Field(
        None, pattern=r"^[\w -]{0,40}$", description="A language's code or name, or `auto`."
    )
    numbers: bool = Field(False, description="Write spoken numbers as digits.")
    dictation: bool = Field(False, description="Turn spoken marks, such as `comma`, into marks.")
    clean: bool = Field(False, description="Remove fillers, stutters and cut-off words.")

    def for_library(self) -> dict[str, Any]:
        """The keywords that were given, so that the library's own defaults hold for the rest."""
        own = {"model", "vocabulary", "text", "flush_after", "provisional", "words"}
        given = {name: getattr(self, name) for name in self.model_fields_set - own}
        return {name: value for name, value in given.items() if value is not None}


class _RestoreOptions(_Options):
    format: str | None = Field(
        None, description="Text is plain unless this names a format. A file's is detected."
    )
    to: str | None = Field(None, description="Write `text`, `json`, `srt`, `vtt` or `html`.")
    lines: bool = Field(False, description="Every line end closes a sentence.")
    strip_first: bool = Field(False, description="Discard the case and marks already there.")
    repair: bool = Field(False, description="Also mend finished text, where the model is sure.")
    field: str = Field("", description="The key of the text in JSON Lines.")
    column: str = Field("", description="The column of the text in a table.")
    max_line_width: int | None = Field(None, ge=1, description="Characters on a subtitle's line.")
    max_line_count: int | None = Field(None, ge=1, description="Lines in a subtitle.")
    max_cps: float | None = Field(None, gt=0, description="A subtitle's characters a second.")


class TextRequest(_RestoreOptions):
    """A text, or a list of independent texts, and the library's options."""

    text: str | _Texts

    @property
    def texts(self) -> list[str]:
        """The texts, be there one or several."""
        return [self.text] if isinstance(self.text, str) else self.text


class FileOptions(_RestoreOptions):
    """The fields of a form, beside its file."""

    encoding: str | None = Field(None, max_length=40, description="Such as `cp1250`.")


class StreamOptions(_Options):
    """The query of `/v1/stream`."""

    lookahead: int | None = Field(None, ge=1, le=200)
    flush_after: float | None = Field(None, ge=0)
    provisional: bool = True
    words: bool = False
