"""Clients of the service. They do so little that they leave the processor to the server."""

import asyncio
import json
import time
from typing import NamedTuple

from websockets.asyncio.client import connect


class Answer(NamedTuple):
    status: int
    body: bytes
    seconds: float


def request(text):
    body = json.dumps({"text": text}).encode()
    return b"POST /v1/restore HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (
        len(body),
        body,
    )


class Pool:
    """Sends each request on an idle connection, or else on a new one."""

    def __init__(self, server):
        self._port, self._idle = server.port, []

    async def ask(self, raw):
        start = time.perf_counter()
        reader, writer = self._idle.pop() if self._idle else await self.connected()
        writer.write(raw)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        if b"connection: close" in head:
            writer.close()
        else:
            self._idle.append((reader, writer))
        return Answer(int(head[9:12]), body, time.perf_counter() - start)

    async def connected(self):
        return await asyncio.open_connection("127.0.0.1", self._port)

    def close(self):
        for _, writer in self._idle:
            writer.close()


async def in_turn(server, texts, clients):
    """The answers, when each client sends its next text as soon as it has its last reply."""
    pool, answers, waiting = Pool(server), {}, enumerate(list(map(request, texts)))

    async def client():
        for at, raw in waiting:
            answers[at] = await pool.ask(raw)

    await asyncio.gather(*(client() for _ in range(clients)))
    pool.close()
    return [answers[at] for at in range(len(texts))]


async def at_rate(server, texts, rate, seconds, each_second):
    """The answers, when texts are sent at a steady rate whatever comes back."""
    pool, requests, sent = Pool(server), list(map(request, texts)), []
    start = time.perf_counter()
    for second in range(1, seconds + 1):
        while (now := time.perf_counter() - start) < second:
            for at in range(len(sent), round(rate * now)):
                sent.append(asyncio.create_task(pool.ask(requests[at % len(requests)])))
            await asyncio.sleep(0.005)
        each_second()
    answers = await asyncio.gather(*sent)
    pool.close()
    return answers


async def speakers(server, scripts, context, seconds_a_word):
    """How long after each word was due its reply came. The first `context` words are not timed."""
    url = server.url("/v1/stream?flush_after=0", "ws")
    sockets = [await connect(url, proxy=None) for _ in scripts]
    for socket, words in zip(sockets, scripts, strict=True):
        await socket.send(" ".join(words[:context]))
        await socket.recv()

    async def speak(socket, words, start):
        delays = []
        for at, word in enumerate(words):
            due = start + at * seconds_a_word
            await asyncio.sleep(due - time.perf_counter())
            await socket.send(word)
            await socket.recv()
            delays.append(time.perf_counter() - due)
        await socket.close()
        return delays

    now, step = time.perf_counter(), seconds_a_word / len(scripts)
    each = await asyncio.gather(
        *(
            speak(socket, words[context:], now + at * step)
            for at, (socket, words) in enumerate(zip(sockets, scripts, strict=True))
        )
    )
    return [delay for delays in each for delay in delays]


async def vanish(server, long_text, count):
    """Open streams and send long requests, and cut them all off without a word."""
    transports = []
    for _ in range(count):
        socket = await connect(server.url("/v1/stream", "ws"), proxy=None)
        await socket.send("we were about to")
        _, writer = await Pool(server).connected()
        writer.write(request(long_text))
        await writer.drain()
        transports += socket.transport, writer.transport
    await asyncio.sleep(0.5)
    for transport in transports:
        transport.abort()
