"""What a tagger decides about each word, and where each decision lies in its row of scores."""

NONE, COMMA, STOP, QUESTION = range(4)
MARK_TEXTS = ("", ",", ".", "?")
# Each finer mark is a kind of a plain one, which is written wherever the tagger is less sure.
# Chinese parts the items of a list with `、`.
FINER_MARKS = {"!": STOP, ":": COMMA, "、": COMMA}

HEADS = {
    "mark": slice(0, 4),
    "case": slice(4, 8),  # `models.py` names these classes. All the later heads say no or yes.
    "abbreviation": slice(8, 10),  # Whether the word has a stop of its own, as `Dr.` has.
    "!": slice(10, 12),  # Whether its stop, if it has one, is this mark.
    ":": slice(12, 14),
    "、": slice(14, 16),
    "capital after colon": slice(16, 18),
}
SCORES_A_WORD = 18
# `fast`, `accurate` and the taggers of formats 1 and 2 have only these heads.
PLAIN_HEADS, PLAIN_SCORES = ("mark", "case", "abbreviation"), 10
