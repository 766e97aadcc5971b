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
