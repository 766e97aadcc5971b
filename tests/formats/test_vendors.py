"""What each vendor really sends."""

import json
import re

import pytest

from casepunct import CasepunctError, formats
from tests.formats.samples import awkward, bare, restored
from tests.formats.vendor_samples import DOCUMENTS, SESSIONS, words

ASKED, ANSWERED = "did you call mary", "yes i called her on monday"


def read(name):
    return formats.read(awkward(name).decode(), name=name)


def said_in(cue):
    return " ".join("".join(one.gap + one.span.text for one in cue.phrases).split())


def cues_of(transcript):
    """Each cue's speaker, its words, and the times of those or else of the whole."""
    return [
        (
            cue.speaker,
            said_in(cue),
            cue.start if cue.phrases[0].start is None else cue.phrases[0].start,
            cue.end if cue.phrases[-1].end is None else cue.phrases[-1].end,
        )
        for cue in transcript.cues
    ]


CUES = {
    "openai-default.json": [(None, ASKED, None, None)],
    "openai-words-only-sdk.json": [(None, f"{ASKED} {ANSWERED}", 10, 22.35)],
    "openai-words-segments.json": [(None, f"{ASKED} {ANSWERED}", 10, 22.35)],
    "faster-whisper-list.json": [(None, ASKED, 10, 11.55), (None, ANSWERED, 20, 22.35)],
    "insanely-fast-whisper.json": [("SPEAKER_00", ASKED, 0, 2), ("SPEAKER_01", ANSWERED, 2, 4)],
    "deepgram-live.jsonl": [(None, ASKED, 0, 1.55), (None, ANSWERED, 2, 4.35)],
    "google-live.jsonl": [(None, ASKED, None, None)],
    "ibm-live.jsonl": [(None, ASKED, None, None)],
    "google-operation-diarized.json": [("1", ASKED, 0, 1.55), ("2", ANSWERED, 2, 4.35)],
    "google-no-word-times.json": [(None, ASKED, None, 2.5), (None, ANSWERED, 2.5, 6)],
    "google-v2-batch.json": [(None, ASKED, None, 2)],
    "google-v2-silent.json": [],
    "google-two-channels.json": [
        ("1", "hello", 0, 0.35),
        ("2", "i am fine", 2, 3.15),
        ("1", "that is good", 4, 5.15),
    ],
    "deepgram-two-channels.json": [
        ("0", "how are you", 0, 1.15),
        ("1", "i am fine", 2, 3.15),
        ("0", "that is good to hear", 4, 5.95),
    ],
    "aws-channels.json": [("ch_0", "how are you", 0, 1.15), ("ch_1", "i am fine", 2, 3.15)],
    "assemblyai-overlap.json": [
        ("1", "so i wanted to ask about the bill", 0, 3.15),
        ("2", "yes go ahead", 0.9, 2.05),
    ],
    "speechmatics-v1.json": [
        ("F1", "Did you call Mary.", 0, None),
        ("M1", "Yes I did.", 2, None),
    ],
    "speechmatics-attaches.json": [("S1", "Hola. ¿Vienes?", 0, None)],
    "azure-fast.json": [("1", ASKED, 0, 1.55)],
    "elevenlabs.json": [("speaker_0", ASKED, 0, 1.55), ("speaker_1", ANSWERED, 2, 4.35)],
    "podcasting20.json": [("Ann", ASKED, 0, 2)],
    "teams.json": [("Ann", ASKED, 1, 3)],
    "assemblyai-sentences.json": [(None, ASKED, 0, 1.55)],
}


@pytest.mark.parametrize("name", CUES)
def test_the_words_times_and_speakers_are_read(name):
    assert cues_of(read(name)) == CUES[name]


@pytest.mark.parametrize("name", [name for name in CUES if "mary" in str(CUES[name])])
def test_every_copy_is_restored(restore, name):
    given = awkward(name).replace(b"mary", b"paris")
    written = restore(given, name)
    assert written.count(b"Paris") == given.count(b"paris")
    assert written.count(b"Did") == given.count(b"did")


def test_words_that_stand_apart_from_their_segments_time_the_subtitles(restore):
    found = restore(awkward("openai-words-segments.json"), "a.json", to="srt").decode()
    assert re.findall(r":(\d\d,\d+)", found) == ["10,000", "11,550", "20,000", "22,350"]


def test_each_channel_is_its_own_sentence_in_every_copy(restore):
    document = json.loads(restore(awkward("assemblyai-overlap.json"), "a.json"))
    assert document["text"] == "So i wanted Yes to go ask ahead. about the bill."
    assert " ".join(word["text"] for word in document["words"]) == document["text"]
    assert [one["text"] for one in document["utterances"]] == [
        "So i wanted to ask about the bill.",
        "Yes go ahead.",
    ]


def test_channels_come_out_as_turns_in_order_of_time(restore):
    assert restore(awkward("deepgram-two-channels.json"), "a.json", to="text").decode() == (
        "Speaker 0: How are you.\n\nSpeaker 1: I am fine.\n\nSpeaker 0: That is good to hear.\n"
    )


