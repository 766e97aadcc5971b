"""Keeps out web pages, and anyone who lacks the API key."""

import re
from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address

from starlette.types import ASGIApp, Receive, Scope, Send

from casepunct.service.replies import Refusal, refusal_reply
from casepunct.service.settings import Settings

_PORT = re.compile(r":\d*\Z")


class Guard:
    """Checks each request's headers before the application sees it."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._key = app, settings.api_key.encode()
        self._names = {"localhost", *map(_name_of, (settings.host, *settings.allowed_hosts))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer with a refusal, or pass the request on."""
        refusal = self._refusal(scope)
        await (refusal_reply(refusal) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Refusal | None:
        headers = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # A web page can point its own name at this machine, but not an address or `localhost`.
        if (name := _name_of(host)) not in self._names and not _is_address(name):
            return Refusal(
                403, f"the host {name!r} is not this service's; start it with --allow-host NAME"
            )
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        if origin and origin.partition("://")[2] != host:
            return Refusal(403, "another site's page may not use this service; call it directly")
        if self._key and scope["path"].startswith("/v1/"):
            scheme, _, key = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not compare_digest(key.strip(), self._key):
                return Refusal(
                    401, "the API key is missing or wrong; send Authorization: Bearer KEY"
                )
        return None


def _name_of(host: str) -> str:
    return _PORT.sub("", host.lower()).strip("[]")


@lru_cache(maxsize=16)
def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
