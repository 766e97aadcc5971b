"""A document and a session of each vendor, in the notation of `samples.py`.

In each, one speaker says "we saw" from 1 s to 2 s, and "paris" from 2 s to 3 s.
"""

import json

SAID = [("^we", 1.0, 1.5), ("saw", 1.5, 2.0), ("^paris~.", 2.0, 3.0)]
TEXT = "^we saw ^paris~."


def words(text="word", start="start", end="end", unit=1, lead="", said=SAID, **more):
    return [{text: lead + word, start: a * unit, end: b * unit, **more} for word, a, b in said]


def _azure_words():
    return [
        {"text": word, "offsetMilliseconds": a * 1000, "durationMilliseconds": (b - a) * 1000}
        for word, a, b in SAID
    ]


def _soniox(**more):
    pieces = [*SAID[:2], ("^pa", 2.0, 2.5)]
    keys = "text", "start_ms", "end_ms", 1000
    last = words(*keys, said=[("ris~.", 2.5, 3.0)], **more)
    return words(*keys, " ", pieces, **more) + last


def _deepgram(said, is_final):
    best = {"transcript": " ".join(word for word, *_ in said), "words": words(said=said)}
    return {"type": "Results", "is_final": is_final, "channel": {"alternatives": [best]}}


def _turn(said, is_over, is_formatted=False):
    return {
        "type": "Turn",
        "turn_order": 0,
        "end_of_turn": is_over,
        "turn_is_formatted": is_formatted,
        "transcript": " ".join(word for word, *_ in said),
        "words": words("text", unit=1000, said=said),
    }


def _gladia(said, is_final):
    utterance = {"text": " ".join(word for word, *_ in said), "words": words(lead=" ", said=said)}
    data = {"is_final": is_final, "utterance": utterance}
    return {"session_id": "s", "created_at": "now", "type": "transcript", "data": data}


