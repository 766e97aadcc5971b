"""How likely some bare words are in each language that the identifier, py3langid, knows."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from casepunct.languages.finding import bundled_languages, english, plain_language
from casepunct.languages.odds import english_odds
from casepunct.text.tokens import joined

_OVERCONFIDENCE = 3.0  # The identifier counts overlapping runs of letters as independent evidence.
_SAY_ON_ENGLISH = 0.5  # The weight of its opinion, beside that of the table of odds.
_NO_LANGUAGE = "zxx"


@cache
def identifiable() -> dict[str, int]:
    """Each language's place among the likelihoods. English comes first."""
    codes = [english().code, *_codes().values()]
    return {code: at for at, code in enumerate(dict.fromkeys(filter(_NO_LANGUAGE.__ne__, codes)))}


def likelihoods(words: Sequence[str]) -> np.ndarray:
    """The log likelihood in each language, less that in the likeliest one but English."""
    codes, ranked = _codes(), reversed(_identifier().rank(f" {joined(words)} "))
    best = {codes[label]: score for label, score in ranked}  # A language's best variety counts.
    scores = np.array([best[code] for code in identifiable()]) / _OVERCONFIDENCE
    scores -= scores[1:].max()
    scores[0] = english_odds(words) + _SAY_ON_ENGLISH * scores[0]
    return scores


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _codes() -> dict[str, str]:
    """Our code for each of the identifier's labels."""
    languages = map(plain_language, bundled_languages())
    ours = {label: one.code for one in languages for label in (*one.other_codes, *one.varieties)}
    return {label: ours.get(label, label) for label in _identifier().labels}
