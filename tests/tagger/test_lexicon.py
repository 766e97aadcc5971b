from itertools import product

from casepunct.tagger.heads import CAPITAL, LOWER, MIXED, UPPER
from casepunct.tagger.lexicon import Lexicon


def test_spelling_many_words_is_spelling_each():
    lexicon = Lexicon(usual="Trump", sure="iPhone NASA", mixed="PhD")
    words = ["the", "iphone", "iphone's", "nasa", "phd", "pro-trump", "mckenzie", "don't"]
    words, cases = zip(*product(words, (LOWER, CAPITAL, UPPER, MIXED)), strict=True)
    spelled = lexicon.spell_all(words, cases)
    assert spelled == list(map(lexicon.spell, words, cases))
    assert {"iPhone's", "pro-Trump", "McKenzie"} < set(spelled) and "iphone" not in spelled


def test_every_kind_of_usual_spelling_is_found_from_its_lower_case():
    lexicon = Lexicon.count(["we saw Paris and NASA and eBay and LaTeX and turkey and "] * 4)
    lexicon = lexicon.joined(Lexicon.count(["in Turkey and in PhD and "] * 2))
    assert all(map(lexicon.usually_has_capital, ["paris", "nasa's", "ebay", "latex", "phd"]))
    assert not any(map(lexicon.usually_has_capital, ["turkey", "saw", ""]))
    assert lexicon.spell("anti-nasa-phd", MIXED) == "anti-NASA-PhD"
