"""Penn tags and lemmas from spaCy's small English model."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from casepunct.annotation.convolutions import Convolution, encode
from casepunct.annotation.pipelines import ENGLISH, opened, spacy_lock
from casepunct.text import lower

_TOKENS_A_BATCH = 10_000
_LARGE_BLOCK = 30_000_000  # In bytes. glibc learns nothing from a block over 32 MB.


@cache
def _pipeline() -> Any:
    # glibc hands freed blocks back to the system until it has freed a larger one. Without this,
    # every layer's output is paged in anew, and tagging takes 1.3 times as long.
    bytes(_LARGE_BLOCK)
    return opened(ENGLISH, ("parser", "ner", "senter"))


@cache
def _convolutions() -> list[Convolution]:
    encoder = _pipeline().get_pipe("tok2vec").model.layers[1]
    return list(map(Convolution.of, encoder.layers[0].layers))


def penn_tags(sequences: Sequence[Sequence[str]]) -> list[str]:
    """Tag each sequence of tokens on its own; the tags of all of them, end to end.

    These are the steps of spaCy's own tagger, except that each distinct token or context is
    worked out once, however many windows it is in.
    """
    from spacy.tokens import Doc

    rows: dict[str, int] = {}
    coded = [[rows.setdefault(token, len(rows) + 1) for token in one] for one in sequences]
    if not rows:
        return []
    with spacy_lock:
        nlp = _pipeline()
        tagger, embed = nlp.get_pipe("tagger"), nlp.get_pipe("tok2vec").model.layers[0]
        (embedded,) = embed.predict([Doc(nlp.vocab, words=list(rows))])
    vectors, best = np.pad(embedded, ((1, 0), (0, 0))), []
    weights, bias = map(tagger.model.get_ref("softmax").get_param, "Wb")
    for batch in _batches(list(filter(None, coded))):
        encoded = encode(_convolutions(), vectors, batch)
        best += (encoded @ weights.T + bias).argmax(axis=1).tolist()
    return list(map(tagger.labels.__getitem__, best))


def _batches(sequences: list[list[int]]) -> Iterator[list[list[int]]]:
    start = size = 0
    for end, tokens in enumerate(sequences, 1):
        size += len(tokens)
        if size >= _TOKENS_A_BATCH or end == len(sequences):
            yield sequences[start:end]
            start, size = end, 0


@lru_cache(maxsize=1 << 17)
def lemma_of(token: str, tag: str) -> str:
    """The lower-case lemma of a token under a Penn tag."""
    from spacy.tokens import Doc

    with spacy_lock:
        nlp = _pipeline()
        doc = nlp.get_pipe("attribute_ruler")(Doc(nlp.vocab, words=[lower(token)], tags=[tag]))
        return lower(nlp.get_pipe("lemmatizer")(doc)[0].lemma_) or lower(token)
