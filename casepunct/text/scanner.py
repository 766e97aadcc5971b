"""Finds the words of a user's text by position, and passes over markup and other non-words."""

from collections.abc import Collection, Generator, Iterable, Iterator
from itertools import accumulate, chain, takewhile
from typing import Any

from regex import Match

from casepunct.text import patterns
from casepunct.text.labels import CLOSING_MARKS
from casepunct.text.positions import Closer, Gap, SpeakerLabel, Token
from casepunct.text.tokens import WORD, has_unspaced, is_unspaced

HARD_END = "\u2029"  # Formats put Unicode's paragraph separator where a sentence has to end.
_BLOCK = 30_000  # Text is scanned about this many characters at a time.
_REACH = 1000  # No pattern looks further ahead or behind than this many characters.
_LONGEST_SENTENCE = 100  # A sentence's first word is looked for among so many.
_SINGLE_QUOTES = "'‘’"
_OPENERS = {")": "(（", "»": "«", "›": "‹", **patterns.WIDE_PAIRS, "）": "(（"}
_ALWAYS_OPEN = "(„" + "".join(patterns.WIDE_PAIRS.values())
# Between two characters, these make one name or term of them.
_BINDING = "・･·‧•-‐‑－/／&＆+＋×÷=＝_"


def scan(text: str, lines: bool = False, sounds: Collection[str] = ()) -> list[Token]:
    """The words of a text. The last has a hard end, and with `lines` so has each line's last."""
    return list(chain.from_iterable(Scanner(lines, sounds).scan([text])))


def _plain_tokens(text: str, first: int) -> list[Token]:
    """Words that single spaces part. The first begins at `first`."""
    words = text.split()
    return list(map(Token, accumulate([len(word) + 1 for word in words], initial=first), words))


