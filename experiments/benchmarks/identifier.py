"""How often bare words get the right language when none is named.

python -m experiments.benchmarks.identifier CORPORA [SPLIT]
"""

import random
import sys
import warnings
from collections import Counter
from pathlib import Path

import regex

import casepunct
from casepunct.corpora.texts import texts_in
from casepunct.languages import bundled_languages
from casepunct.models import Model, Prediction
from casepunct.text import WORD, Label

ENGLISH = [
    "ami_icsi_meetings",
    "au_pm_interviews",
    "changelog_podcasts",
    "earnings22",
    "oanc_slate",
    "senedd_committees",
    "sgd_dialogues",
    "tatoeba_en",
    "ud_en_ewt",
    "us_presidents",
    "wikinews",
    "wikipedia_en",
]
UTTERANCES, CHARACTERS = 2500, 200_000  # The most that are taken from each English corpus.
MIXED_FILES, PARAGRAPHS = 8, 12  # For each other language, and in each file.
LONGEST_PARAGRAPH = 1500  # In characters.


class Idle(Model):
    """It knows every language and changes nothing, so only the identifier takes time."""

    languages = bundled_languages()

    def predict(self, passages):
        return [Prediction([Label()] * len(passage.words)) for passage in passages]


def documents(corpora, split):
    paths = [path for corpus in corpora for path in corpus.glob(f"{split}.jsonl.gz")]
    return [text for path in paths for _, text in texts_in(path)]


def languages(texts):
    """The language of each word of each text."""
    results = casepunct.load(Idle()).restore_each(map(casepunct.strip, texts))
    return [[word.language for word in result.words] for result in results]


def short_utterances(english, chance):
    utterances = []
    for texts in english:
        sentences = regex.split(r"\n|(?<=[.?!]) (?=\p{Lu})", "\n".join(texts))
        short = [one for one in sentences if 1 <= len(WORD.findall(one)) <= 7]
        utterances += chance.sample(short, min(len(short), UTTERANCES))
    found = zip(utterances, languages(utterances), strict=True)
    wrong = [(text, codes[0]) for text, codes in found if {*codes} - {"en"}]
    print(f"English utterances of 1 to 7 words: {len(wrong)} of {len(utterances):,} wrong", wrong)


def whole_texts(english):
    count, wrong = 0, []
    for texts in english:
        size = 0
        for text in texts:
            if (size := size + len(text[:CHARACTERS])) > CHARACTERS:
                break
            count += 1
            if others := Counter(code for code in languages([text])[0] if code != "en"):
                wrong.append((text[:40], dict(others)))
    print(f"Whole English texts: {len(wrong)} of {count:,} have another language", wrong)


def mixed_files(paragraphs, chance):
    """Half of the files pair a language with English, and half with any other."""
    words, right, confused = Counter(), Counter(), Counter()
    for code in sorted(paragraphs.keys() - {"en"}):
        for number in range(MIXED_FILES):
            other = chance.choice(sorted(paragraphs.keys() - {code})) if number % 2 else "en"
            wanted = chance.choices([code, other], k=PARAGRAPHS)
            texts = [chance.choice(paragraphs[one]) for one in wanted]
            found = iter(languages(["\n\n".join(texts)])[0])
            for one, text in zip(wanted, texts, strict=True):
                (alone,) = casepunct.load(Idle(), lang="en").restore_each([casepunct.strip(text)])
                for _, given in zip(alone.words, found, strict=False):
                    words[one] += 1
                    right[one] += given == one
                    confused[f"{one} as {given}"] += given != one
    print(f"Files of two languages: {right.total() / words.total():.2%} of {words.total():,} words")
    shares = sorted((round(right[code] / words[code], 3), code) for code in words)
    print("The worst languages:", shares[:8], confused.most_common(8))


def main(root, split="test"):
    warnings.simplefilter("ignore", casepunct.UnrestoredWarning)
    chance = random.Random(0)
    english = [documents([Path(root, name)], split) for name in ENGLISH]
    short_utterances(english, chance)
    whole_texts(english)
    texts = {
        code: documents(sorted(Path(root).glob(f"{code}_*")), split) for code in Idle.languages
    }
    texts["en"] = [text for own in english for text in own[:50]]
    paragraphs = {
        code: [one for one in "\n".join(own).split("\n") if 0 < len(one) <= LONGEST_PARAGRAPH]
        for code, own in texts.items()
        if own
    }
    mixed_files(paragraphs, chance)


if __name__ == "__main__":
    main(*sys.argv[1:])
