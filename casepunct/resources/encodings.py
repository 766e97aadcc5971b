"""Text as people save it: UTF-8, -16 or -32 with or without a BOM, or Windows-1252."""

import codecs
import re
from typing import NamedTuple

from casepunct.errors import CasepunctError

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# Western European text seldom has three such bytes in a row; Cyrillic, Greek and CJK always do.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3,}")
_UTF_8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")


class Encoding(NamedTuple):
    name: str
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.bom + text.encode(self.name)
        except UnicodeEncodeError as error:
            letter = ascii(error.object[error.start])
            raise CasepunctError(f"{self.name} cannot hold {letter}; save it as UTF-8") from None


def guess(raw: bytes) -> Encoding:
    """From a text's first bytes: any but Windows-1252, which only a failure of UTF-8 reveals."""
    for name in _MARKED:
        if raw.startswith(bom := codecs.encode("\ufeff", name)):
            return Encoding(name, bom)
    even, odd = raw[:400:2].count(0), raw[1:400:2].count(0)
    if min(even, odd) == 0 and 4 * max(even, odd) > len(raw[:400]):
        return Encoding("utf-16-le" if odd else "utf-16-be")
    return Encoding("utf-8")


def decode(raw: bytes) -> tuple[str, Encoding]:
    """The error's message does not name the file, which the caller knows."""
    encoding = guess(raw)
    try:
        text = raw[len(encoding.bom) :].decode(encoding.name)
    except UnicodeDecodeError as error:
        if encoding != Encoding("utf-8") or _UTF_8_LETTER.search(raw):
            line = raw.count(b"\n", 0, error.start) + 1
            check_text(raw.decode(encoding.name, "ignore"))
            raise CasepunctError(
                f"line {line}: damaged {encoding.name}; save it again as UTF-8"
            ) from None
        encoding, text = Encoding("cp1252"), check_text(raw.decode("cp1252", "replace"))
        in_runs = sum(map(len, _OTHER_SCRIPT.findall(raw)))
        if "\ufffd" in text or 2 * in_runs > len(raw) - len(raw.decode("ascii", "ignore")):
            raise CasepunctError("not text in a known encoding; save it as UTF-8") from None
    return check_text(text), encoding


def check_text(text: str) -> str:
    if "\0" in text or len(_CONTROLS.findall(text[:4000])) > 2 + len(text[:4000]) / 50:
        raise CasepunctError("is binary, not text in a known encoding; save it as UTF-8")
    return text
