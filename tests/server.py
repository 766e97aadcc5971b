"""The real `casepunct serve` on loopback, for the tests and the benchmark."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]


class Reply(NamedTuple):
    status: int
    body: bytes

    def json(self):
        return json.loads(self.body)


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    log: Path

    def url(self, path="/", scheme="http"):
        return f"{scheme}://127.0.0.1:{self.port}{path}"

    def connection(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, path, body=None, headers=()):
        connection = self.connection()
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        with connection.getresponse() as response:
            reply = Reply(response.status, response.read())
        connection.close()
        return reply

    def restore(self, text, **options):
        return self.ask("/v1/restore", json.dumps({"text": text, **options}))

    def health(self):
        return self.ask("/health").json()

    def is_idle(self):
        return not any(map(self.health().get, ("requests", "bytes", "streams")))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def serving(*flags, environment=os.environ):
    """A server on a free port, which is stopped afterwards."""
    command = [sys.executable, "-m", "casepunct", "serve", "--port", "0", *map(str, flags)]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("wb") as file:
        process = subprocess.Popen(command, stderr=file, cwd=ROOT, env=environment)

        def address():
            assert process.poll() is None, log.read_text()
            return re.search(r"at http://127.0.0.1:(\d+)\n", log.read_text())

        try:
            yield Server(process, int(wait_until(address)[1]), log)
        finally:
            process.terminate()
            process.wait(120)
