"""What words, marks, addresses and non-words look like in a user's text."""

import re
from functools import cache

import regex

from casepunct.text.tokens import CHARACTER, JOINER, LETTERS, UNSPACED

_WIDE_MARKS = "、。，．？！；：｡､⋯"
WIDE_PAIRS = dict(zip("）」』》〉｣", "（「『《〈｢", strict=True))  # Each closer, and its opener.
_WIDE_BRACKETS = "".join([*WIDE_PAIRS, *WIDE_PAIRS.values()])
WIDE_SIGNS = _WIDE_MARKS + _WIDE_BRACKETS
MARKS = f",.?!;:…{_WIDE_MARKS}؟،؛।۔։።\u037e"
# A run of ordinary words is taken at once, and with `re`, only because both are faster.
PLAIN_WORDS = re.compile(
    r"(?<=[a-zA-Z0-9])(?P<plain>(?: [a-zA-Z]{1,40}+(?:[-'’][a-zA-Z]{1,40}+)?+(?= )){1,500})"
)
# So is a whole utterance of such words. With no other character in it, no rule can apply to it.
PLAIN_TEXT = re.compile(r"(?:[a-zA-Z]{1,40}+(?:[-'’][a-zA-Z]{1,40}+)?+(?: (?!\Z)|\Z)){1,500}+")

_NEWLINE = r"(?>\r{0,3}\n|\r)"
_LINE_START = r"(?<![^\r\n\u2029\ufeff])"
_LINE_END = r"(?=[ \t]{0,40}+(?:[\r\n\u2029]|$))"
_TIME = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_TIMES = rf"{_TIME}(?:\ ?(?:-+>?|–|,)\ ?{_TIME})?"
_COLOUR = r"\x1b\[[\d;?]{0,40}[@-~]"
_TAG = r"<(?!v[ \t.])[^<>\r\n\u2029]{1,200}>|\{[^{}\r\n\u2029]{1,200}\}"
# This may stand between a line's start and a speaker's label or a dialogue dash.
_LEAD = rf"(?:[ \t]|{_TAG}|{_COLOUR}|[\[(]?{_TIMES}[\])]?(?=[ \t])){{0,40}}"
_NAME = r"\p{Lu}[\w.'’-]*+(?:\ (?!\d+:\d)[\p{Lu}\p{N}][\w.'’-]*+){0,3}"
_TOOLS_NAME = r"\[[^\]\r\n\u2029]{1,40}\]|\p{L}{1,20}_\d{1,3}|(?i:speaker|spk)\ ?\d{1,3}"
# A label ends with a colon, unlike that of `5:30`, or with a time in brackets, or with both.
_LABEL_END = rf"(?:(?:\ ?[\[(]{_TIMES}[\])])?:(?=[\s<]|$)|\ [\[(]{_TIMES}[\])]{_LINE_END})"

_SMALL_NAME = r"\p{Ll}[\w.'’-]{0,20}+(?:\ \w{1,20}+)?"
_ARROWS = r"(?:>>++|(?:&gt;){2,3}|[-*•](?=\ [*_]{2}))[ \t]{0,9}+"  # Or a Markdown list's bullet.
_BOLD = r"(?:\*{1,3}+|__)"
_RIGHT_TO_LEFT = r"[\p{Hebrew}\p{Arabic}]"
_DIRECTION = r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]"

_LETTER_ENTITY = r"""&(?: [a-zA-Z]{1,2}(?:acute|grave|circ|uml|tilde|ring|cedil|slash|caron|lig)
    | \#(?:19[2-9]|[2-9]\d\d|1\d{3}) | \#[xX]0*(?:[c-fC-F]|[1-7][\da-fA-F])[\da-fA-F] );"""
