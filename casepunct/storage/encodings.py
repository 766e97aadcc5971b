"""Bytes to text and back, in the encoding that a file came in."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casepunct.errors import CasepunctError

_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # As `surrogateescape` decodes one.
_LATIN_OR_SYMBOL = re.compile("[\xa0-\u017f\u2000-\u27ff]")
_NEARLY_AS_LIKELY = 0.9
_COMMONEST = "Windows-1252"
_BLOCK = 1 << 16
_REMEDY = "name its encoding with --encoding, or save it as UTF-8"


class Encoding(NamedTuple):
    """A codec's name, the file's byte order mark, and any doubt that the user should hear of."""

    name: str
    bom: bytes = b""
    doubt: str = ""

    def can_hold(self, text: str) -> bool:
        """Whether the encoding has every character of a text."""
        return text.encode(self.name, "ignore").decode(self.name) == text

    def encode(self, text: str) -> bytes:
        """A whole file's bytes."""
        try:
            return self.bom + text.encode(self.name)
        except UnicodeEncodeError as error:
            letter = ascii(error.object[error.start])
            raise CasepunctError(f"{self.name} cannot hold {letter}; save it as UTF-8") from None

    def encode_in_blocks(self, pieces: Iterable[str]) -> Iterator[bytes]:
        """A whole file's bytes, given its text in pieces of any length."""
        yield self.bom
        unmarked, waiting, size = Encoding(self.name), list[str](), 0
        for piece in pieces:
            waiting.append(piece)
            if (size := size + len(piece)) >= _BLOCK:
                yield unmarked.encode("".join(waiting))
                waiting, size = [], 0
        yield unmarked.encode("".join(waiting))


def detect(raw: bytes, name: str | None = None) -> Encoding:
    """The encoding of a file or of its first bytes, unless the user has given its `name`."""
    doubt = ""
    if not name and not _is_utf_8(raw):
        name, doubt = _guess(raw)
    try:
        name = codecs.lookup(name or "utf-8").name.removesuffix("-sig")
        "".encode(name)  # Codecs such as base64 are not for text.
    except LookupError:
        raise CasepunctError(f"unknown encoding {name!r}; give one such as cp1250") from None
    if name in ("utf-16", "utf-32"):  # These codecs would write the machine's own byte order.
        name += "-be" if raw.startswith("\ufeff".encode(f"{name}-be")) else "-le"
    bom = "\ufeff".encode(name, "ignore")
    return Encoding(name, bom if raw.startswith(bom) else b"", doubt)


def decode(raw: bytes, name: str | None = None) -> tuple[str, Encoding]:
    """A file's text and encoding. An error does not name the file, which the caller knows."""
    encoding = detect(raw, name)
    body = raw[len(encoding.bom) :]
    try:
        return check_text(body.decode(encoding.name)), encoding
    except UnicodeDecodeError as error:
        if name or encoding.name != "utf-8":
            raise undecodable(error, encoding) from None
        line = body.count(b"\n", 0, error.start) + 1
    # Such bytes have nearly always been typed or pasted in on Windows.
    text = _STRAY_BYTE.sub(_as_windows_1252, body.decode(errors="surrogateescape"))
    doubt = f"line {line}: a byte that is not UTF-8 was read as cp1252; check it, or {_REMEDY}"
    return check_text(text), encoding._replace(doubt=doubt)


def undecodable(
    error: UnicodeDecodeError, encoding: Encoding, lines_before: int = 0
) -> CasepunctError:
    """The error for bytes that are not in the encoding, with the line on which they stand."""
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return CasepunctError(f"line {line}: not valid {encoding.name}; {_REMEDY}")


def check_text(text: str) -> str:
    """The text itself, unless its control characters show that it is none."""
    if "\0" in text or len(_CONTROLS.findall(text[:4000])) > 2 + len(text[:4000]) / 50:
        raise _binary()
    return text


def _binary(media_type: str | None = None) -> CasepunctError:
    kind = f" ({media_type})" if media_type and "octet-stream" not in media_type else ""
    return CasepunctError(
        f"seems to be a binary file{kind}; unpack it or save it as text, "
        "or if it is text, pass --format text and --encoding"
    )


def _is_utf_8(raw: bytes) -> bool:
    """Whether UTF-8's own letters outnumber any stray bytes, one of which would mislead chardet."""
    if b"\0" in raw or b"\x1b$" in raw:  # UTF-16 and ISO-2022 can pass for ASCII.
        return False
    if raw.isascii() or raw.startswith(codecs.BOM_UTF8):
        return True
    valid = raw.decode(errors="ignore")
    strays = len(raw) - len(valid.encode())
    letters = len(valid) - len(valid.encode("ascii", "ignore"))
    # Older encodings make a letter of UTF-8 by chance, as `ß“` does, but seldom a common one.
    return letters > strays or len(_LATIN_OR_SYMBOL.findall(valid)) == strays


def _as_windows_1252(stray: re.Match[str]) -> str:
    byte = stray[0].encode(errors="surrogateescape")
    return byte.decode("cp1252", "ignore") or byte.decode("latin-1")


def _guess(raw: bytes) -> tuple[str, str]:
    """chardet's choice, and a remark if one that is nearly as likely would give another result."""
    import chardet  # It misreads far fewer short files than charset-normalizer does.

    found = chardet.detect_all(raw, ignore_threshold=True, prefer_superset=True, max_bytes=len(raw))
    if not (name := found[0]["encoding"]):
        raise _binary(found[0]["mime_type"])
    close = [
        one for one in found if one["confidence"] >= _NEARLY_AS_LIKELY * found[0]["confidence"]
    ]
    rivals = [one["encoding"] for one in close if one["encoding"]]
    if len({one["language"] for one in close}) > 1:  # There are too few letters to go by.
        name = _COMMONEST if _COMMONEST in rivals else name
    elif name == _COMMONEST:  # It often ties with the code pages of DOS, which are long gone.
        return name, ""
    letters = "".join(set(raw.decode(name, "ignore")))
    letters += letters.upper()  # Greek's two encodings differ in little but a capital.
    for rival in rivals:
        if letters.encode(rival, "replace") != letters.encode(name, "replace"):
            return name, f"was read as {name}, but may be {rival}; if letters are wrong, {_REMEDY}"
    return name, ""
