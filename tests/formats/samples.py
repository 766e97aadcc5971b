"""A file of each format, with capitals and marks where `toy.Cued` puts them.

A `^` marks the letter after it as a capital to restore, and a `~` the mark after it as one to add.
"""

import re

SAMPLES = {
    "a.txt": "^we saw ^paris~.\n^then the café~.\n",
    "a.srt": """1
00:00:01,000 --> 00:00:02,000
<i>^we saw</i>

^paris~.
2
00:00:02,000 --> 00:00:03,5 X1:4
(door
slams)

3
0:0:3.5-->0:0:4
{\\an8}^then the café
42~.

4
00:00:05,000 --> 00:00:06,000
- ^no

5
00:00:06,000 --> 00:00:07,000
no

6
00:00:07,000 --> 00:00:08,000
no~.""",
    "a.vtt": """WEBVTT some title
Language: en-GB

NOTE we saw paris

intro
00:01.000 --> 00:02.000 align:start
<v Ann>^we saw

NOTE then left

00:02.000 --> 00:03.000
<v Ann>^paris~. &amp;

last
00:03.000 --> 00:04.000
<v.loud Bo>^the café~.</v>
""",
    "rolling.vtt": """WEBVTT
Kind: captions

00:00:00.100 --> 00:00:01.990 align:start position:0%
\x20
^we<00:00:00.600><c> saw</c><00:00:00.900><c> ^paris~.</c>

00:00:01.990 --> 00:00:02.000 align:start position:0%
^we saw ^paris~.
\x20

00:00:02.000 --> 00:00:03.500 align:start position:0%
^we saw ^paris~.
^then

00:00:03.500 --> 00:00:03.510 align:start position:0%
^then
\x20

00:00:03.510 --> 00:00:05.000 align:start position:0%
^then
the<00:00:04.400><c> café~.</c>
""",
    "highlighted.srt": "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{text}\n\n"
        for n, text in enumerate(["<u>^we</u> saw", "^we <u>saw</u>", "<u>^paris~.</u>"], 1)
    ),
    "vosk.json": """{"partial" : "^we"}
{"partial": "^we saw", "partial_result": [{"word": "^we"}, {"word": "saw"}]}
{
  "result" : [{"conf": 1.000000, "end": 0.6, "start": 0.3, "word": "^we"}, {"word": "saw"}],
  "text" : "^we saw"
}{"text": ""}
{"alternatives": [{"confidence": 212.4, "text": " ^paris~. ^then"}, {"text": "pairs ^then"}]}
{"partial": "the caf\\u00e9~."}""",
    "list.json": '[{"text": "^we saw"}, {"text": "^paris~."}]',
    "monologues.json": """{"monologues": [{"speaker": {"id": "unknown"}, "terms": [
{"start": 0, "end": 1, "text": "^we"}, {"text": "saw~."}]}], "text": ["^we saw~."]}""",
    "whisper.json": """{"text": " ^we saw well-off 20%~. ^then~.", "language": "en", "segments": [
{"start": 0.0, "end": 1e0, "text": " ^we saw", "tokens": [1, 2]}, {"text": "", "words": []},
{"text": " well-off 20%~. ^then~.", "words": [{"word": " well"}, {"word": "-off"},
{"word": " 20"}, {"word": "%~."}, {"word": " ^then~."}]}]}""",
    "whisperx.json": """{"segments": [
{"text": "^we saw~.", "speaker": "A", "words": [{"word": "^we", "start": 1}, {"word": "saw~."}]},
{"text": "^the café 9~.", "speaker": "B"}], "word_segments": [{"word": "^we"}, {"word": "saw~."},
{"word": "^the"}, {"word": "café"}, {"word": "9~."}]}""",
    "chunks.json": '{"text": "^we~.", "chunks": [{"timestamp": [0, null], "text": "^we~."}]}',
    "manifest.json": """{"audio_filepath": "a.wav", "text": "we saw", "pred_text": "^we saw~."}
{"audio_filepath": "b.wav", "text": "paris", "pred_text": "^the \\"café~.\\""}
""",
    "a.jsonl": '{"text": "^we saw~."}\n\n{"text": "^the café~."}\n{"text": null}\n',
    "a.ctm": """;; we saw
rec A 0.30 0.25 ^we 0.97
rec B 0.40 0.25 ^café~. -1

rec A 0.60 0.25 <eps>
rec A 0.90 0.25 saw~.
""",
    "kaldi": "utt-01 ^we saw~.\nutt-02\nutt-03 <unk> ^the café~.\n",
    "a.csv": 'id,Said,note\n1,^we saw~.,"a, b"\n2,"^the ""café~.""\n\n^no~.",\n3,=paris(),\n',
    "a.tsv": "id\tSaid\n1\t^we saw~, but not the café~.\n2\n",
}
OPTIONS = {"kaldi": {"format": "kaldi"}, "a.csv": {"column": "said"}, "a.tsv": {"column": "Said"}}


def bare(sample):
    return re.sub(r"\^|~.", "", sample)


def restored(sample):
    return re.sub(r"\^(.)", lambda match: match[1].upper(), sample).replace("~", "")
