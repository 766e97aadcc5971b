"""Count the table by which English is told from other languages without the identifier.

python -m experiments.models.english_odds CORPORA
"""

import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import regex

from casepunct.corpora.texts import texts_in
from casepunct.languages import bundled_languages, english
from casepunct.languages.odds import ODDS_FILE, STRONGEST, odds_of_spelling
from casepunct.storage.data_files import write_data_file
from casepunct.storage.locations import bundled
from casepunct.text import WORD

ENGLISH = [
    "ami_icsi_meetings",
    "au_pm_interviews",
    "changelog_podcasts",
    "earnings21",
    "oanc_nonfiction",
    "oanc_slate",
    "sgd_dialogues",
    "tatoeba_en",
    "wikinews",
    "wikipedia_en",
]
MOST_ENGLISH, MOST_OTHER = 3_000_000, 700_000  # Characters of each corpus.
RAREST_ENGLISH, RAREST_OTHER = 4e-6, 1e-4  # A word that is rarer on both sides is left out.
UNSEEN_ENGLISH, UNSEEN_OTHER = 5e-7, 3e-6  # What is added to each side's frequency.
EVERYDAY = 1e-4  # So common a word never counts against English. A name never counts for it.
LATIN = regex.compile(r"[\p{Latin}'-]+")


def counted(corpora, most):
    counts = Counter()
    for corpus in corpora:
        texts = [text for _, text in texts_in(corpus / "train.jsonl.gz")]
        step = math.ceil(sum(map(len, texts)) / most)
        counts.update(WORD.findall("\n".join(texts[::step])[:most].replace("’", "'")))
    return counts


def frequencies(counts):
    shares, total = Counter(), counts.total()
    for word, count in counts.items():
        if count > 1 and LATIN.fullmatch(word):
            shares[word.lower()] += count / total
    return shares


def main(root):
    counts = counted([Path(root, name) for name in ENGLISH], MOST_ENGLISH)
    own, other, sources = frequencies(counts), Counter(), list(ENGLISH)
    names = {word for word in own if not counts[word] and not word.startswith("i'")}
    for code in sorted({*bundled_languages()} - {english().code}):
        corpora = sorted(path.parent for path in Path(root).glob(f"{code}_*/train.jsonl.gz"))
        other |= frequencies(counted(corpora, MOST_OTHER))
        sources += [corpus.name for corpus in corpora]
    words = defaultdict(list)
    for word in sorted({*own, *other}):
        if own[word] >= RAREST_ENGLISH or other[word] >= RAREST_OTHER:
            odds = round(math.log((own[word] + UNSEEN_ENGLISH) / (other[word] + UNSEEN_OTHER)))
            is_ordinary = own[word] >= EVERYDAY or (len(word) == 1 and word.isascii())
            least = 0 if is_ordinary else -2 if word in names else -STRONGEST
            odds = max(least, min(0 if word in names else STRONGEST, odds))
            if odds != odds_of_spelling(word):
                words[odds].append(word)
    table = {str(odds): " ".join(words[odds]) for odds in sorted(words)}
    write_data_file(bundled("data") / ODDS_FILE, {"sources": sources, "words": table})
    print(f"{sum(map(len, words.values())):,} words")


if __name__ == "__main__":
    main(*sys.argv[1:])
