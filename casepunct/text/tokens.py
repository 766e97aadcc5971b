"""The tokeniser: what a word is, and each benchmark's view of the words and the gaps between them.

`scanner.py` finds the same words in a user's file, by position and around its markup.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

import regex

from casepunct.text.case import case_of, lower
from casepunct.text.labels import MARK_NAMES, Label

# Han characters, kana and bopomofo are written without spaces, so each of them is a word.
UNSPACED = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3105-\u312f\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U0003ffff"
)
CHARACTER = rf"[{UNSPACED}][\p{{M}}\uff9e\uff9f]*+"
_NO_LETTER = rf"\p{{Z}}\p{{P}}\p{{S}}\p{{C}}{UNSPACED}"
LETTERS = rf"[^{_NO_LETTER}\p{{M}}][^{_NO_LETTER}]*+"
# Persian has an invisible joint within words, Hebrew a quote in acronyms, and Catalan `l·l`.
JOINER = (
    r"[-‐‑'’.\u200c\u200d\u05be\u05f3\u05f4]|(?<=\d)[,:．\u066b\u066c](?=\d)"
    r"|\x22(?<=[\u05d0-\u05ea].)(?=[\u05d0-\u05ea]{1,3}\b)|·(?<=[lL].)(?=[lL])"
)
_PLAIN_WORD = "[a-zA-Z]++(?= )"  # Trying this first makes English half as fast again.
WORD = regex.compile(rf"({_PLAIN_WORD}|{LETTERS}(?:(?:{JOINER}){LETTERS})*|{CHARACTER})")
_IS_UNSPACED = regex.compile(f"[{UNSPACED}]")
_SPACE_BY_UNSPACED = regex.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")
_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")


def is_unspaced(word: str) -> bool:
    """Whether a word is a character of a script that is written without spaces."""
    return word >= "\u3005" and bool(_IS_UNSPACED.match(word))


def has_unspaced(text: str) -> bool:
    """Whether a text holds any such character."""
    return not text.isascii() and bool(_IS_UNSPACED.search(text))


def joined(words: Iterable[str]) -> str:
    """Words with a space between each two, but none beside a Chinese or Japanese character."""
    text = " ".join(words)
    return text if text.isascii() else _SPACE_BY_UNSPACED.sub("", text)


def words_and_gaps(text: str) -> tuple[list[str], list[str]]:
    """The words of a text, and the gaps around them: one before each word, and one at the end."""
    parts = WORD.split(text)
    return parts[1::2], parts[::2]


def split(text: str, plain: Callable[[str], str] | None = None) -> tuple[list[str], list[str]]:
    """Baldwin & Joseph's view: the lower-case words, and the name of each word's label.

    Quotation marks, brackets, dashes and anything before the first word are dropped. `plain` reads
    another script's marks. It is given only the gaps, since `1，2` is two words and `1,2` is one.
    """
    words, gaps = words_and_gaps(text)
    if plain:
        read = {gap: plain(gap) for gap in set(gaps)}  # A text has few distinct gaps.
        gaps = [read[gap] for gap in gaps]
    pairs = list(map(_word_and_label, words, gaps[1:]))
    return [word for word, _ in pairs], [label for _, label in pairs]


@lru_cache(maxsize=1 << 16)
def _word_and_label(word: str, gap: str) -> tuple[str, str]:
    marks = tuple(character for character in gap if character in MARK_NAMES)
    return lower(word), Label(case_of(word), marks).name


def render(words: Sequence[str], labels: Sequence[str]) -> str:
    """Apply each label to its word, and join the words with spaces."""
    pairs = zip(words, labels, strict=True)
    return " ".join(Label.parse(label).apply(word) for word, label in pairs)


def treebank_tokens(sentence: str) -> Iterator[str]:
    """Ballesteros & Wanner's view: words keep their case, and every mark is a token.

    As in a treebank, an abbreviation inside the sentence keeps its stop.
    """
    words, gaps = words_and_gaps(sentence.translate(_PLAIN_QUOTES))
    for at, gap in enumerate(gaps):
        if at:
            keeps_stop = at < len(words) and bool(regex.match(r"\.[,;:]?\s", gap))
            yield words[at - 1] + ("." if keeps_stop else "")
            gap = gap[keeps_stop:]
        if gap != " ":
            yield from regex.findall(r"\.{2,}|-{2,}|\S", gap)
