"""Lemmas, two kinds of tag and chunks from any of spaCy's pipelines, for languages but English."""

from collections.abc import Sequence
from typing import Any

from casepunct.annotation.pipelines import Pipeline, opened, spacy_lock
from casepunct.text import lower

_INFLECTIONS = ("Case", "VerbForm")


def parsed_tags(pipeline: Pipeline, sequences: Sequence[Sequence[str]]) -> dict[str, list[str]]:
    """Parse each sequence of tokens on its own; the columns of all of them, end to end.

    The columns keep the names that they have in English. `penn` is the treebank's own tag, `claws`
    the universal one with the word's inflection, and `chunk` the word's place in the parse.
    """
    from spacy.tokens import Doc

    columns: dict[str, list[str]] = {"lemma": [], "penn": [], "claws": [], "chunk": []}
    with spacy_lock:
        nlp = opened(pipeline, ("ner", "senter"))
        for doc in nlp.pipe(Doc(nlp.vocab, words=list(tokens)) for tokens in sequences):
            columns["lemma"] += map(_lemma, doc)
            columns["penn"] += [token.tag_ or token.pos_ or "X" for token in doc]
            columns["claws"] += map(_inflected_tag, doc)
            columns["chunk"] += _chunks(doc)
    return columns


def parsed_lemmas(pipeline: Pipeline, words: Sequence[str]) -> list[str]:
    """The lemma of each word on its own, for which no parse is needed."""
    from spacy.tokens import Doc

    with spacy_lock:
        nlp = opened(pipeline, ("ner", "senter", "parser"))
        return [_lemma(doc[0]) for doc in nlp.pipe(Doc(nlp.vocab, words=[one]) for one in words)]


def _lemma(token: Any) -> str:
    return "_".join(lower(token.lemma_ or token.text).split())


def _inflected_tag(token: Any) -> str:
    inflections = (value for name in _INFLECTIONS for value in token.morph.get(name))
    return ".".join([token.pos_ or "X", *inflections])


def _chunks(doc: Any) -> list[str]:
    """A word inside a noun phrase is marked so, and any other gets its relation to its head."""
    chunks = [token.dep_ or "O" for token in doc]
    if doc.noun_chunks_iterator and doc.has_annotation("DEP"):
        for phrase in doc.noun_chunks:
            chunks[phrase.start : phrase.end] = ["B-NP", *["I-NP"] * (len(phrase) - 1)]
    return chunks
