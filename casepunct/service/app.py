"""The service's routes, and the checks that stand before them."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi_offline import FastAPIOffline
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

import casepunct
from casepunct.service import openapi
from casepunct.service.admission import Admission, Load
from casepunct.service.guard import Guard
from casepunct.service.logs import RequestLog
from casepunct.service.replies import json_reply, refusal_reply
from casepunct.service.restorers import Restorers
from casepunct.service.restoring import Restoring
from casepunct.service.settings import Settings
from casepunct.service.streaming import Streaming

# The review page inherits this. It has its script and style inside it, and plays a local file.
_PAGE_POLICY = (
    "default-src 'none'; connect-src 'self'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; media-src blob:; img-src data:; frame-ancestors 'none'"
)


def make_app(settings: Settings, restorers: Restorers, streaming: Streaming) -> ASGIApp:
    """The application for one worker."""
    api = FastAPIOffline(
        title="casepunct",
        version=casepunct.__version__,
        description=openapi.DESCRIPTION,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        exception_handlers={
            casepunct.CasepunctError: _refused,
            ValidationError: _refused,
            HTTPException: _misdirected,
            Exception: _failed,
        },
    )
    load, page = Load(), Path(__file__).with_name("page.html").read_text("utf-8")
    operation = openapi.restore_operation(bool(settings.api_key))
    api.post("/v1/restore", **operation)(Restoring(restorers).restore)
    api.websocket("/v1/stream")(streaming.stream)

    @api.get("/health")
    async def health() -> dict[str, Any]:
        """The models that are loaded, and what this worker now holds."""
        about = {"status": "ok", "version": casepunct.__version__, "models": restorers.names}
        return about | asdict(load)

    @api.get("/", include_in_schema=False)
    async def front_page() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _PAGE_POLICY})

    if settings.api_key:
        api.openapi()["components"]["securitySchemes"] = openapi.SECURITY_SCHEMES
    app = Guard(Admission(api, settings, load), settings)
    return RequestLog(app) if settings.verbose else app


async def _refused(request: Request, error: Exception) -> Response:
    return refusal_reply(error)


async def _misdirected(request: Request, error: HTTPException) -> Response:
    reply = json_reply({"error": f"{error.detail.lower()}; see /docs"}, error.status_code)
    reply.headers.update(error.headers or {})
    return reply


async def _failed(request: Request, error: Exception) -> Response:
    return json_reply({"error": "the service failed on this request; its log says where"}, 500)
