import pytest
from tokenizers import Tokenizer

from casepunct.resources.model_folder import find_model
from casepunct.tagger.model import TOKENIZER_FILE
from casepunct.tagger.pieces import Pieces


@pytest.mark.parametrize("model", ["fast", "accurate"])
def test_a_word_gets_the_tokenizers_own_pieces_by_every_route(model):
    description = (find_model(model) / TOKENIZER_FILE).read_text(encoding="utf-8")
    pieces, tokenizer = Pieces(description), Tokenizer.from_str(description)
    for word in ["the", "zorbing", "Zorbing", "b52s", "1987654", "don't", "naïve", "x" * 150]:
        assert list(pieces.of(word)) == tokenizer.encode(word, add_special_tokens=False).ids
