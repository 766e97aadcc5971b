"""A small made-up news corpus, and shortcuts that several tests share."""

import json
import random
from pathlib import Path

from casepunct.annotation.annotator import token_table
from casepunct.text.columns import BASE_COLUMNS

SHARED = Path(__file__).parents[2] / "shared"

_WHO = ["Mr. Smith", "the mayor", "NASA", "Anna McGuire", "the U.S. envoy", "a farmer", "Google"]
_DID = ["visited", "praised", "left", "criticised", "didn't mention"]
_WHERE = ["London", "the harbour", "New York", "the old bridge", "Paris", "the school"]
_WHEN = ["on Monday", "in April", "last week", "in 2007", "after the storm"]
_FRAMES = [
    "{who} {did} {where} {when}.",
    "However, {who} {did} {where}.",
    '"We are ready," {who} said {when}.',
    "{who}, who {did} {where}, resigned {when}.",
    "Why has nobody seen {where} (or heard of it)?",
]


def sentence(rng):
    parts = {"who": _WHO, "did": _DID, "where": _WHERE, "when": _WHEN}
    text = rng.choice(_FRAMES).format(**{key: rng.choice(some) for key, some in parts.items()})
    return text[0].upper() + text[1:]


def articles(count, seed, sentences=10):
    rng = random.Random(seed)
    return [" ".join(sentence(rng) for _ in range(sentences)) for _ in range(count)]


def write_corpus(folder, **splits):
    """A corpus folder with its own splits; any of them can be given."""
    splits = {"train": articles(16, 1), "dev": articles(5, 2), "test": articles(5, 3), **splits}
    folder.mkdir(parents=True, exist_ok=True)
    for split, texts in splits.items():
        lines = (json.dumps({"id": f"{split}{n}", "text": text}) for n, text in enumerate(texts))
        (folder / f"{split}.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return folder


def untagged_table(*documents, **columns):
    """A token table whose lemmas are its words and whose tags are `X`, unless given."""
    documents = [text.split() for text in documents]
    annotations = [
        {**{name: ["X"] * len(words) for name in BASE_COLUMNS}, "lemma": words, **columns}
        for words in documents
    ]
    return token_table(documents, annotations)
