"""Knows the files that hold text but are no transcript, so that none is punctuated as prose."""

import re
from itertools import islice
from pathlib import PurePath

from casepunct.formats.transcript import lines_of

_SUFFIXES = {
    "HTML": "html htm xhtml sami smi",
    "XML": "svg rss xsl fcpxml",
    "markup": "md markdown rst tex adoc org rtf textgrid",
    "a file of settings": "yaml yml toml ini cfg conf lock properties env",
    "captions in broadcast codes": "scc mcc stl",
    "data": "rttm stm lab scp conll conllu arpa dic po m3u m3u8 cue diff patch",
    "source code": "py pyi ipynb js mjs jsx ts tsx java kt c h cc cpp hpp cs go rs rb php pl lua "
    "r swift sh bash bat ps1 sql css",
}
_BY_SUFFIX = {
    f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()
}
_PACKAGE_LIST = re.compile(r"(?i)(?:\w+[-_])?(?:requirements|constraints)(?:[-_]\w+)?\.(?:txt|in)")
# Each pattern is looked for in the first few thousand characters.
_BY_START = {
    "a PDF file": r"\A%PDF-",
    "an RTF file": r"\A\{\\rtf",
    "HTML": r"(?i)\A<!doctype html|<html[\s>]|</(?:p|div|body|head|li|td|h[1-6]|script|sync)>",
    "XML": r"(?s)\A(?:<\?xml|<!--|<!DOCTYPE"
    r"|<(?!(?:[biuvc]|font|ruby|lang|span|unk)\b)([\w:-]{1,40})[\s>].*</\1>)",
    "LaTeX": r"\\documentclass|\\begin\{\w+\}",
    "JSON": r'\A\[\s*+(?:"[^"\n]*+"|-?\d++(?:\.\d++)?|\[[\s\d"\]-])\s*+[,\]]\s*+(?:["\d\[{-]|\Z)',
    "YAML": r"\A(?:%YAML|---\s*\n[\w-]+:)|(?m:^[a-z_][\w-]*+: *\r?\n +(?:[a-z_][\w-]*+:\s|- ))",
    "Markdown": r"(?m)^```|^\| ?:?-{3}",
    "a patch": r"(?m)^@@ -\d+(?:,\d+)? \+\d",
    "a file of settings": r"(?m)^\[[\w. -]+\]\s*\n[\w.-]+ ?= ?\S",
    "source code": r"\A#!|\A<\?php",
}
_CODE = re.compile(
    r"""\s*+(?: import\ [\w.]++(?:,\ [\w.]++)*+(?:\ as\ \w++)?;?\s*$
    | from\ [\w.]++\ import\ [\w*(] | \#(?:include|define)\b
    | (?:def|function|fn|func)\ \w++\s?\( | class\ \w++[(:{] | [\w.]++\(.*\);?\s*$
    | (?:(?:const|let|var|export)\ )?[\w.\[\]-]++\s?[-+:]?=\s?\S
    | .*(?:\)\s?[;{]|\{)\s*$ | \}[,;]?\s*$ )""",
    re.X,
)
_CODE_SHARE = 0.4


def foreign_suffix(name: str) -> str:
    """What a file's suffix says that it is, if that is no transcript."""
    return _BY_SUFFIX.get(PurePath(name).suffix.lower(), "")


def foreign_kind(text: str, name: str) -> str:
    """What a file of no known format seems to be, or an empty string if it may be prose."""
    start = text[:4000].lstrip("\ufeff \t\r\n")
    if re.search(r"[<{\[%\\#`|:=(@]|import ", start):  # Most transcripts have none of these.
        for kind, pattern in _BY_START.items():
            if re.search(pattern, start):
                return kind
        lines = list(islice((line.text[:200] for line in lines_of(start) if line.text.strip()), 40))
        if sum(bool(_CODE.match(line)) for line in lines) >= _CODE_SHARE * len(lines):
            return "source code"
    # Bare names of packages look like words, so only the file's own name can tell.
    if _PACKAGE_LIST.fullmatch(PurePath(name).name) and not re.search(r"(?m)^\w+ \w+ \w", start):
        return "a list of packages"
    return foreign_suffix(name)
