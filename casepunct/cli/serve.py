"""`casepunct serve`."""

import os
from argparse import Namespace

from casepunct.errors import require_extra
from casepunct.service.settings import API_KEY_VARIABLE, Settings
from casepunct.storage.files import read_text


def run(args: Namespace) -> None:
    """Serve until stopped."""
    for module in ("fastapi", "fastapi_offline", "httptools", "python_multipart", "websockets"):
        require_extra(module, "serve")
    from casepunct.service.server import serve

    given = {name: vars(args).get(name) for name in Settings._fields}
    given["vocabulary"] = read_text(args.vocabulary).splitlines() if args.vocabulary else None
    # A key among the flags would show in the list of processes.
    given["api_key"] = os.environ.get(API_KEY_VARIABLE, "").strip()
    serve(Settings(**{name: value for name, value in given.items() if value is not None}))
