"""Live captions: a recording is heard at its own pace by a real recogniser, then by the service.

casepunct serve --model fast &
python examples/live_captions.py talk.wav [ws://127.0.0.1:8000/v1/stream]
"""

import json
import shutil
import sys
import threading
import time

import numpy as np
from subtitle_speech import RATE, RECOGNISER, read_audio
from transformers import pipeline
from websockets.sync.client import connect

# The recogniser speaks only every few seconds, which the service must not take for silences.
SERVICE = "ws://127.0.0.1:8000/v1/stream?lookahead=6&flush_after=5"
SHORTEST, LONGEST, FRAME = 2 * RATE, 4 * RATE, RATE // 10


def pieces(audio):
    """Each piece's start in seconds, and its sound. It ends where the speaker is quietest."""
    start = 0
    while len(audio) - start > LONGEST + FRAME:
        loudness = np.abs(audio[start + SHORTEST : start + LONGEST]).reshape(-1, FRAME).sum(axis=1)
        stop = start + SHORTEST + FRAME * int(loudness.argmin()) + FRAME // 2
        yield start / RATE, audio[start:stop]
        start = stop
    yield start / RATE, audio[start:]


def speak(audio, recognise, socket):
    """Send each piece's timed words, no sooner than a microphone would have given them."""
    began = time.monotonic()
    for start, piece in pieces(audio):
        time.sleep(max(0, began + start + len(piece) / RATE - time.monotonic()))
        words = [
            [word["text"].lower(), *(start + float(at) for at in word["timestamp"])]
            for word in recognise(piece, return_timestamps="word")["chunks"]
        ]
        socket.send(json.dumps({"words": words}))
    socket.send(json.dumps({"eof": True}))


def show(socket):
    """A terminal gets one caption line, with provisional words dimmed. A file gets final text."""
    text = ""
    for reply in map(json.loads, socket):
        if "error" in reply:
            print(reply["error"], file=sys.stderr)
        elif sys.stdout.isatty():
            room = shutil.get_terminal_size().columns - 1
            text = (text + reply["final"]).replace("\n", " ")[-room:]
            provisional = reply["provisional"].replace("\n", " ")[-room:]
            final = text[max(0, len(text) + len(provisional) - room) :]
            print(f"\r\033[K{final}\033[2m{provisional}\033[0m", end="", flush=True)
        else:
            print(reply["final"], end="", flush=True)
    print()


def main(path, service=SERVICE):
    audio, recognise = read_audio(path), pipeline("automatic-speech-recognition", RECOGNISER)
    with connect(service) as socket:
        showing = threading.Thread(target=show, args=[socket], daemon=True)
        showing.start()
        speak(audio, recognise, socket)
        showing.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
