"""What a tagger decides of each word, and where each decision lies in its row of scores."""

NONE, COMMA, STOP, QUESTION = range(4)
MARK_TEXTS = ("", ",", ".", "?")
# The case that the word has inside a sentence; the rules add the capital that opens one.
LOWER, CAPITAL, UPPER, MIXED = range(4)
# `abbreviation` is whether the word has a stop of its own, as `Dr.` has.
HEADS = {"mark": slice(0, 4), "case": slice(4, 8), "abbreviation": slice(8, 10)}
SCORES_A_WORD = 10
