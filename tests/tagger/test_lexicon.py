import pytest

from casepunct.languages import english, find_language
from casepunct.models import CAPITAL, LOWER, MIXED, UPPER
from casepunct.tagger.lexicon import Lexicon, case_class


@pytest.mark.parametrize(
    ("code", "word", "case", "form"),
    [
        ("en", "iphone's", LOWER, "iPhone's"),
        ("en", "nasa's", CAPITAL, "NASA's"),
        ("en", "pro-trump", MIXED, "pro-Trump"),
        ("en", "mckenzie", CAPITAL, "McKenzie"),
        ("en", "phd", MIXED, "PhD"),
        ("fr", "l'europe", CAPITAL, "l'Europe"),
        ("tr", "istanbul'da", CAPITAL, "İstanbul'da"),
        ("tr", "abd'nin", UPPER, "ABD'nin"),
        ("nl", "ijssel", CAPITAL, "IJssel"),
        ("de", "nasa-chef", MIXED, "NASA-Chef"),
    ],
)
def test_a_case_class_is_spelled_as_the_language_spells_it(code, word, case, form):
    lexicon = Lexicon(find_language(code), usual="Trump NASA", sure="iPhone NASA", mixed="PhD")
    assert lexicon.spell(word, case) == form
    # A name that is always spelled one way overrules the class that was asked for.
    own_class = {"iPhone's": MIXED, "NASA's": UPPER, "McKenzie": MIXED}.get(form, case)
    assert case_class(form, lexicon.language) == own_class


def test_every_kind_of_usual_spelling_is_found_from_its_lower_case():
    texts = ["we saw Paris and NASA and eBay and LaTeX and turkey and "] * 4
    older = Lexicon.count(["in Turkey and in PhD and "] * 2, english())
    lexicon = Lexicon.count(texts, english()).joined(older)
    assert all(map(lexicon.usually_has_capital, ["paris", "nasa's", "ebay", "latex", "phd"]))
    assert not any(map(lexicon.usually_has_capital, ["turkey", "saw", ""]))
    assert lexicon.spell("anti-nasa-phd", MIXED) == "anti-NASA-PhD"
