"""Each row has its own language and model."""

import pytest

from casepunct.languages import find_language
from casepunct.restoring.identify import Identifier
from tests import toy


@pytest.fixture(autouse=True)
def language_by_script(monkeypatch):
    """Greek words get the same model in Greek, and Russian ones get none."""
    expected = Identifier.identify

    def identify(self, table, previous):
        expected(self, table, previous)
        for at, text in enumerate(table.text):
            if text >= "\u0400":
                table.language[at], table.model[at] = find_language("ru"), None
            elif text >= "\u0370":
                table.language[at] = find_language("el")

    monkeypatch.setattr(Identifier, "identify", identify)


def test_context_flows_past_the_lines_of_another_language():
    restored = toy.restorer().restore_bytes("we saw\nμία\nparis\nδύο\nthen left\nτρία".encode())
    assert restored.text == "We saw\nΜία\nParis.\nδύο\nThen left.\nτρία."
    assert [word.language for word in restored.words] == "en en el en el en en el".split()  # noqa: SIM905


def test_so_it_does_from_one_table_to_the_next(monkeypatch):
    text = "we saw paris\nμία δύο,\nthen nasa\nτρία,\n" * 90
    whole = toy.restorer().restore(text)
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 101)
    assert toy.restorer().restore(text) == whole


def test_a_passage_without_a_model_is_left_as_it_is():
    with pytest.warns(UserWarning, match="Russian"):
        restored = toy.restorer().restore("we left\n\nмы ушли\n\nit fell")
    assert restored == "We left.\n\nмы ушли\n\nIt fell."
