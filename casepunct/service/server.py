"""Listens, runs the workers, and stops them once they have finished what they hold."""

import multiprocessing
import signal
import socket
from contextlib import suppress
from ipaddress import ip_address
from multiprocessing.connection import wait

import uvicorn

from casepunct import CasepunctError
from casepunct.service.app import make_app
from casepunct.service.connection import Connection
from casepunct.service.logs import log, start_logging
from casepunct.service.restorers import Restorers
from casepunct.service.settings import API_KEY_VARIABLE, Settings
from casepunct.service.streaming import LARGEST_MESSAGE, Streaming

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM


def serve(settings: Settings) -> None:
    """Run the service until it gets SIGTERM or Ctrl-C."""
    start_logging()
    with _bound_socket(settings) as listener:
        # A bad model is reported once, and an encoder is downloaded once, before any worker starts.
        restorers = Restorers(settings)
        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        ready = f"Serving {', '.join(restorers.names)} at {address}"
        if settings.workers == 1:
            _Worker(settings, restorers).work(listener, ready)
        else:
            del restorers
            _run_workers(settings, listener, ready)
    log.info("Stopped")


def _bound_socket(settings: Settings) -> socket.socket:
    host, port = settings.host, settings.port
    try:
        found = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        family, *_, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        if not ip_address(address[0]).is_loopback and not settings.api_key:
            raise CasepunctError(
                f"{host}: other machines could use the service there; "
                f"set {API_KEY_VARIABLE} to an API key, or leave out --host"
            )
        listener = socket.create_server(address, family=family)
    except (OSError, OverflowError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CasepunctError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --host or --port"
        ) from None
    # Connections inherit this. Without it, a reply's body would wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Worker(uvicorn.Server):
    """One process's server. It shares nothing with the others but the socket."""

    def __init__(self, settings: Settings, restorers: Restorers) -> None:
        self._streaming = Streaming(restorers)
        config = uvicorn.Config(
            make_app(settings, restorers, self._streaming),
            http=Connection,
            workers=settings.workers,
            limit_concurrency=settings.max_connections + 1,  # uvicorn refuses on reaching it.
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,  # A load balancer must close first, and most do so after 60.
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)

    def work(self, listener: socket.socket, ready: str = "") -> None:
        """Serve until told to stop, which is then no failure."""
        for number in _STOP_SIGNALS:
            signal.signal(number, self.handle_exit)
        if ready:
            log.info(ready)
        self.run([listener])

    async def on_tick(self, counter: int) -> bool:
        """Whether to stop. A worker does not outlive a parent that was killed."""
        parent = multiprocessing.parent_process()
        return await super().on_tick(counter) or bool(parent and not parent.is_alive())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Send each stream its held words first, since uvicorn would cut it off."""
        await self._streaming.finish()
        await super().shutdown(sockets)


def _work(settings: Settings, listener: socket.socket) -> None:
    start_logging()
    _Worker(settings, Restorers(settings)).work(listener)


def _run_workers(settings: Settings, listener: socket.socket, ready: str) -> None:
    """If one worker ends, all do, so that whatever keeps the service running sees it."""
    spawn = multiprocessing.get_context("spawn").Process
    workers = [spawn(target=_work, args=(settings, listener)) for _ in range(settings.workers)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            for worker in workers:
                worker.start()
            listener.close()
            log.info(ready)
            wait([worker.sentinel for worker in workers])
            raise CasepunctError("a worker ended, perhaps for lack of memory; try fewer --workers")
    finally:
        for child in (running := multiprocessing.active_children()):
            child.terminate()
        for child in running:
            child.join()
