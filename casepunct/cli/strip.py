"""`casepunct strip`."""

from argparse import Namespace

from casepunct import formats
from casepunct.cli.inputs import naming, print_bytes, read_bytes
from casepunct.formats.transcript import Unrecognised
from casepunct.resources.encodings import decode
from casepunct.text.edits import strip_pieces


def run(args: Namespace) -> int:
    with naming(args.file):
        text, encoding = decode(read_bytes(args.file))
        try:
            transcript = formats.read(text, name=str(args.file or ""))
        except Unrecognised:
            transcript = formats.read(text, "text")
        stripped = transcript.write(strip_pieces(transcript.pieces()), strip_copies=True)
        print_bytes(encoding.encode(stripped))
    return 0
