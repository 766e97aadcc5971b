"""How often `--lang auto` names the right language, given a paragraph's bare words.

python -m experiments.benchmarks.identifier CORPORA
"""

import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import casepunct
from casepunct.corpora.texts import texts_in
from casepunct.languages.identifying import identify
from casepunct.storage.model_folder import shipped_languages

ENGLISH = ["changelog_podcasts", "oanc_slate", "us_presidents", "wikipedia_en"]
FEWEST_WORDS = 30
MOST_ENGLISH = 100  # Paragraphs of each corpus. All of them would outnumber the other languages'.


def paragraphs(corpus):
    for _, text in texts_in(corpus / "test.jsonl.gz"):
        for paragraph in text.split("\n"):
            bare = casepunct.strip(paragraph)
            if len(bare.split()) >= FEWEST_WORDS:
                yield bare


def main(corpora):
    codes = shipped_languages("multilingual")
    cases = [
        ("en", bare)
        for name in ENGLISH
        for bare in islice(paragraphs(Path(corpora, name)), MOST_ENGLISH)
    ]
    for code in codes:
        for corpus in Path(corpora).glob(f"{code}_*"):
            cases += ((code, bare) for bare in paragraphs(corpus))
    answers = Counter((code, identify(bare, codes)) for code, bare in cases)
    right = sum(times for (code, answer), times in answers.items() if answer == code)
    print(f"Right on {right:,} of {len(cases):,} paragraphs in {len(codes)} languages")
    for (code, answer), times in answers.items():
        if answer != code:
            print(f"{code} taken for {answer}: {times}")


if __name__ == "__main__":
    main(*sys.argv[1:])
