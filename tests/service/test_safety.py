"""Who may use the service, how much it holds, what it logs, and how it stops."""

import json
import logging
import socket
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import casepunct
from casepunct.service.logs import TextlessFormatter
from tests import toy
from tests.server import serving, wait_until

BODY = json.dumps({"text": "we left"}).encode()
LONG = casepunct.strip(" ".join(toy.articles(100, 1)))


def stream_status(server, **settings):
    try:
        with connect(server.url("/v1/stream", "ws"), proxy=None, **settings):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def begun(server, length, sent=b""):
    """A connection on which a request has come only in part."""
    connection = server.connection()
    connection.putrequest("POST", "/v1/restore")
    connection.putheader("Content-Length", length)
    connection.endheaders(sent)
    return closing(connection)


def test_another_address_needs_a_key(command, monkeypatch):
    monkeypatch.delenv("CASEPUNCT_API_KEY", raising=False)
    monkeypatch.setattr("socket.create_server", None)
    status, _, error = command("serve", "--host", "0.0.0.0")
    assert status == 1 and "CASEPUNCT_API_KEY" in error


def test_a_port_in_use_and_a_bad_model_get_one_line(command, server):
    for flags, cause in [([server.port], "--port"), ([0, "--model", "fats"], "fats")]:
        status, _, error = command("serve", "--port", *flags)
        assert (status, error.count("\n")) == (1, 1) and cause in error


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "rebound.test", "Origin": "http://rebound.test"}, 403),
        ({"Host": "127.0.0.1.rebound.test"}, 403),
        ({"Origin": "https://elsewhere.test"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
def test_a_web_page_cannot_use_it(server, headers, status):
    assert server.ask("/v1/restore", BODY, headers).status == status


def test_a_web_page_cannot_open_a_stream(server):
    assert stream_status(server, origin="https://elsewhere.test") == 403


def test_the_key(keyed_server):
    for given, status in [("", 401), ("Bearer sesam", 401), ("Bearer sesame", 200)]:
        headers = {"Authorization": given, "Host": "captions.test"}
        assert keyed_server.ask("/v1/restore", BODY, headers).status == status
    assert stream_status(keyed_server) == 401
    assert stream_status(keyed_server, additional_headers={"Authorization": "Bearer sesame"}) == 101
    assert keyed_server.health()["models"] == ["accurate", "fast"]


def test_a_large_body_is_refused_before_it_has_come(server):
    with begun(server, 10**9) as connection:
        assert connection.getresponse().status == 413
    assert server.ask("/v1/restore", iter([b" " * 100_000] * 11)).status == 413


def test_endless_headers_are_refused(server):
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: " + b"a" * 66_000)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize(("count", "sent"), [(40, 0), (5, 800_000)], ids=["requests", "bytes"])
def test_a_full_queue_refuses_and_recovers(server, count, sent):
    with ExitStack() as connections:
        for _ in range(count):
            connections.enter_context(begun(server, 900_000, b" " * sent))
        wait_until(
            lambda: list(map(server.health().get, ["requests", "bytes"])) == [count, count * sent]
        )
        assert server.restore("we left").status == 503
    wait_until(server.is_idle)
    assert server.restore("we left").status == 200


def test_too_many_connections_are_refused(server):
    with ExitStack() as connections:
        for _ in range(2 * (40 + 3)):
            connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: server.restore("we left").status == 503)
    wait_until(lambda: server.restore("we left").status == 200)


def test_streams_are_limited_and_one_that_vanishes_frees_its_place(server):
    wait_until(server.is_idle)
    with ExitStack() as opened:
        url = server.url("/v1/stream", "ws")
        streams = [opened.enter_context(connect(url, proxy=None)) for _ in range(3)]
        assert stream_status(server) == 503
        for stream in streams:
            stream.send("we were about to")
            stream.socket.shutdown(socket.SHUT_RDWR)
        wait_until(server.is_idle)
    assert stream_status(server) == 101


def test_the_log_holds_none_of_the_text(server):
    server.restore("xylophone")
    server.restore("xylophone", format="json", lang="xylophone")
    server.ask("/xylophone?text=xylophone")
    with connect(server.url("/v1/stream?vocabulary=xylophone", "ws"), proxy=None) as stream:
        stream.send('{"xylophone": ')
        stream.recv()
    wait_until(server.is_idle)
    log = server.log.read_text()
    assert "/v1/restore 422" in log and "/v1/stream 101" in log
    assert "xylophone" not in log.lower() and "File" not in log


def test_a_failure_is_logged_without_its_message():
    text = "xylophone"
    with pytest.raises(KeyError) as caught:
        {}[text]
    record = logging.makeLogRecord({"exc_info": (caught.type, caught.value, caught.tb)})
    written = TextlessFormatter().format(record)
    assert "KeyError" in written and __file__ in written and text not in written


@pytest.mark.parametrize("workers", [1, 2])
def test_on_sigterm_it_finishes_what_it_has(library, workers):
    body = json.dumps({"text": LONG}).encode()
    with (
        serving("--model", "fast", "--workers", workers) as server,
        begun(server, len(body), body[:-1]) as connection,
        connect(server.url("/v1/stream?flush_after=0", "ws"), proxy=None) as stream,
    ):
        stream.send("did you call mckenzie")
        stream.recv()
        wait_until(lambda: server.health()["requests"])
        children = psutil.Process(server.process.pid).children()
        server.process.terminate()
        assert json.loads(stream.recv())["final"] == "Did you call McKenzie?"
        connection.send(body[-1:])
        assert json.load(connection.getresponse())["text"] == library.restore(LONG)
        assert server.process.wait(60) == 0
        wait_until(lambda: not any(map(is_running, children)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
