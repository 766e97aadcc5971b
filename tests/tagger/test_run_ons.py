import pytest

from casepunct.languages import english
from casepunct.tagger.heads import MARK_TEXTS
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.training.preparation import Texts, read_corpora
from casepunct.tagger.training.settings import TaggerRecipe

LONG = "we drove up the coast for most of the day"


def written(targets):
    marks = (MARK_TEXTS[mark] for mark in targets.labels[:, 0])
    return " ".join(map(str.__add__, targets.words, marks))


@pytest.mark.parametrize(
    ("text", "split"),
    [
        (f"{LONG}, and it rained.", f"{LONG}. and it rained."),
        (f"{LONG}, so we're tired, and we slept.", f"{LONG}. so we're tired, and we slept."),
        (f"{LONG}, and then {LONG}, and i slept.", f"{LONG}. and then {LONG}. and i slept."),
        ("we drove, and it rained.", None),
        (f"{LONG}, and items fell off.", None),
        (f"{LONG}, and so on.", None),
        (f"{LONG}, and you slept?", None),
        (f"if {LONG}, and it rained, we slept.", None),
    ],
)
def test_run_ons_are_split_in_the_named_corpus_alone(text, split):
    corpora = dict.fromkeys(["some/talks", "some/books"], Texts([text], [text], english()))
    recipe = TaggerRecipe(run_ons=("talks",))
    sources, held_out = read_corpora(recipe, corpora, {"en": Lexicon(english())})
    for targets in ([source.targets for source in sources], held_out):
        assert list(map(written, targets)) == [split or text, text]
