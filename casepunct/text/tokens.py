"""Finds the words of a user's text and what follows each, and passes over the rest."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import regex

from casepunct.text.case import lower
from casepunct.text.clitics import straighten

HARD_END = "\u2029"  # Unicode's paragraph separator; formats put it between independent texts
MARKS = ",.?!;:…、。，．？！；：؟،؛।۔։።"
ENDING_MARKS = frozenset(".?!。．？！؟।۔։።")

_NEWLINE = r"(?>\r\n|\r|\n)"
_LINE_START = r"(?<![^\r\n\u2029\ufeff])"
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
_JOINER = r"""
    &(?:amp|apos|rsquo|\#39|\#x27|\#8217); | &(?!\#?\w+;) | (?<=\d)[,:](?=\d)
  | [-‐‑'’._/\u00ad\u200c\u200d]
"""
_INSIDE = r"""(?:[^\s<>()\[\]{}"“”]|\([^\s()]*\))"""
_ADDRESS = rf"""
    (?: [a-z][a-z+]*+:// | www\. | [a-z]:\\ | \\\\ | (?<!\S)(?:~|\.\.?)?/(?=\w) | @(?=\w)
      | [\w.+-]++@(?=\w) | \w[\w.-]*+\\(?=\w) | [\w-]++(?:\.[\w-]++)+/(?=\w)
    ) {_INSIDE}+ (?<![{MARKS}'’])
"""
_BARE_ADDRESS = regex.compile(
    r"\w+(?:[-.]\w+)*\.(?:com|org|net|edu|gov|io|info|dev|app|ai|fm|tv|uk|de|au|ca|eu"
    r"|txt|pdf|py|md|html?|json|csv|exe|docx?|xlsx?|png|jpe?g|mp[34]|wav|zip|sh|toml|ya?ml)"
    r"|.+/.+[./].+(?<!\d)|\..+/.+"
)
_NAME = r"(?:\p{Lu}[\w.'’-]*+(?:\ [\p{Lu}\p{N}][\w.'’-]*+){0,3}|\[[^\]\r\n\u2029]{1,40}\])"
# `plain` takes a run of ordinary words at once, only because that is faster.
_SCANNER = r"""
    (?<=[a-zA-Z0-9]) (?P<plain> (?:\ [a-zA-Z]{1,40}+(?:['’][a-z]{1,2})?+(?=\ )){1,500}+ )
  | (?P<hard> \u2029 | NEWLINE BLANK )
  | LINE_START [ \t]*+ (?: (?: <(?!v[ .])[^<>BREAKS]{1,200}> | \{[^{}BREAKS]{1,200}\} ) [ \t]*+ )*+
    (?: (?P<turn> >>+ | &gt;&gt; | [-–—](?![-\d])(?=[ \t]*+\S) ) | (?P<speaker> NAME )COLON )
  | <v(?:\.[^\s<>]+)?\ (?P<speaker>[^<>BREAKS]{1,200})>
  | (?P<word> \p{L}{1,40}+(?=\s|$) )
  | (?<!\S)(?=(?:[MARKS]*+[^\s]){201})\S++
  | \[[^\]\u2029]{0,200}\] | <[^<>\u2029]{0,200}> | \{[^}\u2029]{0,200}\} | &\#?\w{1,30};
  | (?P<address> (?i:ADDRESS) )
  | (?P<word> (?:(?<!\S)\.)? RUN (?:(?:JOINER)RUN)*+ (?:(?<=\p{L})[+\#]++)? )
  | (?P<marks> [MARKS]++ )
  | (?P<dash> [-‐‑–—―]++ )
"""
# What follows a word and comes before its mark, as in `20%`.
_SYMBOLS = regex.compile(r"(?:(?![<>`])[\p{S}\p{M}\p{Cf}%‰#*_/\\@]|&(?!#?\w+;))*+")
_LABELS_COLON = r":(?=[\s<]|$)"  # unlike that of `5:30`
_LABEL_LIKE = rf"(?i){_NAME}{_LABELS_COLON}".replace(r"\p{Lu}", r"\p{L}")
_LEAD = _LINE_START + r"(?:[ \t]|<[^<>\u2029]{1,200}>|\{[^{}\u2029]{1,200}\})*"
_BEFORE_LINES_FIRST_WORD = rf"(?r){_LEAD}"
_ANY_LABEL = rf"(?r){_LEAD}\p{{L}}[\w.'’-]*(?: [\w.'’-]+){{0,3}}{_LABELS_COLON}"
_QUOTE_CLOSERS = tuple("\"'”’»)")
_SPACE = regex.compile(r"\s")
_compiled = cache(regex.compile)  # on first use: only text with a colon needs some patterns


@dataclass(slots=True)
class Token:
    """A word. The rules fill in `form`, and the fields from `opening` on."""

    start: int
    text: str
    form: str
    mark_at: int
    marks: str = ""
    mark_spans: tuple[tuple[int, int], ...] = ()
    hard_end: bool = False
    dashed: bool = False  # a dash follows, which stands in for a mark
    joined: bool = False  # no space parts it from the next word
    quoted: bool = False  # its mark lies inside a closing quote or bracket
    fixed: bool = False  # its case must not change
    in_phrase: bool = False  # a vocabulary entry goes on past it
    label_like: bool = False  # with a capital, it would read as a speaker's name
    pause: float = 0.0  # the seconds of silence after it
    opening: str = ""
    added: str = ""
    ends: bool = False  # the sentence
    case_confidence: float | None = None
    mark_confidence: float | None = None

    @property
    def confidences(self) -> tuple[float | None, float | None]:
        return self.case_confidence, self.mark_confidence

    @property
    def end(self) -> int:
        """Where the word stops, with the writer's marks."""
        return self.mark_spans[-1][1] if self.mark_spans else self.mark_at

    @property
    def takes_mark(self) -> bool:
        return not (self.marks or self.dashed or self.joined)


@lru_cache(maxsize=1 << 16)
def bare(word: str) -> str:
    """A word as models see it."""
    return straighten(lower(html.unescape(word) if ";" in word else word))


def bare_all(words: list[str]) -> list[str]:
    """`bare` for each word. In a transcript they mostly all are already."""
    text = " ".join(words)
    return words if ";" not in text and straighten(text.lower()) == text else list(map(bare, words))


def scan(text: str, lines: bool = False) -> Iterator[Token]:
    """The last word has a hard end. With `lines`, so has the last word of each line."""
    last: Token | None = None
    speaker, in_quote, colons = None, False, _has_labels_colon(text)
    for match in _scanner(lines).finditer(text):
        kind = match.lastgroup
        if kind == "plain":
            for token in _plain_tokens(match[0], match.start()):
                if last:
                    yield last
                last = token
        elif kind == "word" or kind == "address":
            start, end = match.span()
            word = match[0]
            token = Token(start, word, word, end)
            if kind == "address" or (not word.isalpha() and _BARE_ADDRESS.fullmatch(word.lower())):
                token.fixed = True
            before = text[start - 1] if start else " "
            if before != " ":
                in_quote |= before in "'‘"
                if last and not last.hard_end and not _SPACE.search(text, last.mark_at, start):
                    last.joined = True
                    token.fixed |= not (last.marks or last.dashed)
            if text[end : end + 1] != " ":
                token.mark_at = _SYMBOLS.match(text, end).end()  # type: ignore[union-attr]
                if text.startswith(("'", "’"), end):  # `dogs'`, unless it closes a quotation
                    token.mark_at += not in_quote
                    in_quote = False
            if colons and _compiled(_LABEL_LIKE).match(text, start):
                token.label_like = bool(_compiled(_BEFORE_LINES_FIRST_WORD).match(text, 0, start))
            if last:
                yield last
            last = token
        elif kind == "speaker" and match["speaker"] == speaker:
            continue
        elif kind == "hard" or kind == "turn" or kind == "speaker":
            speaker, in_quote = match["speaker"], False
            if last:
                last.hard_end = True
        elif last and not last.hard_end and kind == "marks":
            last.marks += match[0]
            last.mark_spans += (match.span(),)
            last.quoted = text.startswith(_QUOTE_CLOSERS, match.end())
            in_quote &= not text.startswith(("'", "’"), match.end())
        elif last and not last.hard_end and kind == "dash":
            is_minus = (
                text[match.start() - 1].isspace() and text[match.end() : match.end() + 1].isdigit()
            )
            last.dashed |= not is_minus
    if last:
        last.hard_end = True
        yield last


def may_become_label(text: str) -> bool:
    """Whether some line starts with a few words and a colon, as a speaker's name does."""
    return _has_labels_colon(text) and bool(_compiled(_ANY_LABEL).search(text))


def _has_labels_colon(text: str) -> bool:
    return ":" in text and bool(_compiled(_LABELS_COLON).search(text))


def _plain_tokens(run: str, start: int) -> Iterator[Token]:
    """Of words that each follow one space."""
    words = run.split()
    bounds = list(accumulate([len(word) + 1 for word in words], initial=start))
    return map(Token, [end + 1 for end in bounds], words, words, bounds[1:])


@lru_cache(maxsize=2)
def _scanner(lines: bool) -> regex.Pattern[str]:
    parts = {
        "BLANK": "" if lines else r"[^\S\r\n]*+ NEWLINE",
        "NEWLINE": _NEWLINE,
        "LINE_START": _LINE_START,
        "BREAKS": r"\r\n\u2029",
        "NAME": _NAME,
        "COLON": _LABELS_COLON,
        "ADDRESS": _ADDRESS,
        "MARKS": MARKS,
        "JOINER": _JOINER,
        "RUN": _RUN,
    }
    pattern = _SCANNER
    for name, part in parts.items():
        pattern = pattern.replace(name, part)
    return regex.compile(pattern, regex.VERBOSE)
