"""How well each place between two words suits the end of a subtitle's line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import accumulate, pairwise

import regex

from casepunct.formats.writers.words import Row
from casepunct.text.tokens import has_unspaced

# No line begins with a dash that stands alone, or with a small kana or the like.
_NEVER_FIRST = regex.compile(r"\p{Pd}+$|[\p{Line_Break=CJ}\p{Line_Break=NS}]")
_OPENS = regex.compile(r"[\p{Ps}\p{Pi}¿¡]+")
_DASH = regex.compile(r"\p{Pd}$")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_THAI = regex.compile(r"\p{Thai}{2}")


class Break(Enum):
    """What a break would come after or divide, from the best to the worst."""

    SENTENCE = auto()
    CLAUSE = auto()
    PHRASE = auto()
    WORD = auto()
    LEANING = auto()  # One of the two words leans on the other, as an article does on its noun.
    INSIDE = auto()  # It would divide a word, or part a word from its sign.


def breaks_after(rows: Sequence[Row]) -> list[Break]:
    """The kind of break after each word of one turn."""
    inside, kinds, last_word = list(_inside_words(rows)), [], rows[0]
    words = list(_whole_words(rows, inside))
    for at, (row, following) in enumerate(pairwise(rows)):
        last_word = row if row.word else last_word
        closes = following.is_closing_sign or _NEVER_FIRST.match(following.text)
        if inside[at] or closes or _opens(row, at):
            kinds.append(Break.INSIDE)
        elif last_word.ends_sentence:
            kinds.append(Break.SENTENCE)
        else:
            kinds.append(_between(row, following, *words[at : at + 2]))
    return [*kinds, Break.SENTENCE]


def with_thai_divided(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, with a run of Thai, which has spaces only between sentences, as its phrases."""
    for row in rows:
        if row.text.isascii() or not _THAI.search(row.text):
            yield row
            continue
        phrases = _phraser("thai")(row.text)
        for at, phrase in enumerate(phrases, 1):
            is_last = at == len(phrases)
            yield row._replace(
                text=phrase,
                word=row.word and phrase.rstrip(row.marks),
                form=phrase.rstrip(row.marks) if is_last else "",
                joined=row.joined or not is_last,
                opens_turn=row.opens_turn and at == 1,
                ends_sentence=row.ends_sentence and is_last,
            )


def _opens(row: Row, at: int) -> bool:
    """Whether a row is an opening sign, as a dash or a note is at the start of a turn."""
    return not row.word and bool(_OPENS.fullmatch(row.text) or (not at and len(row.text) <= 2))


def _whole_words(rows: Sequence[Row], inside: Sequence[bool]) -> Iterator[str]:
    """For each row, the bare word of which it is a part. In Chinese that may be several rows."""
    parts = []
    for row, runs_on in zip(rows, [*inside[:-1], False], strict=True):
        parts.append(row.word)
        if not runs_on:
            yield from [row.language.bare("".join(parts))] * len(parts)
            parts = []


def _between(row: Row, following: Row, word: str, next_word: str) -> Break:
    language, next_subtitles = row.language, following.language.subtitles
    leans = word in language.subtitles.lean_on_next
    if row.marks in ("", ".") and word in language.titles:
        return Break.LEANING
    if row.marks == "." and (word.isdigit() or len(word) == 1):  # It is an ordinal or an initial.
        return Break.LEANING
    if row.marks not in ("", ".") or not row.word or _DASH.search(row.text):
        return Break.WORD if leans else Break.CLAUSE  # The comma of `and,` marks a hesitation.
    if leans or next_word in next_subtitles.lean_on_previous:
        return Break.LEANING
    if row.joined and row.cue is not following.cue:  # Chinese subtitles omit a cue's last mark.
        return Break.CLAUSE
    if next_word in next_subtitles.lean_on_next:
        return Break.PHRASE
    is_name = row.form[:1].isupper() and following.form[:1].isupper()
    is_number = word[-1:].isdigit() or word in language.numbers.words
    return Break.LEANING if is_name or is_number else Break.WORD


def _inside_words(rows: Sequence[Row]) -> Iterator[bool]:
    """Whether each row runs on into the next, as a character of a Chinese word does."""
    texts = [row.text + (" " if not row.joined else "") for row in rows]
    text, ends = "".join(texts), set[int]()
    if has_unspaced(text):
        ends = set(accumulate(map(len, _phraser(_script(text))(text))))
    for row, end in zip(rows, accumulate(map(len, texts)), strict=True):
        is_parted = row.marks or _DASH.search(row.text) or _THAI.search(row.text)
        yield row.joined and not is_parted and end not in ends


def _script(text: str) -> str:
    if _KANA.search(text):
        return "japanese"
    simplified, traditional = (len(text.encode(name, "ignore")) for name in ("gb2312", "big5"))
    return "simplified_chinese" if simplified >= traditional else "traditional_chinese"


@cache
def _phraser(script: str) -> Callable[[str], list[str]]:
    """A function that divides a text without spaces into its words or phrases."""
    import budoux

    return getattr(budoux, f"load_default_{script}_parser")().parse
