"""How much `--clean` removes, and how little the options that change words touch ordinary prose.

python -m experiments.benchmarks.rewording CORPORA dev|test [--switchboard FILE] [--lang CODE...]

FILE is one of the `swbd_disf_*_partial_data.csv` of Hough and Schlangen's `deep_disfluency`.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import LCSseq

import casepunct
from casepunct.corpora.texts import texts_in
from casepunct.formats.record import Record
from casepunct.languages import Language, bundled_languages, find_language
from casepunct.restoring.engine import Engine
from casepunct.restoring.identify import Identifier
from casepunct.restoring.options import Options
from casepunct.restoring.selection import Selector
from casepunct.restoring.vocabulary import Vocabulary
from casepunct.text import WORD

VERBATIM = ("earnings21", "earnings22", "ami_icsi_meetings")
EDITED = ("oanc_slate", "oanc_nonfiction", "wikinews", "wikipedia_en", "tatoeba_en")
WORDS = 100_000  # The most that are taken from one language's corpora, shared among them.


def sample(corpora: list[Path], split: str) -> list[str]:
    files = [file for corpus in corpora for file in corpus.glob(f"{split}.jsonl.gz")]
    texts = []
    for file in files:
        left = WORDS // len(files)
        for line in (line for _, text in texts_in(file) for line in text.split("\n")):
            texts.append(line)
            if (left := left - len(line.split())) <= 0:
                break
    return texts


def reworded(texts: list[str], code: str, option: str) -> Iterator[tuple[str, str]]:
    """Each bare text, and the same after one option. The marks are not restored, to save time."""
    identifier = Identifier(Selector(None), code)
    engine = Engine(identifier, Vocabulary(), Options(**{option: True}))
    for text in map(casepunct.strip, texts):
        (source,) = engine.reworded(identifier.expect([Record.plain(text)]))
        yield text, source.record.text


def lost(before: list[str], after: list[str]) -> list[int]:
    """The places of the words that went. Of a word that was said twice, that is the first."""
    steps = LCSseq.editops(before[::-1], after[::-1])
    return [len(before) - 1 - step.src_pos for step in steps if step.tag == "delete"]


def changed(texts: list[str], code: str, option: str, show: bool) -> str:
    """How many words an option changes. `--numbers` is judged on those that are no numbers."""
    language, count, wrong = find_language(code), 0, 0
    for text, result in reworded(texts, code, option):
        before, after = WORD.findall(text), WORD.findall(result)
        gone = lost(before, after)
        if option == "numbers":
            gone = [at for at in gone if is_everyday(before, at, language)]
        count, wrong = count + len(before), wrong + len(gone)
        for at in gone if show else ():
            print("   ", *before[max(0, at - 5) : at], f"[{before[at]}]", *before[at + 1 : at + 5])
    return f"{wrong:,} of {count:,} words, or {10_000 * wrong / count:.1f} in 10,000"


def is_everyday(words: list[str], at: int, language: Language) -> bool:
    """Whether a word has a sense that is no number, and no other number word stands beside it.

    Some of these are numbers all the same, so this counts too many.
    """
    from text_to_num import alpha2digit

    def is_number(word: str) -> bool:
        return alpha2digit(word, language.code, threshold=0) != word

    beside = [*words[max(0, at - 2) : at], *words[at + 1 : at + 3]]
    is_part = any(is_number(one) and one not in language.everyday_words for one in beside)
    is_part |= words[at] in language.spoken_words - language.numbers.words
    is_plain_number = is_number(words[at]) and words[at] not in language.everyday_words
    return not (is_part or is_plain_number)


def switchboard(path: Path) -> str:
    """How many of the removed words people marked as a filler or as a part that was said again."""
    turns: list[list[tuple[str, bool]]] = []
    speaker = ""
    for line in filter(None, path.read_text().split("\n")):
        name, _, word, _, tags = line.split("\t")
        if name and (own := name.rsplit(":", 2)[0]) != speaker:
            speaker = own
            turns.append([])
        turns[-1].append((word.removeprefix("$unc$"), bool(re.search("<(?:e|i|rms?)[ /]", tags))))
    texts = [" ".join(word for word, _ in turn) for turn in turns]
    marked = [
        turn[at][1]
        for turn, (text, result) in zip(turns, reworded(texts, "en", "clean"), strict=True)
        for at in lost(text.split(), result.split())
    ]
    share = len(marked) / sum(map(len, turns))
    return f"{share:.1%} of the words, and people marked {sum(marked) / len(marked):.1%} of those"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("split", choices=["dev", "test"])
    parser.add_argument("--switchboard", type=Path)
    parser.add_argument("--lang", nargs="+", default=bundled_languages())
    parser.add_argument("--show", action="store_true", help="list each word of prose that changed")
    args = parser.parse_args()
    if args.switchboard:
        print("Switchboard --clean:", switchboard(args.switchboard))
    for name in VERBATIM if "en" in args.lang else ():
        texts = sample([args.corpora / name], args.split)
        print(name, "--clean:", changed(texts, "en", "clean", show=False))
    for language in map(find_language, args.lang):
        names = [args.corpora / name for name in EDITED]
        corpora = (
            names if language.code == "en" else sorted(args.corpora.glob(f"{language.code}_*"))
        )
        options = {"dictation": language.dictation, "numbers": language.numbers.units}
        for option in ["clean"] * (language.code == "en") + list(filter(options.get, options)):
            found = changed(sample(corpora, args.split), language.code, option, args.show)
            print(f"{language.code} prose --{option}:", found, flush=True)


if __name__ == "__main__":
    main()