_LETTERS = rf"(?:{LETTERS}|{_LETTER_ENTITY})++"
# Beside the tokeniser's own joiners, these keep `and/or`, `AT&T` and `don&#39;t` whole.
_WIDER_JOINER = r"&(?:amp|apos|rsquo|\#39|\#x27|\#8217);|&(?!\#?\w+;)|[_/\u00ad]"
_WORD = rf"""(?P<word> (?:(?<!\S)\.(?!{_RIGHT_TO_LEFT}))?
    {_LETTERS} (?:(?:{JOINER}|{_WIDER_JOINER}){_LETTERS})*+ (?:(?<=\p{{L}})[+\#]++)? )"""
_ADDRESS = rf"""
    (?: [a-z][a-z+]*+:// | www\. | [a-z]:\\ | \\\\ | (?<!\S)(?:~|\.\.?)?/(?=\w) | @(?=\w)
      | localhost:(?=\d) | [a-z][\w-]*+:(?=\d{{2,5}}/) | mailto:
      | [\w.+-]++@(?=\w) | \w[\w.-]*+\\(?=\w)
      | [\w-]++(?:\.[\w-]++)++ (?: /(?=[\w?\#]) | \?(?=[\w-]+=) | \#(?=\w) | :(?=\d\d) )
    ) (?:[^\s<>()\[\]{{}}"“”\x1b]|\([^\s()]*\))+ (?<![{MARKS}'’])
"""
# Where no space ends an address, the script does, except in a part of its path.
_ADDRESS_AMONG_CHARACTERS = (
    _ADDRESS.replace(r"[\w", "[a-z0-9_")
    .replace(r"\w[", "[a-z0-9_][")
    .replace(
        r"(?:[^\s<>",
        rf"(?:(?<=[/=\\@])[{UNSPACED}]++|[^{UNSPACED}{_WIDE_MARKS}{_WIDE_BRACKETS}\s<>",
    )
)
_BARE_ADDRESS = (
    # Any country's domain has two letters, but so has the end of an abbreviation such as `Ph.D`.
    r"(?:[\w-]+\.)*[\w-]{3,}(?<!\d)\.(?:co\.)?[a-z]{2}"
    r"|\w+(?:[-.]\w+)*\.(?:com|org|net|edu|gov|io|info|dev|app|ai|fm|tv|uk|de|au|ca|eu"
    r"|biz|xyz|mil|int|online|shop|store|tech|cloud|blog|site|news|wiki|рф|xml|pptx?|css|cpp|ini"
    r"|txt|pdf|py|md|html?|json|csv|exe|docx?|xlsx?|png|jpe?g|mp[34]|wav|zip|sh|toml|ya?ml)"
    r"|.+/.+[./].+(?<!\d)|\..+/.+"
)
_SYMBOLS = r"""(?:(?<=\d)[ \u00a0\u202f](?=[\p{Sc}%‰°](?!\d)))?
    (?:(?![<>`♪♫♬\u200e\u200f\u202a-\u202e\u2066-\u2069]|──)[\p{S}\p{M}\p{Cf}%‰\#*_/\\@]|&(?!\#?\w+;)){0,200}+"""
# A song runs to a note on its line, or to one that ends a later line, or else to its line's end.
_SONG = r"""[^♪♫♬\r\n\u2029]{0,20}?\p{L}
    (?: [^♪♫♬\r\n\u2029]{0,300}+[♪♫♬]++ | [^♪♫♬\u2029]{1,300}+[♪♫♬]++(?![^\r\n<\u2029]{0,40}\p{L})
      | [^\r\n\u2029]{0,300} )"""


def _label(name: str) -> str:
    """A name and its colon. Markdown may set them in bold, with a time before or after the name."""
    time = rf"[\[(]{_TIMES}[\])]"
    in_bold = rf"""{_BOLD} (?:{time}\ )? (?P<speaker>{name})
        (?: (?:\ ?{time})? (?: :{_BOLD} | {_BOLD}(?:\ ?{time})?: ) | {_BOLD}\ {time} ) (?=\s|$)"""
    return rf"(?: (?P<speaker>{name}) {_LABEL_END} | {in_bold} )"


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    """Compiling only the patterns that a text needs shortens start-up."""
    return regex.compile(pattern, regex.VERBOSE)


