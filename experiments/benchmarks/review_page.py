"""Times the review page in Chromium, on three hours of real timed speech.

python -m experiments.benchmarks.review_page CORPORA
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import casepunct
from casepunct.corpora.texts import json_lines
from experiments.benchmarks.subtitles import turns_of
from tests.browser import chromium, tab

SECONDS, PRESSES = 3 * 3600, 20
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def three_hours(corpora):
    """The turns of several calls, one after another."""
    start = 0
    for _, record in json_lines(Path(corpora, "en_earnings22_timed", "dev.jsonl.gz")):
        record["words"] = [
            [word, *(one and one + start for one in times)] for word, *times in record["words"]
        ]
        yield from turns_of(record)
        if (start := max(end or 0 for *_, end in record["words"])) >= SECONDS:
            break
    print(f"{start / 3600:.1f} hours")


def report(page, what, action, times=1):
    began = time.perf_counter()
    for _ in range(times):
        action()
        page.evaluate(_PAINTED)
    print(f"{1000 * (time.perf_counter() - began) / times:8,.0f} ms  {what}")


def download(page):
    with page.expect_download():
        page.click("[data-download=own]")


def main(corpora):
    given = json.dumps({"segments": list(three_hours(corpora))}).encode()
    restored = casepunct.load("fast").restore_bytes(
        given, "calls.json", to="html", strip_first=True
    )
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, tab(browser) as page:
        restored.save(path := Path(folder, "review.html"))
        print(f"{restored.word_count:,} words, {path.stat().st_size / 1e6:.1f} MB")
        report(page, "to open", lambda: page.goto(path.as_uri()))
        report(page, "to the next doubt", lambda: page.keyboard.press("n"), PRESSES)
        report(page, "to correct", lambda: page.keyboard.press("c"), PRESSES)
        report(page, "to download", lambda: download(page))


if __name__ == "__main__":
    main(*sys.argv[1:])
