"""Converts three of the corpora of `multilingual` from checkouts of their origins.

python -m experiments.models.convert_corpora CHECKOUTS CORPORA

CHECKOUTS holds the folders `WiNER-fr`, `KIND` and `klexikon`, as `data/corpora.toml` names them.
"""

import json
import random
import re
import sys
from pathlib import Path

from casepunct.storage.files import write_text

DEV_WORDS, TRAIN_WORDS = 8000, 400_000
ENDS_A_SENTENCE = re.compile(r"[.?!][\s»”\"]*$")
DATELINE = re.compile(r"^.{0,40}\d{4}\W{1,5}–\s*")
ARTICLE_PARAGRAPHS = 12  # The starts of many articles are more varied than a few whole ones.


def french_news(checkouts):
    for path in sorted(checkouts.glob("WiNER-fr/*/*/*.txt")):
        _headline, *lines = path.read_text("utf-8").splitlines()
        # The export left a space after each link, even before a comma or a stop.
        yield [re.sub(r" +(?=[,.)])|(?<=\w['’]) +", "", DATELINE.sub("", line)) for line in lines]


def italian_news(checkouts):
    """The files mark no articles, so a headline, which has no stop, is taken to begin one."""
    sentences, clauses = [], []
    for path in sorted(checkouts.glob("KIND/dataset/wikinews_*.tsv")):
        for rows in path.read_text("utf-8").split("\n\n"):
            clauses += [row.split("\t")[0] for row in rows.splitlines()]
            if clauses[-1:] in ([":"], [";"]):
                continue
            sentence, clauses = detokenised(" ".join(clauses)), []
            if ENDS_A_SENTENCE.search(sentence):
                sentences.append(sentence)
            else:
                yield [" ".join(sentences)]
                sentences = []
    yield [" ".join(sentences)]


def detokenised(text):
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    text = re.sub(r" (?=[,.;:?!%)»”])|(?<=[(«“]) ", "", text)
    return re.sub(r"(?<=[^\Waeiou]['’]) (?=[aeiouhèé\d])", "", text, flags=re.IGNORECASE)


def german_encyclopaedia(checkouts, length=ARTICLE_PARAGRAPHS):
    """An article's first paragraph is left out, since the export garbled its pronunciations."""
    for path in sorted(checkouts.glob("klexikon/data/raw/wiki/*.txt")):
        paragraphs = path.read_text("utf-8").split("\n\n")[1 : 1 + length]
        yield [" ".join(paragraph.split()) for paragraph in paragraphs]


def write_corpus(folder, articles, train_words=TRAIN_WORDS):
    texts = ("\n".join(filter(ENDS_A_SENTENCE.search, paragraphs)) for paragraphs in articles)
    documents = [{"id": str(at), "text": text} for at, text in enumerate(texts) if text]
    random.Random(0).shuffle(documents)
    for split, room in (("dev", DEV_WORDS), ("train", train_words)):
        lines = []
        while documents and room > 0:
            document = documents.pop()
            room -= len(document["text"].split())
            lines.append(json.dumps(document, ensure_ascii=False) + "\n")
        write_text(folder / f"{split}.jsonl.gz", "".join(lines))


def main(checkouts, corpora):
    readers = {
        "de_wikipedia": german_encyclopaedia,
        "fr_wikinews": french_news,
        "it_wikinews": italian_news,
    }
    for name, read in readers.items():
        write_corpus(Path(corpora, name), read(Path(checkouts)))
    # The research pipeline's case counts need far more German than a tagger is trained on.
    longer = german_encyclopaedia(Path(checkouts), length=40)
    write_corpus(Path(corpora, "de_wikipedia_long"), longer, train_words=5_000_000)


if __name__ == "__main__":
    main(*sys.argv[1:])