@cache
def scanner(lines: bool, has_colon: bool, has_unspaced: bool = False) -> regex.Pattern[str]:
    """A pattern whose outermost group names what it has found. With `lines`, each line is apart.

    Labels and times all have a colon, so a text with none gets a pattern that compiles faster.
    So does a text without Chinese or Japanese.
    """
    unspaced = UNSPACED if has_unspaced else ""
    address = _ADDRESS_AMONG_CHARACTERS if has_unspaced else _ADDRESS
    blank = "" if lines else rf"[^\S\r\n]{{0,200}}+ {_NEWLINE}"
    turn = r"(?P<hard> >>+ | &gt;&gt; | [-–—](?![-\d])(?=[ \t]{0,40}+\S) )"
    at_a_lines_start = [
        rf"{_LEAD}+ (?P<arrows>{_ARROWS})? (?P<label> {_label(_TOOLS_NAME + '|' + _NAME)} )",
        rf"{_LEAD}+ (?: {turn} | (?P<label> (?P<small>) {_label(_SMALL_NAME)} ) )",
        rf"(?P<label> (?P<speaker>\S[^\r\n\t\u2029]{{0,40}}?) (?:\ \ |\t) {_TIME} {_LINE_END} )",
        rf"[ \t]{{0,40}}+ (?P<time> {_TIMES} ) (?=:?\s|:?$)",
    ]
    if not has_colon:
        at_a_lines_start = [rf"(?:[ \t]|{_TAG}|{_COLOUR}){{0,40}}+ {turn}"]
    kinds = [
        rf"(?P<hard> \u2029 | {_NEWLINE} {blank} )",
        rf"{_LINE_START} (?: {'|'.join(at_a_lines_start)} )",
        r"(?P<label> <v(?:\.[^\s<>]{1,200})?[ \t](?P<speaker>[^<>\r\n\u2029]{1,200})> )",
        *([rf"(?P<characters> (?:(?P<character>{CHARACTER})){{1,200}}+ )"] if has_unspaced else []),
        rf"(?P<word> [^\P{{L}}{unspaced}]{{1,40}}+(?=\s|$) )",
        rf"(?P<other> (?<!\S)(?=(?:[{MARKS}]*+[^\s{unspaced}]){{201}})\S++ )",
        rf"(?P<other> (?<!\S)%[A-Z]{{3,40}} | {_COLOUR} )",
        r"""(?P<other> \[[^\]\u2029]{0,200}\] | <rt\b[^<>]{0,200}>[^<\u2029]{0,200}
            | <[^<>\u2029]{0,200}> | \{[^}\u2029]{0,200}\} | \(\d{1,2}:\d\d[\d:.,]{0,8}\)
            | 【[^】\r\n\u2029]{0,40}】 | &lt;/?\w{1,20}&gt; )""",
        r"""(?P<aside> \([^()\r\n\u2029]{1,200}\) | （[^（）\r\n\u2029]{1,200}）
            | (?<![^\s>])\*[^*\s][^*\r\n\u2029]{0,60}\*(?!\w) )""",
        rf"(?P<address> (?i:{address}) )",
        _WORD,
        r"(?P<operator> (?<=\S\ ) (?:&amp;|[&+×÷=±/]) (?=\ \S) )",
        r"(?P<other> &\#?\w{1,30}; )",
        rf"(?P<marks> [\u00a0\u202f]?[{MARKS}]++ ) | (?P<opening> [¿¡] ) | (?P<note> [♪♫♬]++ )",
        rf"""(?P<bracket> ["“”„«»‹›‘’'(){_WIDE_BRACKETS}] )""",
        r"(?P<other> (?<=\s)[-‐‑–—―]++(?=\d) )",  # A minus is no dash.
        r"(?P<dash> [-‐‑–—―]++ | ──++ )",
    ]
    return _compiled("|".join(kinds))


