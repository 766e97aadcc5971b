import pytest

from casepunct.corpora import news
from casepunct.corpora.sentences import cut, read_sentences
from casepunct.errors import CasepunctError

CONLL_U = """# sent_id = s1
# text = ¿Vas al mar?
1\t¿\t¿\tPUNCT\t_\t_\t2\tpunct\t_\t_
2\tVas\tir\tVERB\t_\t_\t0\troot\t_\t_
3-4\tal\t_\t_\t_\t_\t_\t_\t_\t_
3\ta\ta\tADP\t_\t_\t5\tcase\t_\t_
4\tel\tel\tDET\t_\t_\t5\tdet\t_\t_
4.1\tghost\t_\t_\t_\t_\t_\t_\t_\t_
5\tmar\tmar\tNOUN\t_\t_\t2\tobl\t_\t_
6\t?\t?\tPUNCT\t_\t_\t2\tpunct\t_\t_
"""
CONLL_2009 = "".join(
    f"{n}\t{form}" + "\t_" * 12 + "\n" for n, form in enumerate(["¿", "Vas", "al", "mar", "?"], 1)
)
JSON_LINES = '{"id": "s1", "tokens": ["¿", "Vas", "al", "mar", "?"]}\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.conllu", CONLL_U), ("a.txt", CONLL_2009), ("a.jsonl", JSON_LINES), ("b", "¿Vas al mar?")],
)
def test_every_format_gives_the_same_sentence(tmp_path, name, text):
    (tmp_path / name).write_text(text + "\n" + text, encoding="utf-8")
    found = list(read_sentences(tmp_path / name, lambda line: [line]))
    assert [list(one.words) for one in found] == [["Vas", "al", "mar"]] * 2
    assert found[0].labels == ["INVERTED_QUESTION_MARK+NOCHANGE", "NOCHANGE", "NOCHANGE+QUESTION"]


def test_an_abbreviation_keeps_its_stop_and_a_percent_sign_is_a_word():
    (found,) = cut("a", "“Mr. Li won 5%...”", lambda line: [line])
    assert found.words == ["Mr.", "Li", "won", "5", "%"]
    assert found.labels[-1] == "NOCHANGE+FULLSTOP&FULLSTOP&FULLSTOP+QUOTATION_MARK"


def test_a_broken_row_is_named(tmp_path):
    (tmp_path / "a.conllu").write_text(CONLL_2009 + "oops\n", encoding="utf-8")
    with pytest.raises(CasepunctError, match="line 6: not a CoNLL row"):
        list(read_sentences(tmp_path / "a.conllu", list))


def test_the_other_news_articles_leave_out_the_benchmarks():
    others = dict(news.other_articles())
    assert len(others) > 1000
    assert all(others.keys().isdisjoint(articles) for articles in news.news_texts().values())
