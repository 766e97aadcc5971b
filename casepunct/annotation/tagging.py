"""The 16 base features of one document."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from casepunct.annotation.linear_tagger import LinearTagger, Tokens
from casepunct.annotation.parsed import parsed_lemmas, parsed_tags
from casepunct.annotation.penn import lemma_of, penn_tags
from casepunct.annotation.pipelines import ENGLISH, Pipeline
from casepunct.annotation.punkt import PUNKT_FILE, read_punkt, sentence_spans
from casepunct.features.base_columns import PAD, TAG_COLUMNS, WINDOW
from casepunct.languages import plain_language
from casepunct.storage.data_files import DataFiles
from casepunct.text import Label, apply_case

TAGGER_FILES = {"claws": "claws.npz", "chunk": "chunk.npz"}
Annotation = dict[str, list[str]]
_Word = tuple[tuple[str, ...], tuple[str, ...]]  # A word's own tokens, and then its marks'.


def annotate_windows(words: Sequence[str], data: DataFiles, pipeline: Pipeline) -> Annotation:
    """Tag every run of five bare words. A word near an edge lacks some positions: those get `_`."""
    width = min(WINDOW, len(words))
    split: list[_Word] = [(_split_clitic(word, pipeline.lang), ()) for word in words]
    starts = range(len(words) - width + 1)
    tags = _tag([split[at : at + width] for at in starts], data, pipeline)
    columns = {name: [PAD] * len(words) for names in TAG_COLUMNS.values() for name in names}
    for tag_set, names in TAG_COLUMNS.items():
        for position in range(width):
            found = tags[tag_set][position::width]
            columns[names[position]][position : position + len(found)] = found
    # The lemma follows the window in which the word is most central.
    firsts = np.clip(np.arange(len(words)) - WINDOW // 2, 0, len(starts) - 1)
    central = (firsts * width + np.arange(len(words)) - firsts).tolist()
    return {"lemma": _lemmas(words, tags, central), **columns}


def annotate_restored(
    words: Sequence[str], labels: Sequence[str], data: DataFiles, pipeline: Pipeline
) -> Annotation:
    """Restore the text, split it with PUNKT and tag its sentences. A tag fills all 5 positions."""
    parsed = list(map(Label.parse, labels))
    pieces = [label.apply(word) for word, label in zip(words, parsed, strict=True)]
    sentences = [
        [_with_marks(words[at], parsed[at], at == span[-1], pipeline.lang) for at in span]
        for span in sentence_spans(data.load(PUNKT_FILE, read_punkt), pieces)
    ]
    tags = _tag(sentences, data, pipeline)
    columns = {name: tags[tag_set] for tag_set, names in TAG_COLUMNS.items() for name in names}
    return {"lemma": _lemmas(words, tags, range(len(words))), **columns}


def lemmas_out_of_context(pipeline: Pipeline, words: Sequence[str]) -> list[str]:
    """Each word's lemma when it is tagged alone. Tagging a large text would take half an hour."""
    if pipeline == ENGLISH:
        return list(map(lemma_of, words, penn_tags([[word] for word in words])))
    return parsed_lemmas(pipeline, words)


def _with_marks(word: str, label: Label, ends_sentence: bool, lang: str) -> _Word:
    form, marks = apply_case(word, label.case), label.after
    if (marks == (".",) and not ends_sentence) or marks[:2] == (".", ","):
        # An abbreviation keeps its stop, as in the taggers' training text.
        form, marks = form + ".", marks[1:]
    return _split_clitic(form, lang), marks


def _tag(sequences: Sequence[Sequence[_Word]], data: DataFiles, pipeline: Pipeline) -> Annotation:
    """Each word's tag in each tag set. A word with a clitic gets both tags: `NNP+POS`."""
    flat = [[token for own, marks in words for token in (*own, *marks)] for words in sequences]
    by_token = _english_tags(flat, data) if pipeline == ENGLISH else parsed_tags(pipeline, flat)
    sizes = np.array([(len(own), len(marks)) for words in sequences for own, marks in words], int)
    owns, wholes = sizes.reshape(-1, 2).cumsum(axis=1).T
    firsts, by_word = wholes.cumsum() - wholes, {}
    for name, values in by_token.items():
        tags = np.asarray(values, object)
        joined = tags[firsts]
        if name in TAG_COLUMNS:
            joined[owns > 1] += "+" + tags[firsts[owns > 1] + 1]
        by_word[name] = joined.tolist()
    return by_word


def _english_tags(sequences: Sequence[Sequence[str]], data: DataFiles) -> Mapping[str, Any]:
    penn = penn_tags(sequences)
    tokens = Tokens.of(sequences, penn)
    taggers = {
        name: data.load(file, LinearTagger.from_state) for name, file in TAGGER_FILES.items()
    }
    return {"penn": penn, **{name: tagger.tag(tokens) for name, tagger in taggers.items()}}


@lru_cache(maxsize=1 << 16)
def _split_clitic(word: str, lang: str) -> tuple[str, ...]:
    return plain_language(lang).split_clitic(word)


def _lemmas(words: Sequence[str], tags: Annotation, places: Sequence[int]) -> list[str]:
    """Each word's lemma where it stands in `tags`. An English one follows from the Penn tag."""
    if "lemma" in tags:
        return [tags["lemma"][at] for at in places]
    return [
        lemma_of(_split_clitic(word, ENGLISH.lang)[0], tags["penn"][at].partition("+")[0])
        for word, at in zip(words, places, strict=True)
    ]
