"""A feature in words that a newcomer can read: `word[1]=york` is "the next word is “york”"."""

import re

from casepunct.features.base_columns import PAD
from casepunct.features.templates import Part

# What each column says of a word. A column of amounts has no value to show.
_COLUMNS = {
    "word": "is “{}”",
    "lemma": "is a form of “{}”",
    "penn": "is tagged {}",
    "claws": "has the second tag {}",
    "chunk": "has the chunk tag {}",
    "hyphen": "has {a} hyphen",
    "apostrophe": "has {an} apostrophe",
    "stop": "has {a} stop inside",
    "acronym": "is {a} listed acronym",
    "bnc_case": "is listed in the BNC as {}",
    "schema": "is usually written as {}",
    "p_lower": "has a {} rate of lower case",
    "p_allcaps": "has a {} rate of all capitals",
    "p_cap1": "has a {} rate of a first capital",
    "p_cap13": "has a {} rate of capitals as in McGuire",
    **dict.fromkeys(("coarse", "middle", "fine", "finest"), "is in the cluster {}"),
    "repeats": "occurs {} times in the text",
    "pair_repeats": "occurs with its next word {} times in the text",
    "capital_elsewhere": "by its chance of a capital elsewhere in the text",
    "since_end": "is probably {} words into its sentence",
    "until_end": "is probably {} words from its sentence's end",
    "verb_before": "has a chance of {} that a verb came before",
    "verb_after": "has a chance of {} that a verb follows",
}
_OUTCOMES = {"comma": "a comma", "end": "a sentence end", "capital": "a capital"}
_VIEWS = {
    "odds": "by its odds of @",
    "chance": "by its chance of @",
    "band": "has log odds of {} for @",
}
_COLUMNS |= {
    f"{outcome}_{view}": phrase.replace("@", what)
    for outcome, what in _OUTCOMES.items()
    for view, phrase in _VIEWS.items()
}
_CASES = {
    "NOCHANGE": "“word”",
    "CAP1": "“Word”",
    "ALLCAPS": "“WORD”",
    "CAP1+FULLSTOP": "“Word.”",
    "ALLCAPS+FULLSTOP": "“WORD.”",
    "CAP1-3": "“WoRd”",
}
_STAND_INS = {
    "4digit-num-ersatz": "a number of four digits",
    "non-4digit-num-ersatz": "a number",
    "ordinal-ersatz": "a small number",
    "month-ersatz": "a month",
    "day-ersatz": "a weekday",
}
# The beginnings of the tags of the Penn Treebank, of the German STTS, and of chunks.
_TAGS = {
    "name": "NNP NE",
    "noun": "NN",
    "verb": "VB VV VA",
    "modal verb": "MD VM",
    "adjective": "JJ ADJ",
    "adverb": "RB ADV",
    "pronoun": "PRP PPER PRF",
    "relative or question word": "W PREL PW",
    "determiner": "DT PDT ART",
    "preposition or conjunction": "IN",
    "preposition": "APPR TO",
    "conjunction": "CC KO",
    "number": "CD CARD",
    "particle": "RP PTK",
    "interjection": "UH ITJ",
    "start of a noun phrase": "B-NP",
    "inside a noun phrase": "I-NP",
    "start of a verb phrase": "B-VP",
    "inside a verb phrase": "I-VP",
    "start of a prepositional phrase": "B-PP",
}
_NAMED_PART = re.compile(r"(\w+)\[(-?\d+)\](?:=(.*?))?(?= \w+\[-?\d+\]|$)")
_PLACES = {0: "this word", 1: "the next word", -1: "the word before"}


def in_words(feature: str) -> str:
    """A feature's meaning, given its name."""
    parts = _NAMED_PART.finditer(feature)
    return ", and ".join(_clause(Part(one[1], int(one[2])), one[3]) for one in parts)


def _clause(part: Part, value: str | None) -> str:
    direction = "on" if part.offset > 0 else "back"
    place = _PLACES.get(part.offset, f"the word {abs(part.offset)} {direction}")
    column = re.sub(r"^word_|(?<=penn)\d|(?<=claws)\d|(?<=chunk)\d", "", part.column)
    if value == PAD and part.offset:
        return f"{place} lies outside the text"
    if column not in _COLUMNS:
        return f"{place} by its {column}" if value is None else f"{place} has {column} = {value}"
    if value is None:
        return f"{place}, {_COLUMNS[column]}"
    if value in _STAND_INS:
        return f"{place} is {_STAND_INS[value]}"
    if column.startswith(("p_", "schema")):
        place = place if part.column.startswith("word_") else f"the lemma of {place}"
    if value == "unseen" and column not in ("word", "lemma"):
        return f"{place} is not in the {'BNC' if column == 'bnc_case' else 'case counts'}"
    if value == PAD:
        return f"{place} is too near the text's edge to have {part.column}"
    articles = {"a": "a", "an": "an"} if value == "yes" else {"a": "no", "an": "no"}
    return f"{place} {_COLUMNS[column].format(_glossed(column, value), **articles)}"


def _glossed(column: str, value: str) -> str:
    if column in ("penn", "chunk"):
        kinds = (kind for kind, tags in _TAGS.items() if value.startswith(tuple(tags.split())))
        return f"{value} ({kind})" if (kind := next(kinds, "")) else value
    if column in ("schema", "bnc_case"):
        return _CASES.get(value, value)
    if column in ("word", "lemma") or ".." not in value:
        return "middling" if column.startswith("p_") and value == "mid" else value
    low, high = value.split("..")
    return (
        f"{low} to under {high}" if low and high else f"{low} or more" if low else f"under {high}"
    )