def _sherpa(count):
    return {
        "text": " ".join(word for word, *_ in SAID[:count]),
        "tokens": [" ^we", " saw", " ^pa", "ris~."][: count + count // 3],
        "timestamps": [0.0, 0.5, 1.0, 1.5],
        "durations": [0.5, 0.5, 0.5, 0.5],
        "start_time": 1.0,
    }


def _speechmatics(kind, said):
    results = [
        {"type": "word", "start_time": a, "end_time": b, "alternatives": [{"content": word}]}
        for word, a, b in said
    ]
    return {"message": kind, "format": "2.9", "metadata": {}, "results": results}


def _aws(said, is_partial):
    best = {
        "Transcript": " ".join(word for word, *_ in said),
        "Items": words("Content", "StartTime", "EndTime", said=said),
    }
    return {"Transcript": {"Results": [{"IsPartial": is_partial, "Alternatives": [best]}]}}


_MILLISECONDS = [[a * 1000, b * 1000] for _, a, b in SAID]
_UTTERANCE = {"text": TEXT, "start": 1, "end": 3, "words": words(lead=" "), "speaker": 0}
DOCUMENTS = {
    "azure fast": {
        "combinedPhrases": [{"text": TEXT}],
        "phrases": [{"text": TEXT, "offsetMilliseconds": 1000, "words": _azure_words()}],
    },
    "elevenlabs": {"language_code": "eng", "text": TEXT, "words": words("text", type="word")},
    "elevenlabs channels": {
        "transcripts": [
            {"language_code": "eng", "text": TEXT, "words": words("text"), "channel_index": 0},
            {"language_code": "eng", "text": "", "words": [], "channel_index": 1},
        ]
    },
    "funasr": [{"key": "a", "text": TEXT, "timestamp": _MILLISECONDS}],
    "funasr speakers": [
        {
            "key": "a",
            "text": TEXT,
            "sentence_info": [{"text": TEXT, "spk": 0, "timestamp": _MILLISECONDS}],
        }
    ],
    "gladia": {
        "status": "done",
        "error_code": None,
        "result": {"transcription": {"full_transcript": TEXT, "utterances": [_UTTERANCE]}},
    },
    "milliseconds": [{"text": TEXT, "start": 1000, "end": 3000}],
    "openai": {"text": TEXT, "segments": [{"text": " " + TEXT}], "words": words()},
    "podcasting": {"version": "1.0.0", "segments": words("body", "startTime", "endTime")},
    "sherpa-onnx": {**_sherpa(3), "lang": "<|en|>", "words": []},
    "soniox": {"id": "a", "text": TEXT, "tokens": _soniox()},
}
SESSIONS = {
    "assemblyai": [
        {"type": "Begin", "id": "a"},
        {"type": "Heartbeat", "total_duration_ms": 500},
        _turn(SAID[:2], False),
        _turn(SAID, True),
        _turn(SAID, True, is_formatted=True),
        {"type": "Termination"},
    ],
    "aws": [_aws(SAID[:2], True), _aws(SAID, False)],
    "azure": [
        {"Text": "^we saw", "Offset": 1e7, "Duration": 1e7},
        {"RecognitionStatus": "Success", "DisplayText": TEXT, "Offset": 1e7, "Duration": 2e7},
    ],
    "deepgram": [
        {"type": "SpeechStarted", "channel": [0, 1]},
        _deepgram(SAID[:2], False),
        _deepgram(SAID, True),
        {"type": "UtteranceEnd", "channel": [0, 1]},
    ],
    "deepgram flux": [
        {"type": "Connected"},
        {"type": "Warning", "description": "Slow"},
        {"type": "TurnInfo", "event": "Update", "transcript": "^we saw", "words": []},
        {"type": "TurnInfo", "event": "EndOfTurn", "transcript": TEXT, "words": words()},
    ],
    "elevenlabs": [
        {"message_type": "session_started"},
        {"message_type": "partial_transcript", "text": "^we saw"},
        {"message_type": "committed_transcript", "text": TEXT},
        {
            "message_type": "committed_transcript_with_timestamps",
            "text": TEXT,
            "words": words("text"),
        },
        {"message_type": "committed_transcript_entities", "text": "", "entities": []},
    ],
    "funasr": [
        {"mode": "2pass-online", "wav_name": "a", "text": "^we"},
        {"mode": "2pass-online", "wav_name": "a", "text": " saw"},
        {
            "mode": "2pass-offline",
            "wav_name": "a",
            "text": TEXT,
            "is_final": False,
            "timestamp": json.dumps(_MILLISECONDS),
        },
    ],
    "gladia": [
        {"session_id": "s", "created_at": "now", "type": "speech_start"},
        _gladia(SAID[:2], False),
        _gladia(SAID, True),
    ],
    "google": [
        {"speech_event_type": "SPEECH_ACTIVITY_BEGIN"},
        {
            "results": [
                {"alternatives": [{"transcript": "^we"}], "stability": 0.9},
                {"alternatives": [{"transcript": " saw"}], "stability": 0.01},
            ]
        },
        {
            "results": [
                {
                    "alternatives": [
                        {"transcript": TEXT, "words": words("word", "start_time", "end_time")}
                    ],
                    "is_final": True,
                }
            ]
        },
    ],
    "openai": [
        {"type": "transcript.text.delta", "delta": "^we"},
        {"type": "transcript.text.delta", "delta": " saw"},
        {"type": "transcript.text.done", "text": TEXT},
    ],
    "sherpa-onnx": [
        {**_sherpa(2), "segment": 0, "is_final": False},
        {**_sherpa(3), "segment": 0, "is_final": False},
        {**_sherpa(0), "segment": 1, "is_final": False},
    ],
    "soniox": [
        {"tokens": _soniox(is_final=False)[:2], "final_audio_proc_ms": 0},
        {
            "tokens": _soniox(is_final=True)[:3] + _soniox(is_final=False)[3:],
            "final_audio_proc_ms": 2500,
        },
        {
            "tokens": [*_soniox(is_final=True)[3:], {"text": "<end>", "is_final": True}],
            "final_audio_proc_ms": 3000,
        },
        {"tokens": [], "finished": True},
    ],
    "speechmatics": [
        {"message": "RecognitionStarted"},
        {"message": "AudioEventStarted", "event": {"type": "music"}},
        _speechmatics("AddPartialTranscript", SAID[:2]),
        _speechmatics("AddTranscript", SAID),
    ],
    "vosk": [{"partial": "^we saw"}, {"result": words(), "text": TEXT}, {"text": ""}],
}