def word_at(text: str, start: int) -> regex.Match[str]:
    """The word that is known to begin at `start`."""
    return _compiled(_WORD).match(text, start)  # type: ignore[return-value]


def is_bare_address(word: str) -> bool:
    """Whether a word such as `nasa.gov` is an address, although nothing before it says so."""
    return ("." in word or "/" in word) and bool(_compiled(_BARE_ADDRESS).fullmatch(word.lower()))


def symbols_after(text: str, end: int) -> int:
    """How many characters after a word's end belong to it, as the signs of `20%` and `5 €` do."""
    if text[end : end + 1] in " ,.\n" and not text[end - 1].isdigit():
        return 0
    return _compiled(_SYMBOLS).match(text, end).end() - end  # type: ignore[union-attr]


def opens_line(text: str, start: int) -> bool:
    """Whether nothing but spaces, tags and times stands before `start` on its line."""
    return bool(_compiled(f"(?r){_LINE_START}{_LEAD}").match(text, 0, start))


def closes_line(text: str, end: int) -> bool:
    """Whether nothing but spaces and tags follows `end` on its line."""
    return bool(_compiled(rf"(?:{_TAG}|{_COLOUR}){{0,9}}{_LINE_END}").match(text, end))


def is_label_like(text: str, start: int) -> bool:
    """Whether the word at `start` opens a line with a few words and a colon, as a label does."""
    name = _compiled(_NAME.replace(r"\p{Lu}", r"\p{L}") + _LABEL_END)
    return bool(name.match(text, start)) and opens_line(text, start)


def labels_ahead(text: str, name: str, end: int) -> bool:
    """Whether a name labels another line soon after `end`, or any name labels the next line."""
    later = _compiled(rf"{_LINE_START}{_LEAD}+{_label(f'{_NAME}|{_SMALL_NAME}')}")
    return any(
        label["speaker"] == name or len(text[end : label.start()].strip().splitlines()) <= 1
        for label in later.finditer(text, end, end + 900)
    )


def follows_label(text: str, start: int) -> bool:
    """Whether the line before that of `start` opens with a label."""
    lines = text[max(0, start - 900) : start + 1].split("\n")[:-1]
    before = next((line for line in reversed(lines) if line.strip()), "")
    return bool(_compiled(rf"{_LEAD}+{_label(f'{_NAME}|{_SMALL_NAME}')}").match(before))


def reversed_line_end(text: str, start: int, end: int) -> int:
    """If some marks stand first on a right-to-left line, where that line ends. Otherwise 0."""
    if text[end : end + 2].isascii():
        return 0
    line = _compiled(rf"[\ \"]?{_DIRECTION}*{_RIGHT_TO_LEFT}[^\r\n\u2029]{{0,300}}+").match(
        text, end
    )
    lead = _compiled(rf"(?r){_LINE_START}(?:{_TAG}|{_DIRECTION}|[\ \"]){{0,9}}")
    return line.end() if line and lead.match(text, 0, start) else 0


def is_time_stamp(text: str, start: int, end: int) -> bool:
    """Whether a time at a line's start is plainly a stamp, and not one that somebody said."""
    time, is_alone = text[start:end], closes_line(text, end)
    if time.startswith(("0:", "00:")) or time.count(":") > 1 or (is_alone and not start):
        return True
    return bool(_compiled(rf"(?:[^\r\n]{{0,400}}+[\r\n]++){{1,2}}{_TIME}\s").match(text, end))


def song_end(text: str, start: int) -> int:
    """Where the lyrics that a note at `start` has opened come to an end, or 0 if there are none."""
    song = _compiled(_SONG).match(text, start)
    return song.end() if song else 0


def is_dash_before_small_word(text: str, at: int) -> bool:
    """Whether a dash ends at a place, and the next word on its line starts in lower case."""
    return bool(_compiled(rf"(?<=[-–—])(?:[ \t]|{_TAG}){{0,40}}+\p{{Ll}}").match(text, at))