class Scanner:
    """Scans one text, which may come in pieces and need not fit in memory.

    `sounds` are the words, such as `laughs`, that make an aside in brackets a sound tag. Each
    kind of match has a method of its name, which may give another place to go on from.
    """

    def __init__(self, lines: bool = False, sounds: Collection[str] = ()) -> None:
        self._lines, self._sounds = lines, sounds
        self._text, self._offset = "", 0  # The stretch in hand, and where it starts in the whole.
        self._tokens: list[Token] = []
        self._before: dict[str, Any] = {}  # What has been found of the coming word's fields.
        self._openers: list[tuple[str, int]] = []
        self._speaker: str | None = None
        self._has_colon = self._has_stamps = self._has_unspaced = False
        self._song_end = 0
        self._is_reversed = False
        # The marks that stood first on a right-to-left line, their span, and that line's end.
        self._waiting: tuple[str, tuple[int, int], int] | None = None
        self._small_names: set[str] = set()  # The speakers whose labels are in lower case.

    def scan(self, pieces: Iterable[str], at_a_time: int = 3000) -> Iterator[list[Token]]:
        """The words, about `at_a_time` in each list. A hard end is always the last of its list."""
        at, size, waiting = 0, 0, list[str]()
        for piece in pieces:
            waiting.append(piece)
            size += len(piece)
            # Waiting for as much again keeps the time linear on an endless non-word.
            if size > _BLOCK and size > len(self._text) - at:
                at = yield from self._scan_more(waiting, at, _REACH, at_a_time)
                size, waiting = 0, []
        if not self._text and patterns.PLAIN_TEXT.fullmatch(text := "".join(waiting)):
            self._tokens = _plain_tokens(text, 0)
            self._tokens[0].opens_line = True
        else:
            yield from self._scan_more(waiting, at, 0, at_a_time)
            self._end_reversed_line()
        if self._tokens:
            self._gap().hard_end = True
            yield self._tokens

    def _scan_more(
        self, pieces: list[str], at: int, margin: int, at_a_time: int
    ) -> Generator[list[Token], None, int]:
        """Go on from `at`, until `margin` characters are left. Gives the place to go on from."""
        dropped = max(0, at - _REACH)
        text = self._text = "".join(filter(None, [self._text[dropped:], *pieces]))
        self._offset += dropped
        self._has_colon, self._has_unspaced = ":" in text, has_unspaced(text)
        at, limit = at - dropped, len(text) - margin
        search = patterns.scanner(self._lines, self._has_colon, self._has_unspaced).search
        plain = patterns.PLAIN_WORDS.match
        while (match := plain(text, at) or search(text, at)) and match.end() <= limit:
            count = len(self._tokens)
            if self._waiting and self._offset + match.start() >= self._waiting[2]:
                self._end_reversed_line()
            if self._song_end and self._offset + match.start() >= self._song_end:
                self._song_end, self._gap().hard_end = 0, True
            else:
                at = getattr(self, f"_{match.lastgroup}")(match) or match.end()
            for token in self._tokens[count:] if self._song_end else ():
                token.own_gap().sung = True
            if self._tokens and self._tokens[-1].gap.hard_end:
                yield self._tokens
                self._tokens = []
            elif len(self._tokens) > at_a_time:
                yield self._tokens[:-1]  # The last word's gap is not yet whole.
                self._tokens = self._tokens[-1:]
        return max(at, min(limit, match.start() if match else limit))

    def _gap(self) -> Gap:
        """The gap that is being read. Before a first word, or after a hard end, it is nobody's."""
        return self._tokens[-1].own_gap() if self._tokens else Gap()

    def _plain(self, match: Match[str]) -> None:
        tokens = _plain_tokens(match[0], self._offset + match.start() + 1)
        if self._before:
            tokens[0], self._before = Token(tokens[0].start, tokens[0].text, **self._before), {}
        self._tokens += tokens

    def _word(self, match: Match[str]) -> None:
        text, word, (start, end) = self._text, match[0], match.span()
        token, self._before = Token(self._offset + start, word, **self._before), {}
        token.fixed = match.lastgroup == "address" or patterns.is_bare_address(word)
        if self._tokens and text[start - 1] != " " and self._touches(start):
            if is_unspaced(self._tokens[-1].text):
                self._bind(start)
            else:
                gap = self._gap()
                token.fixed |= not (gap.marks or gap.dashed)
                gap.joined = True
        symbols = patterns.symbols_after(text, end)
        if text.startswith(("'", "’"), end) and not self._opened_by(_SINGLE_QUOTES):
            symbols += 1  # The apostrophe of `dogs'` belongs to the word.
        if symbols:
            token.own_gap().symbols = symbols
        token.opens_line = self._opens_line(start)
        token.after_apostrophe = text.endswith(("'", "’", "‘"), 0, start)
        may_open = token.opens_line or not self._tokens[-1].text.isalpha()
        token.label_like = self._has_colon and may_open and patterns.is_label_like(text, start)
        self._tokens.append(token)

    _address = _word

    def _characters(self, match: Match[str]) -> None:
        """Each character of Chinese or Japanese is a word, which can take a mark with no space."""
        start, end = match.span()
        if self._tokens and self._touches(start):
            self._bind(start)
        starts = [self._offset + at for at in match.starts("character")]
        tokens = list(map(Token, starts, match.captures("character")))
        if self._before:
            tokens[0], self._before = Token(starts[0], tokens[0].text, **self._before), {}
        tokens[0].opens_line = self._opens_line(start)
        if symbols := patterns.symbols_after(self._text, end):
            tokens[-1].own_gap().symbols = symbols
        self._tokens += tokens

    def _bind(self, start: int) -> None:
        if self._text[start - 1] in _BINDING:
            self._gap().joined = True

    def _opens_line(self, start: int) -> bool:
        if not self._tokens:
            return True
        between = self._text[max(0, self._tokens[-1].start - self._offset) : start]
        return "\n" in between or "\r" in between

    def _touches(self, start: int) -> bool:
        end = self._tokens[-1].end - self._offset
        return start - end < _REACH // 2 and not any(map(str.isspace, self._text[end:start]))

    def _label(self, match: Match[str]) -> int | None:
        found = match.groupdict()
        if found.get("small") is not None and not self._is_small_label(match):
            self._word(word := patterns.word_at(self._text, match.start("speaker")))
            return word.end()
        if match["speaker"] != self._speaker or found.get("arrows"):
            self._end_turn(match)
        start, end = (self._offset + at for at in match.span("label"))
        self._before["label"] = SpeakerLabel(match["speaker"].strip("[] "), start, end)
        return None

    def _hard(self, match: Match[str]) -> None:
        if patterns.is_dash_before_small_word(self._text, match.end()) and self._is_in_sentence():
            self._gap().dash_span = self._offset + match.end() - 1, self._offset + match.end()
        else:
            self._end_turn(match)

    def _is_in_sentence(self) -> bool:
        """Whether the writer opened a sentence with a capital, and has not yet closed it.

        A line that opens with a dash may then go on with it. Subtitles write so when the next
        speaker shares the cue, and Russian does wherever a dash falls at a line's start.
        """
        latest = reversed(self._tokens[-_LONGEST_SENTENCE:])
        words = takewhile(lambda one: CLOSING_MARKS.isdisjoint(one.gap.marks), latest)
        first = [word.text for word in words][-1:]
        return any(text[0].isupper() and text[:2] not in ("I", "I'", "I’") for text in first)

    def _end_turn(self, match: Match[str]) -> None:
        self._speaker, self._openers, self._gap().hard_end = match["speaker"], [], True
        self._before.pop("resumes", None)

    def _is_small_label(self, match: Match[str]) -> bool:
        """`ann:` is a label if it comes again, or if the line beside it has one too."""
        name, (start, end) = match["speaker"], match.span("speaker")
        follows = bool(self._speaker) and patterns.follows_label(self._text, start)
        if follows or name in self._small_names or patterns.labels_ahead(self._text, name, end):
            self._small_names.add(name)
        return name in self._small_names

    def _time(self, match: Match[str]) -> int:
        start, end = match.span("time")
        if self._has_stamps or patterns.is_time_stamp(self._text, start, end):
            self._has_stamps = True
            return end + self._text.startswith(":", end)
        self._word(word := patterns.word_at(self._text, start))
        return word.end()

    def _aside(self, match: Match[str]) -> int:
        """A sound or a label in round brackets or asterisks is passed over. Any other is speech."""
        text, (start, end), words = self._text, match.span(), WORD.findall(match[0].lower())
        if self._has_unspaced and has_unspaced(match[0]):
            words = match[0][1:-1].split() if len(words) <= 8 else words
        if len(words) <= 3 and any(word in self._sounds for word in words):
            return end
        if patterns.opens_line(text, start) and (
            len(words) <= 2 or patterns.closes_line(text, end)
        ):
            return end + text.startswith(":", end)
        if text[start] in "(（":
            self._open(text[start], start)
        return start + 1

    def _bracket(self, match: Match[str]) -> None:
        text, sign, (start, end) = self._text, match[0], match.span()
        if self._tokens and self._offset + start < self._tokens[-1].end:
            return
        is_attached = start > 0 and not text[start - 1].isspace() and text[start - 1] != "("
        kinds = _OPENERS.get(sign)
        if self._has_unspaced and has_unspaced(text[max(0, start - 2) : end + 2]):
            # No space shows which way a quote faces, so its shape or its turn has to.
            if sign in "“‘":
                return self._open(sign, start)
            kinds = kinds or {"”": "“", "’": "‘", '"': '"', "'": "'"}.get(sign)
        if not (sign in (")", *patterns.WIDE_PAIRS) or (kinds and self._opened_by(kinds))):
            if sign in _ALWAYS_OPEN or not is_attached or text[end : end + 1].isalnum():
                return self._open(sign, start)
            kinds = _SINGLE_QUOTES if sign in _SINGLE_QUOTES else '"“”„«»‹›'
        opener = self._opened_by(kinds or "")
        if opener:
            self._openers.remove(opener)
        if opener or is_attached:
            closer = Closer(sign, opener[1] if opener else -1, self._offset + end)
            self._gap().closers.append(closer)

    def _open(self, sign: str, start: int) -> None:
        self._openers = [*self._openers[-7:], (sign, self._offset + start)]
        self._gap().before_quote |= sign not in "(（"
        self._gap().before_bracket |= sign in "(（"

    def _opened_by(self, signs: str) -> tuple[str, int] | None:
        return next((opener for opener in reversed(self._openers) if opener[0] in signs), None)

    def _operator(self, match: Match[str]) -> None:
        self._gap().before_operator = True

    def _opening(self, match: Match[str]) -> None:
        self._before.update(opening_at=self._offset + match.start(), exclaims=match[0] == "¡")

    def _note(self, match: Match[str]) -> None:
        if not self._song_end and (end := patterns.song_end(self._text, match.end())):
            self._song_end, self._gap().hard_end = self._offset + end, True

    def _marks(self, match: Match[str]) -> None:
        marks, (start, end) = match[0].lstrip(), match.span()
        is_ellipsis = marks.endswith(("..", "…"))
        line_end = patterns.reversed_line_end(self._text, start, end)
        if line_end and (self._is_reversed or not is_ellipsis):
            self._is_reversed = True
            self._waiting = (
                marks,
                (self._offset + start, self._offset + end),
                self._offset + line_end,
            )
            return
        if is_ellipsis and not self._tokens:
            self._before["resumes"] = True
        gap = self._gap()
        gap.marks += marks
        gap.mark_spans.append((self._offset + start, self._offset + end))

    def _end_reversed_line(self) -> None:
        """Old players show a right-to-left line's marks at its end if they are stored first."""
        if self._waiting and self._tokens and self._tokens[-1].start > self._waiting[1][0]:
            self._gap().marks += self._waiting[0]
            self._gap().mark_spans.insert(0, self._waiting[1])
        self._waiting = None

    def _dash(self, match: Match[str]) -> None:
        start, end = match.span()
        if not self._tokens:
            self._before["resumes"] = True
        start -= self._text.endswith("\u00a0", 0, start)
        self._gap().dash_span = self._offset + start, self._offset + end

    def _other(self, match: Match[str]) -> None:
        """A non-word changes nothing."""
