"""`/v1/stream` sends final and provisional text apart, and `/` works in a real browser."""

import json
from pathlib import Path

from websockets.sync.client import connect

SRT = "1\r\n00:00:01,000 --> 00:00:03,000\r\nwe met at the café in paris\r\n"
SPEECH = "the train was late so we took a taxi did you get home in time i hope so"


def replies(server, messages, query="flush_after=0"):
    with connect(server.url(f"/v1/stream?{query}", "ws"), proxy=None) as stream:
        for message in [*messages, {"eof": True}]:
            stream.send(message if isinstance(message, str) else json.dumps(message))
        return list(map(json.loads, stream))


def test_final_text_is_the_librarys_and_provisional_text_holds_the_rest(server, library):
    words, stream = SPEECH.split(), library.stream(3)
    found = replies(server, words, "flush_after=0&lookahead=3")
    assert [one["final"] for one in found] == [*map(stream.feed, words), stream.flush()]
    assert [len(one["provisional"].split()) for one in found] == [1, 2, *[3] * (len(words) - 2), 0]


def test_a_recognisers_guess_is_provisional_until_its_result_comes(server):
    timed = [{"word": word, "start": at, "end": at + 1} for at, word in enumerate(["we", "left"])]
    messages = [{"partial": "we laughed"}, {"result": timed, "text": "we left"}]
    guess, result, last = replies(server, messages, "flush_after=0&words=true")
    assert (guess["final"], guess["provisional"]) == ("", "We laughed")
    assert (result["provisional"], last["final"]) == ("We left", "We left.")
    assert [word["start"] for word in last["words"]] == [0, 1]


def test_held_words_come_after_a_silence_and_only_a_finished_sentence_is_closed(server):
    with connect(server.url("/v1/stream?flush_after=0.2", "ws"), proxy=None) as stream:
        finals = []
        for words in ("i wanted to ask you about the", "delivery on monday"):
            stream.send(words)
            finals += [json.loads(stream.recv(60))["final"] for _ in range(2)]
    assert finals == ["", "I wanted to ask you about the", "", " delivery on Monday."]


def test_a_bad_message_gets_one_line_and_the_stream_goes_on(server):
    first, bad, last = replies(server, ["we left", '{"words": 3}'])
    assert "error" in bad and first["final"] + last["final"] == "We left."


def test_the_page_restores_pasted_text_and_gives_it_back_corrected(server, page):
    page.goto(server.url())
    page.fill("#text", "did you call mckenzie")
    page.click("#restore")
    review = page.frame_locator("iframe")
    review.locator("[data-word='3']").click()
    page.keyboard.press("!")
    with page.expect_download() as download:
        review.locator("[data-download=text]").click()
    assert Path(download.value.path()).read_text() == "Did you call McKenzie!\n"


def test_the_page_takes_a_file_and_names_one_that_it_cannot_read(server, page, library):
    page.goto(server.url())
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    page.locator("#error", has_text="a.json: ").wait_for()
    data = SRT.encode("utf-16")
    page.set_input_files("#file", {"name": "a.srt", "mimeType": "text/plain", "buffer": data})
    with page.expect_download() as download:
        page.frame_locator("iframe").locator("[data-download=own]").click()
    assert Path(download.value.path()).read_bytes() == library.restore_bytes(data).to_bytes()


def test_the_description_of_the_api_needs_no_other_server(server, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url("/docs"))
    page.get_by_text("/v1/restore").first.wait_for()
    assert all(url.startswith((server.url(), "data:")) for url in asked)
