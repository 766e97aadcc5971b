"""Words whose stop does not by itself end a sentence."""

import regex

# A name follows these, so a capital after them says nothing about a sentence's end.
TITLES = frozenset(
    "mr mrs ms dr prof rev hon gen gov sen rep lt col sgt capt cmdr adm maj st mt ft vs".split()  # noqa: SIM905
)
ENGLISH = TITLES | frozenset(
    "jr sr inc corp co ltd bros dept ave blvd etc cf approx al "  # noqa: SIM905
    "jan feb aug sept oct nov dec calif fla".split()
)
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}{1,2}")


def is_abbreviation(word: str, known: frozenset[str] = ENGLISH) -> bool:
    """`word` comes without its last stop. A lone capital is an initial, though `I` is a word."""
    if len(word) == 1:
        return word.isupper() and word != "I"
    return word.lower() in known or ("." in word and bool(_DOTTED.fullmatch(word)))
