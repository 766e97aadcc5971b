"""Reads a form that holds a file, without writing any of it to disk."""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple

from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from casepunct.service.options import FileOptions
from casepunct.service.replies import Refusal


class Upload(NamedTuple):
    """A file's content, and its options. Its name only hints at its format."""

    data: bytes
    name: str
    options: FileOptions


async def read_upload(headers: Headers, body: bytes) -> Upload:
    """The form's `file`. An empty field counts as absent, and `vocabulary` has an entry a line."""

    async def blocks() -> AsyncGenerator[bytes]:
        yield body

    parser = MultiPartParser(headers, blocks(), max_files=1)
    parser.spool_max_size = len(body)
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError, LookupError):
        raise Refusal(
            400, "the form cannot be read; send one file, and options as fields"
        ) from None
    if not isinstance(file := form.get("file"), UploadFile):
        raise Refusal(422, "the form has no file; send one in the field `file`")
    fields: dict[str, Any] = {key: value for key, value in form.items() if value and key != "file"}
    fields["vocabulary"] = "\n".join(map(str, form.getlist("vocabulary"))).splitlines()
    return Upload(await file.read(), file.filename or "", FileOptions.model_validate(fields))
