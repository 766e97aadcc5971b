"""Bare subtitles from a WAV file, through a real recogniser. `casepunct restore` does the rest.

python examples/subtitle_speech.py talk.wav > talk.srt
"""

import sys

import numpy as np
from scipy.io import wavfile
from scipy.signal import resample_poly
from transformers import pipeline

RECOGNISER, RATE = "facebook/wav2vec2-base-960h", 16_000
WORDS_A_CUE, PAUSE = 8, 0.4


def heard(path):
    """The recogniser's result: `text`, and `chunks` with each word's `text` and `timestamp`."""
    rate, samples = wavfile.read(path)
    mono = samples.reshape(len(samples), -1).mean(axis=1)
    audio = resample_poly(mono, RATE, rate).astype(np.float32)
    recognise = pipeline("automatic-speech-recognition", RECOGNISER)
    return recognise(audio, chunk_length_s=20, stride_length_s=2, return_timestamps="word")


def cues(words):
    """A pause ends a cue, so that the subtitles' times still show it."""
    cue = []
    for word in words:
        paused = cue and word["timestamp"][0] - cue[-1]["timestamp"][1] > PAUSE
        if paused or len(cue) == WORDS_A_CUE:
            yield cue
            cue = []
        cue.append(word)
    if cue:
        yield cue


def clock(seconds):
    whole, thousandths = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"


if __name__ == "__main__":
    for number, cue in enumerate(cues(heard(sys.argv[1])["chunks"]), 1):
        start, end = clock(cue[0]["timestamp"][0]), clock(cue[-1]["timestamp"][1])
        print(f"{number}\n{start} --> {end}\n{' '.join(word['text'] for word in cue)}\n")
