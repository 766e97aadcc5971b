"""A file of each format, with capitals and marks where `toy.Cued` puts them.

A `^` marks the letter after it as a capital to restore, and a `~` the mark after it as one to add.
"""

import re
from pathlib import Path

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
    "alternatives.ctm": """rec A 0.3 0.2 ^we
rec A * * <ALT_BEGIN>
rec A 0.6 0.2 saw
rec A * * <ALT>
rec A 0.6 0.2 paris
rec A * * <ALT>
rec A 0.6 0.2 @
rec A * * <ALT_END>
rec A 0.9 0.2 it~.
""",
    "a.ass": r"""[Script Info]
Title: paris then

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:03.00,0:00:04.00,paris,,0,0,0,,^then\hthe café~.
Comment: 0,0:00:01.00,0:00:02.00,paris,,0,0,0,,we saw paris
Dialogue: 0,0:00:01.00,0:00:02.00,paris,,0,0,0,,{\i1}^we saw\N^pa{\k20}ris~.{\i0}
Dialogue: 1,0:00:01.00,0:00:02.00,paris,,0,0,0,,{\blur3}^we saw\N^pa{\k20}ris~.
Dialogue: 0,0:00:02.00,0:00:03.00,paris,,0,0,0,,{\p1}m 0 0 l 100 0{\p0}
Dialogue: 0,0:00:04.00,0:00:05.00,paris,,0,0,0,,
""",
    "a.sbv": "0:00:01.000,0:00:02.000\n^we saw\n\n0:00:02.000,0:00:03.000\n^paris~.\n^then it~.\n",
    "a.ttml": """<?xml version="1.0"?>
<tt xmlns="http://www.w3.org/ns/ttml" xml:lang="en">
<head><metadata><title>paris then</title></metadata></head>
<body><div><!-- paris -->
<p begin="1s" end="2s" region="paris">^we <span style="x">saw</span><br/>^paris~.</p>
<p begin="2s" end="3s"/>
<p begin="00:00:03.000" dur="1s">^then tea &amp; cake~.</p>
</div></body></tt>
""",
    "a.lrc": "[ti:paris then]\n[00:01.00]^we saw\n[00:02.00]<00:02.00>^paris~. <00:02.50>^then~.\n",
    "otter.txt": """Ann Lee  0:01
^we saw

Ann Lee  0:03
^paris~.

Speaker 2  1:00:04
^the café~.

Transcribed by https://otter.ai
""",
    "time-codes.txt": """00;00;01;00 - 00;00;02;15
Speaker 1
^we saw

00;00;02;15 - 00;00;04;00
Speaker 1
^paris~.
""",
    "panel.txt": "0:00\n^we saw\n0:02\n^paris~. ^then\n0:04\nthe café~.\n",
    "whisper.tsv": 'start\tend\ttext\n0\t900\t^we "saw\n900\t1000\t\n1000\t2000\t^paris~.\n',
    "timed.csv": 'Start,End,Speaker,Text\n0.5,1,A,"^we saw"\n1,2,A,^paris~.\n2,3,B,"^no~, but"\n'
    "3,4,B,soon~.\n",
    "pieces.json": """{"text": " ^we saw ^paris~.", "chunks": [
{"text": " ^we", "timestamp": [0, 1]},
{"text": " saw", "timestamp": [1, 2]}, {"text": " ^par", "timestamp": [2, 3]},
{"text": "is~.", "timestamp": [3, null]}]}""",
    "colours.txt": "^we were in \x1b[32m^paris~.\x1b[0m ^then we saw the \x1b[1msea~.\x1b[0m\n",
    "kaldi": "utt-01 ^we saw~.\nutt-02\nutt-03 <unk> ^the café~.\n",
    "a.csv": 'id,Said,note\n1,^we saw~.,"a, b"\n2,"^the ""café~.""\n\n^no~.",\n3,=paris(),\n',
    "a.tsv": 'id\tSaid\n1\t^we saw~, but not the café~.\n2\n3\t"^no~.\n4\t42\n'
    '5\t+44 20 79\n6\t^a 5" nail~.\n',
}
OPTIONS = {"kaldi": {"format": "kaldi"}, "a.csv": {"column": "said"}, "a.tsv": {"column": "Said"}}


def bare(sample):
    return re.sub(r"\^|~.", "", sample)


def restored(sample):
    return re.sub(r"\^(.)", lambda match: match[1].upper(), sample).replace("~", "")


def awkward(name):
    return (Path(__file__).with_name("awkward") / name).read_bytes()
