"""Subtitles from a WAV file, as a real recogniser writes them. `casepunct restore` does the rest.

python examples/subtitle_speech.py talk.wav [openai/whisper-tiny] > talk.srt
"""

import sys

import numpy as np
from scipy.io import wavfile
from scipy.signal import resample_poly
from transformers import pipeline

RECOGNISER, RATE = "facebook/wav2vec2-base-960h", 16_000
WORDS_A_CUE, PAUSE = 8, 0.4


def read_audio(path):
    """One channel, at the recognisers' rate."""
    rate, samples = wavfile.read(path)
    mono = samples.reshape(len(samples), -1).mean(axis=1)
    full_scale = 1 if samples.dtype.kind == "f" else np.iinfo(samples.dtype).max + 1
    return resample_poly(mono / full_scale, RATE, rate).astype(np.float32)


def heard(path, recogniser=RECOGNISER):
    """The result's `text`, and its `chunks`: timed words, or Whisper's timed segments."""
    audio, recognise = read_audio(path), pipeline("automatic-speech-recognition", recogniser)
    if recognise.model.config.model_type == "whisper":
        settings = {"language": "en", "num_beams": 1}
        return recognise(audio, return_timestamps=True, generate_kwargs=settings)
    return recognise(audio, chunk_length_s=20, stride_length_s=2, return_timestamps="word")


def cues(words):
    """A pause ends a cue, so that the subtitles' times still show it."""
    cue = []
    for word in words:
        paused = cue and word["timestamp"][0] - cue[-1]["timestamp"][1] > PAUSE
        if paused or sum(len(one["text"].split()) for one in cue) >= WORDS_A_CUE:
            yield cue
            cue = []
        cue.append(word)
    if cue:
        yield cue


def clock(seconds):
    whole, thousandths = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"


if __name__ == "__main__":
    for number, cue in enumerate(cues(heard(*sys.argv[1:])["chunks"]), 1):
        start, (last_start, end) = cue[0]["timestamp"][0], cue[-1]["timestamp"]
        end = end or last_start + 1  # Whisper gives no end if the recording stops mid-word.
        text = " ".join(word["text"].strip() for word in cue)
        print(f"{number}\n{clock(start)} --> {clock(end)}\n{text}\n")
