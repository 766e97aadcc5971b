"""Every column that a template can name, and the paper's own among them (section 4)."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from casepunct.features.base_columns import PAD, TAG_COLUMNS, WINDOW
from casepunct.features.priors import CASES, PRIORS_FILE, UNSEEN, Priors, prior_key
from casepunct.features.tokens import Column, TokenColumns, per_type
from casepunct.features.wider_columns import WIDER_COLUMNS
from casepunct.languages import Language, plain_language
from casepunct.storage.archive import State
from casepunct.text.case import straighten

ACRONYMS_FILE = "acronyms.json.gz"
CITATIONS_FILE = "citations.json.gz"
ENGLISH_COLUMNS = ("acronym", "bnc_case")  # These read English dictionaries.
TAG_CHOICES = (*range(1, WINDOW + 1), "vote")
# The proper nouns of Penn, CLAWS5, the German STTS and the universal tags.
_COMMON_NOUNS = {"NNP": "NN", "NNPS": "NNS", "NP0": "NN1", "NE": "NN", "PROPN": "NOUN"}


def ersatz_lemma(language: Language, word: str) -> str:
    """The stand-in lemma of a number, month or weekday. It is empty for any other word."""
    if word.isdecimal():
        if len(word) <= language.ordinal_digits:  # Such a number may take a stop, as in `3. Mai`.
            return "ordinal-ersatz"
        return "4digit-num-ersatz" if len(word) == 4 else "non-4digit-num-ersatz"
    if word in language.months:
        return "month-ersatz"
    return "day-ersatz" if word in language.weekdays else ""


def _lemma(tokens: TokenColumns) -> Any:
    lemmas = tokens.table["lemma"].to_numpy(object)
    if tokens.options.ersatz:
        stand_in = partial(ersatz_lemma, plain_language(tokens.options.lang))
        ersatz = np.asarray(per_type(tokens["word"], stand_in))
        keeps_lemma = ersatz == ""
        if not tokens.options.verbs_as_dates:  # The verbs `may` and `march` are no months.
            is_verb = tokens.table["penn3"].str.match("MD|VB").to_numpy(bool)
            keeps_lemma |= (ersatz == "month-ersatz") & is_verb
        lemmas = np.where(keeps_lemma, lemmas, ersatz)
    return pd.Categorical(lemmas)


def _chosen_tag(tag_set: str, tokens: TokenColumns) -> Any:
    if tokens.options.tag != "vote":
        return tokens[f"{tag_set}{tokens.options.tag}"]
    five = np.column_stack([np.asarray(tokens[name], object) for name in TAG_COLUMNS[tag_set]])
    votes = (five[:, :, None] == five[:, None, :]).sum(axis=2)
    votes[five == PAD] = 0
    return five[np.arange(len(five)), votes.argmax(axis=1)]  # A tie goes to the leftmost.


def _given(name: str, tokens: TokenColumns) -> Any:
    tags = tokens.table[name].to_numpy(object)
    return per_type(tags, _as_common_noun) if tokens.options.fold_names else tags


def _as_common_noun(tag: str) -> str:
    return "+".join(_COMMON_NOUNS.get(part, part) for part in tag.split("+"))


def _yes_no(condition: Any) -> str:
    return "yes" if condition else "no"


def _contains(characters: str, tokens: TokenColumns) -> Any:
    return per_type(tokens["word"], lambda word: _yes_no(set(word) & set(characters)))


def _acronym_set(state: State) -> frozenset[str]:
    return frozenset(state["words"])


def _acronym(tokens: TokenColumns) -> Any:
    acronyms = tokens.data.load(ACRONYMS_FILE, _acronym_set)
    return per_type(tokens["word"], lambda word: _yes_no(prior_key(word) in acronyms))


def _citation_case(tokens: TokenColumns) -> Any:
    cases = tokens.data.load(CITATIONS_FILE, dict)["cases"]
    return per_type(tokens["word"], lambda word: cases.get(prior_key(word), UNSEEN))


_PRIOR_KEYS = {
    "word": lambda tokens: per_type(tokens.table["word"], prior_key),
    "lemma": lambda tokens: per_type(tokens.table["lemma"], prior_key),
}


def _prior(source: str, case: str | None, tokens: TokenColumns) -> Any:
    priors = tokens.data.load(PRIORS_FILE, Priors.from_state)
    table = priors.by_lemma if source == "lemma" else priors.by_word
    look_up: Callable[[str], str] = partial(table.binned, case) if case else table.schema
    keys = tokens.shared(_PRIOR_KEYS[source])
    if plain_language(tokens.options.lang).capital_nouns:
        keys = per_type(keys, table.head_of)
    return per_type(keys, look_up)


def _prior_columns(prefix: str, source: str) -> dict[str, Column]:
    cases: dict[str, str | None] = {"schema": None, **{f"p_{case}": case for case in CASES}}
    return {
        prefix + name: Column(partial(_prior, source, case), (PRIORS_FILE,))
        for name, case in cases.items()
    }


COLUMNS: dict[str, Column] = {
    "word": Column(lambda tokens: per_type(tokens.table["word"], straighten)),
    "lemma": Column(_lemma),
    **{tag_set: Column(partial(_chosen_tag, tag_set)) for tag_set in TAG_COLUMNS},
    **{name: Column(partial(_given, name)) for names in TAG_COLUMNS.values() for name in names},
    "hyphen": Column(partial(_contains, "-‐‑")),
    "apostrophe": Column(partial(_contains, "'")),
    "stop": Column(partial(_contains, ".")),
    "acronym": Column(_acronym, (ACRONYMS_FILE,)),
    "bnc_case": Column(_citation_case, (CITATIONS_FILE,)),
    **_prior_columns("", "lemma"),
    **_prior_columns("word_", "word"),
    **WIDER_COLUMNS,
}


def own_column(spec: Mapping[str, Any]) -> Column:
    """A column that a feature set defines by a regular expression or a word list."""
    return Column(partial(_matched if "regex" in spec else _listed, spec))


def _matched(spec: Mapping[str, Any], tokens: TokenColumns) -> Any:
    """The expression's first group if it has one; otherwise whether it matches the whole word."""
    pattern = re.compile(spec["regex"])

    def value(word: str) -> str:
        match = pattern.fullmatch(word)
        return (match[1] or "no") if match and pattern.groups else _yes_no(match)

    return per_type(tokens[spec["source"]], value)


def _listed(spec: Mapping[str, Any], tokens: TokenColumns) -> Any:
    """Whether the word is listed, or lies inside a listed phrase."""
    words = list(tokens[spec["source"]])
    phrases = {tuple(phrase.split()) for phrase in spec["words"]}
    listed = np.zeros(len(words), bool)
    for length in {len(phrase) for phrase in phrases}:
        for at, run in enumerate(zip(*(words[skip:] for skip in range(length)), strict=False)):
            if run in phrases and tokens.segments[at] == tokens.segments[at + length - 1]:
                listed[at : at + length] = True
    return np.where(listed, "yes", "no").astype(object)
