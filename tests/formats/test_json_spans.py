import json

import pytest

from casepunct.formats import json_spans
from casepunct.formats.json_nodes import Node
from casepunct.formats.transcript import FormatError

SEGMENTS = [{"words": [{"word": f"w{n}"}, {"word": "é"}], "none": []} for n in range(1000)]
TEXT = json.dumps({"segments": SEGMENTS})


def test_short_lists_are_parsed_only_when_they_are_read(monkeypatch):
    made, placed = [], json_spans._placed
    monkeypatch.setattr(json_spans, "_placed", lambda *place: made.append(1) or placed(*place))
    ((_, document),) = json_spans.parse(TEXT)
    assert not made
    assert Node(document)["segments"][7]["words"][0]["word"].value == "w7" and len(made) == 2
    assert Node(document)["segments"][7]["none"].value == []


def test_their_strings_know_their_places():
    words = Node(json_spans.parse(TEXT)[0][1])["segments"].flat("words").strings("word")
    assert len(words) == 2000
    assert all(json.loads(TEXT[word.start - 1 : word.end + 1]) == word for word in words)


@pytest.mark.parametrize(
    ("inside", "problem"), [("1,\n,2", "line 2: broken JSON"), ("[" * 600 + "]" * 600, "nested")]
)
def test_a_fault_in_one_is_still_reported(inside, problem):
    with pytest.raises(FormatError, match=problem):
        Node(json_spans.parse(f'{{"words": [{inside}]}}')[0][1])["words"]
