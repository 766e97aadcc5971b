import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from casepunct.languages import plain_language
from casepunct.models import Passage
from casepunct.storage.model_folder import find_model
from casepunct.tagger.base_weights import TOKENIZER_FILE
from casepunct.tagger.context import by_subword, context_of
from casepunct.tagger.subwords import Subwords


@pytest.mark.parametrize("model", ["fast", "accurate"])
def test_a_word_gets_the_tokenizers_own_subwords_by_every_route(model):
    description = (find_model(model) / TOKENIZER_FILE).read_text(encoding="utf-8")
    subwords, tokenizer = Subwords(description), Tokenizer.from_str(description)
    for word in ["the", "zorbing", "Zorbing", "b52s", "1987654", "don't", "naïve", "x" * 150]:
        assert list(subwords.of(word)) == tokenizer.encode(word, add_special_tokens=False).ids


def test_characters_share_the_subwords_of_their_run():
    pieces = ["<s>", "</s>", "<mask>", "<unk>", "▁", "我们", "喜欢", "▁python", "和"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    words = [*"我们喜欢", "python", *"和我们"]
    passage = Passage(words, plain_language("zh"), marks=["", "", "", ",", "", "", "", "."])
    ids, places = Subwords(tokenizer.to_str()).encode(passage)
    read = [pieces[at] for at in ids]
    assert read == ["<s>", "▁", "我们", "喜欢", "▁python", "▁", "和", "我们", "</s>"]
    assert places[:, 0].tolist() == places[:, 1].tolist() == [2, 2, 3, 3, 4, 6, 7, 7]
    assert places[:, 2].tolist() == [0, 3, 0, 4, 5, 7, 0, 8]
    marked = by_subword(context_of(passage), places).any(axis=1)
    assert marked.nonzero()[0].tolist() == [3, 7]
