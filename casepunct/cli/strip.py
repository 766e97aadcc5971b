"""`casepunct strip`."""

from argparse import Namespace

from casepunct import formats
from casepunct.cli.inputs import naming, print_bytes, read_bytes
from casepunct.errors import CasepunctError
from casepunct.formats.record import records_of, written
from casepunct.formats.transcript import Unrecognised
from casepunct.storage.encodings import decode
from casepunct.text.edits import strip_pieces


def run(args: Namespace) -> int:
    """Print a file without its case and marks."""
    with naming(args.file):
        text, encoding = decode(read_bytes(args.file), args.encoding)
        try:
            transcript = formats.read(text, name=str(args.file or ""))
        except Unrecognised:
            transcript = formats.read(text, "text")
        if transcript.read_only:
            raise CasepunctError(
                f"is {transcript.read_only}, which is not rewritten; use `restore --to text` first"
            )
        records = [
            one.rewritten(strip_pieces(list(one.pieces()))) for one in records_of(transcript)
        ]
        stripped = "".join(written(transcript, records, strip_copies=True))
        print_bytes(encoding.encode(stripped))
    return 0
