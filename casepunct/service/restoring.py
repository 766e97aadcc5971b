"""`POST /v1/restore`: text or a file comes in, and goes back in the form that was asked for."""

from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Any

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from casepunct import CasepunctError, Restored
from casepunct.service.batching import Batcher
from casepunct.service.jobs import Job, Progress
from casepunct.service.options import TextRequest
from casepunct.service.replies import as_json, described, json_reply
from casepunct.service.restorers import Restorers
from casepunct.service.uploads import Upload, read_upload

BYTES, JSON_LINES = "application/octet-stream", "application/x-ndjson"
_SHORT_BODY = 2000  # A longer body fills a network's batch by itself.
_JOBS_AT_ONCE = 2  # One job uses every core. The second lets a small file pass a large one.


class Restoring:
    """Sends a short request to the batcher, and makes a job of any other."""

    def __init__(self, restorers: Restorers) -> None:
        self._restorers, self._batcher = restorers, Batcher(restorers)
        self._threads = ThreadPoolExecutor(_JOBS_AT_ONCE)

    async def restore(self, request: Request) -> Response:
        """Restore a text, each of a list of texts, or an uploaded file."""
        body, accepted = request.scope["body"], request.headers.get("accept", "")
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            upload = await read_upload(request.headers, bytes(body))
            work, is_list = partial(self._file, upload), False
        else:
            asked = TextRequest.model_validate_json(body)
            work, is_list = partial(self._texts, asked), isinstance(asked.text, list)
            if len(body) <= _SHORT_BODY and JSON_LINES not in accepted:
                return _reply(await self._batcher.restore(asked), is_list, accepted)
        job = Job(work, self._threads)
        if JSON_LINES in accepted:
            return StreamingResponse(_lines(job, is_list), media_type=JSON_LINES)
        async with aclosing(job.progress()) as reports:
            async for _ in reports:
                if await request.is_disconnected():
                    return Response(status_code=499)
        return _reply(job.result(), is_list, accepted)

    def _texts(self, asked: TextRequest, progress: Progress) -> list[Restored]:
        restorer = self._restorers.get(asked.model, asked.vocabulary)
        return restorer.restore_each(asked.texts, progress=progress, **asked.for_library())

    def _file(self, upload: Upload, progress: Progress) -> list[Restored]:
        data, name, options = upload
        restorer = self._restorers.get(options.model, options.vocabulary)
        return [restorer.restore_bytes(data, name, progress=progress, **options.for_library())]


def _reply(found: Sequence[Restored], is_list: bool, accepted: str) -> Response:
    if BYTES in accepted and not is_list:
        return Response(found[0].to_bytes(), media_type=BYTES)
    return json_reply(_content(found, is_list))


async def _lines(job: Job[list[Restored]], is_list: bool) -> AsyncIterator[bytes]:
    """The progress, and then the reply. The status has long been sent, so an error is a line."""
    async with aclosing(job.progress()) as reports:
        async for done in reports:
            yield as_json({"progress": round(done, 3)}) + b"\n"
    try:
        yield as_json(_content(job.result(), is_list)) + b"\n"
    except CasepunctError as error:
        yield as_json(described(error)) + b"\n"


def _content(found: Sequence[Restored], is_list: bool) -> dict[str, Any]:
    return {
        "text": [one.text for one in found] if is_list else found[0].text,
        "word_count": sum(one.word_count for one in found),
        "changed": sum(one.changed for one in found),
        "notices": list(dict.fromkeys(notice for one in found for notice in one.notices)),
    }
