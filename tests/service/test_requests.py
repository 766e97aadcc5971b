"""`POST /v1/restore` gives what the library gives, and bad input gets one line."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from urllib3 import encode_multipart_formdata

import casepunct
from tests import toy

TRANSCRIPTS = Path(__file__).parents[1] / "formats" / "transcripts"
SRT = "1\r\n00:00:01,000 --> 00:00:03,000\r\nwe met zoë at the café in paris\r\n"
GERMAN = "wir haben gestern lange über die neue regierung gesprochen und sind dann gegangen"
KEY = {"Authorization": "Bearer sesame"}
LONG = casepunct.strip(" ".join(toy.articles(200, 1)))


def upload(server, name, data, accept="*/*", **fields):
    body, kind = encode_multipart_formdata({"file": (name, data), **fields})
    return server.ask("/v1/restore", body, {"Content-Type": kind, "Accept": accept})


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("did you call mckenzie", {}),
        ("", {}),
        (["we left", "", "did you see it"], {}),
        ("we sold twenty five boats\nthey sank", {"numbers": True, "lines": True}),
        ("WE, Left. paris", {"strip_first": True, "lang": "English", "model": "fast"}),
        (SRT, {"format": "auto", "to": "vtt", "max_line_width": 20}),
        (LONG[:5000], {"to": "json"}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_text_is_restored_as_by_the_library(server, library, text, options):
    own = {name: value for name, value in options.items() if name != "model"}
    assert server.restore(text, **options).json()["text"] == library.restore(text, **own)


def test_every_option_of_the_library_can_be_given(server):
    from casepunct.restoring.options import Options

    bodies = server.ask("/openapi.json").json()["paths"]["/v1/restore"]["post"]["requestBody"]
    for body in bodies["content"].values():
        assert set(Options._fields) <= body["schema"]["properties"].keys()


def test_a_vocabulary_holds_for_its_own_request_alone(server):
    assert "OpenBAO" in server.restore("we use openbao", vocabulary=["OpenBAO"]).json()["text"]
    assert "OpenBAO" not in server.restore("we use openbao").json()["text"]


def test_requests_that_come_together_do_not_sway_each_other(server, library):
    rng = random.Random(0)
    choices = [{}, {}, {"numbers": True}, {"format": "json"}]
    asked = [(casepunct.strip(toy.sentence(rng)), rng.choice(choices)) for _ in range(150)]
    asked += [('{"text": "we left"}', {"format": "json"})] * 30
    rng.shuffle(asked)
    with ThreadPoolExecutor(32) as clients:
        replies = list(clients.map(lambda one: server.restore(one[0], **one[1]), asked))
    for (text, options), reply in zip(asked, replies, strict=True):
        try:
            assert reply.json()["text"] == library.restore(text, **options)
        except KeyError:
            with pytest.raises(casepunct.CasepunctError):
                library.restore(text, **options)


@pytest.mark.parametrize("name", ["deepgram.json", "ttml.ttml", "youtube-auto.en.vtt"])
def test_a_file_is_restored_as_by_the_library(server, library, name):
    expected = library.restore_file(TRANSCRIPTS / name)
    reply = upload(server, name, (TRANSCRIPTS / name).read_bytes()).json()
    assert (reply["text"], reply["changed"]) == (expected.text, expected.changed)


def test_a_file_can_come_back_in_its_own_encoding(server, library):
    fields = {"encoding": "cp1252", "vocabulary": "ZOË\nCafé", "lang": "", "repair": "false"}
    reply = upload(server, "a.srt", SRT.encode("cp1252"), "application/octet-stream", **fields)
    assert "We met ZOË at the Café in Paris.\r\n".encode("cp1252") in reply.body


def test_progress_comes_before_the_result(server, library):
    reply = upload(server, "long.txt", LONG.encode(), "application/x-ndjson")
    *reports, last = map(json.loads, reply.body.splitlines())
    shares = [report["progress"] for report in reports]
    assert shares == sorted(shares) and 0 <= shares[0] <= shares[-1] <= 1
    assert last["text"] == library.restore(LONG)
    failed = upload(server, "a.json", b"{", "application/x-ndjson")
    assert "error" in json.loads(failed.body.splitlines()[-1])


def test_a_language_with_no_loaded_model_comes_back_unchanged(keyed_server):
    body = json.dumps({"text": [GERMAN, "did you call mckenzie"]})
    reply = keyed_server.ask("/v1/restore", body, KEY).json()
    assert reply["text"] == [GERMAN, "Did you call McKenzie?"]
    assert len(reply["notices"]) == 1
    body = json.dumps({"text": GERMAN, "lang": "de"})
    assert keyed_server.ask("/v1/restore", body, KEY).status == 422


def test_a_request_cannot_name_a_file(server, tmp_path):
    (own := tmp_path / "en.toml").write_text("")
    model = str(Path(casepunct.__file__).parents[1] / "data" / "models" / "fast")
    for options in ({"lang": str(own)}, {"vocabulary": str(own)}, {"model": model}):
        reply = server.restore("we left", **options)
        assert reply.status == 422 and next(iter(options)) in reply.json()["error"]
    (own := tmp_path / "a.txt").write_text("secret words")
    assert upload(server, str(own), b"we left").json()["text"] == "We left."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"\xff\xfe", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (b"{}", "text"),
        (b'{"text": 3}', "text"),
        (b'{"text": "a", "colour": 1}', "colour"),
        (b'{"text": "a", "model": "multilingual"}', "choose from fast"),
        (b'{"text": "a", "to": "pdf"}', "pdf"),
        (b'{"text": "a", "format": "docx"}', "docx"),
        (b'{"text": "a", "lang": "Elvish"}', "Elvish"),
        (b'{"text": "a", "max_line_width": 0}', "max_line_width"),
        (b'{"text": "no times", "to": "srt"}', "times"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_line(server, body, cause):
    reply = server.ask("/v1/restore", body)
    assert reply.status == 422
    assert cause in reply.json()["error"] and "\n" not in reply.json()["error"]


def test_a_bad_form_gets_one_line(server):
    no_file, kind = encode_multipart_formdata({"lang": "en"})
    replies = [
        server.ask("/v1/restore", no_file, {"Content-Type": kind}),
        server.ask("/v1/restore", b"junk", {"Content-Type": kind}),
        server.ask("/v1/restore", b"junk", {"Content-Type": "multipart/form-data"}),
        upload(server, "a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"),
        upload(server, "a.txt", b"we left", encoding="klingon"),
        server.ask("/v1/restore"),
        server.ask("/v2/restore"),
    ]
    assert all(400 <= reply.status < 500 and reply.json()["error"] for reply in replies), replies