def test_the_same_speaker_on_two_channels_is_two_people():
    document = json.loads(awkward("deepgram-two-channels.json"))
    for channel in document["results"]["channels"]:
        for word in channel["alternatives"][0]["words"]:
            word["speaker"] = 0
    assert [cue.speaker for cue in formats.read(json.dumps(document)).cues] == ["0", "1", "0"]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("google-operation-german.json", "de-de"),
        ("whisper-translate.json", "en"),
        ("whisperx-says-en.json", ""),
        ("teams.json", "en-us"),
    ],
)
def test_the_declared_language_is_that_of_the_text_or_none(name, language):
    assert read(name).language == language


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (awkward("assemblyai-error.json"), "status is 'error' .'download failed'"),
        (awkward("assemblyai-queued.json"), "status is 'queued'"),
        (b'{"name": "1", "done": false}', "status is 'running'"),
        (b'{"error": {"message": "Too big.", "code": null}}', "Too big"),
        (b'{"id": "a", "status": "processing", "result": null}', "status is 'processing'"),
    ],
)
def test_a_job_that_is_not_done_is_named_with_its_status(command, document, message):
    status, printed, errors = command("restore", "--model", "fast", stdin=document)
    assert (status, printed) == (1, b"") and re.search(message, errors)


def test_a_reply_to_silence_is_unchanged_with_a_note(command):
    given = awkward("google-v2-silent.json")
    status, printed, errors = command("restore", "--model", "fast", stdin=given)
    assert (status, printed) == (0, given) and "no speech" in errors


FILES = {name: json.dumps(document) for name, document in DOCUMENTS.items()} | {
    f"{name} log": "\n".join(map(json.dumps, messages)) for name, messages in SESSIONS.items()
}


@pytest.mark.parametrize("name", FILES)
def test_a_document_or_a_saved_session_has_each_word_once(restore, name):
    given = bare(FILES[name])
    assert restore(given.encode(), "", to="text").decode().endswith("We saw Paris.\n")
    found = json.loads(restore(given.encode(), "", to="json"))
    assert len(found) == 3
    if name != "openai log":  # It has no times.
        assert (found[0]["start"], found[-1]["end"]) == (1, 3)
    if not formats.read(given).read_only:
        assert restore(given.encode(), "").decode() == restored(FILES[name])


def test_words_that_are_bare_by_design_leave_a_finished_text_alone(restore):
    said = [("Well", 0, 1), ("we", 1, 2), ("left", 2, 3), ("Did", 4, 5), ("you", 5, 6)]
    text = "Well, we left. Did you?"
    given = json.dumps({"text": text, "segments": [{"text": text}], "words": words(said=said)})
    assert restore(given.encode(), "").decode() == given
    found = json.loads(restore(given.encode(), "", to="json"))
    assert [(one["word"], one["start"], one["end"]) for one in found] == said


def test_a_word_that_only_the_text_has_takes_no_other_words_time():
    said = [("pay", 0, 1), ("twenty", 1, 2), ("five", 2, 3), ("now", 3, 4)]
    document = {"segments": [{"text": "pay 25 now", "words": words(said=said)}]}
    (cue,) = formats.read(json.dumps(document)).cues
    found = [(one.span.text, one.start) for one in cue.phrases]
    assert found == [("pay", 0), (" 25", None), (" now", 3)]


def test_escapes_in_a_text_do_not_shift_its_words(restore):
    said = [("\U0001f600\n", 0, 1), ("café", 1, 2), ('"we"', 2, 3), ("paris", 3, 4)]
    text = " ".join(word for word, *_ in said)
    given = json.dumps({"segments": [{"text": text, "words": words(said=said)}]})
    assert restore(given.encode(), "").decode() == given.replace("paris", "Paris.").replace(
        "caf", "Caf"
    )


def test_timed_lines_of_json_are_one_recording(restore):
    lines = "\n".join(map(json.dumps, words("text")))
    assert restore(bare(lines).encode(), "a.jsonl").decode() == restored(lines)


def test_each_document_in_json_lines_is_a_recording_of_its_own(restore):
    lines = "\n".join([FILES["sherpa-onnx"]] * 2)
    assert restore(bare(lines).encode(), "a.jsonl").decode() == restored(lines)
    assert formats.read(bare(lines)).recordings == 2


def test_no_value_of_the_wrong_type_gives_a_traceback():
    def variants(value):
        yield from (None, 1, [{}])
        if isinstance(value, list | dict):
            for key in range(len(value))[:1] if isinstance(value, list) else value:
                for changed in variants(value[key]):
                    copy = value.copy()
                    copy[key] = changed
                    yield copy

    outcomes = set()
    given = [json.loads(awkward(name)) for name in CUES if name.endswith(".json")]
    for document in [*DOCUMENTS.values(), *(log[1:3] for log in SESSIONS.values()), *given]:
        for variant in variants(document):
            try:
                outcomes.add(bool(formats.read(json.dumps(variant), "json").cues))
            except CasepunctError:
                outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
