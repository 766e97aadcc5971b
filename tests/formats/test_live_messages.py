import json

import pytest

from casepunct.formats.live import HeardWord, LiveReader
from casepunct.formats.transcript import FormatError
from tests.formats.samples import awkward, bare
from tests.formats.vendor_samples import SESSIONS


def heard(messages):
    reader = LiveReader()
    return [reader.read(json.loads(bare(json.dumps(message)))) for message in messages]


def text_of(words):
    return " ".join(word.text for word in words)


@pytest.mark.parametrize("vendor", SESSIONS)
def test_each_word_is_final_once_after_a_guess_at_it(vendor):
    messages = heard(SESSIONS[vendor])
    final = [word for message in messages for word in message.words]
    assert text_of(final) == "we saw paris"
    assert "we saw" in [text_of(message.interim) for message in messages]
    assert not messages[-1].interim
    if vendor not in ("openai", "elevenlabs"):  # Their first final message has no times.
        assert (final[0].start, final[-1].end) == (1, 3)


@pytest.mark.parametrize("vendor", ["assemblyai", "deepgram", "deepgram flux", "soniox", "vosk"])
def test_the_end_of_speech_is_told(vendor):
    messages = heard(SESSIONS[vendor])
    assert messages[-1].ends_speech and not messages[0].ends_speech


@pytest.mark.parametrize("name", ["deepgram-live.jsonl", "google-live.jsonl", "ibm-live.jsonl"])
def test_interim_results_and_messages_without_words_add_none(name):
    reader = LiveReader()
    final = [
        word for line in awkward(name).splitlines() for word in reader.read(line.decode()).words
    ]
    assert text_of(final).removesuffix(" yes i called her on monday") == "did you call mary"


def test_a_word_waits_until_its_last_piece_is_final():
    _, halfway, whole, _ = heard(SESSIONS["soniox"])
    assert (text_of(halfway.words), text_of(halfway.interim)) == ("we saw", "paris")
    assert whole.words == [HeardWord("paris", 2, 3)]


def test_a_whole_document_is_a_message_too():
    words = LiveReader().read(awkward("elevenlabs.json").decode()).words
    assert words[3:5] == [("mary", 1.2, 1.55, "speaker_0"), ("yes", 2, 2.35, "speaker_1")]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "Error", "error": "Too fast"}, "Too fast"),
        ({"message": "Error", "reason": "No quota"}, "No quota"),
        ({"tokens": [], "error_code": 503, "error_message": "Busy"}, "Busy"),
        ({"name": "we"}, "no message that we know"),
        ('{"text": ', "broken JSON"),
    ],
)
def test_an_error_or_an_unknown_shape_is_refused(message, cause):
    with pytest.raises(FormatError, match=cause):
        LiveReader().read(message)
