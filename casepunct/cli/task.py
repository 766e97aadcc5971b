"""What `restore` does to one file, in a form that another process can be sent."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from casepunct.formats.writers import WRITERS
from casepunct.languages import english
from casepunct.languages.identifying import plainly_not_english
from casepunct.restoring.parts import Text
from casepunct.restoring.restorer import load_once
from casepunct.restoring.rewriting import Options, Rewriter, sample
from casepunct.storage.encodings import Encoding, decode


class Outcome(NamedTuple):
    """How many words were read and changed, and anything else that the user should hear."""

    words: int = 0
    changed: int = 0
    remark: str = ""


class Task(NamedTuple):
    """`model_checksum` keeps a long-lived worker from using a model that has since changed."""

    model: str | None
    model_checksum: str
    vocabulary: tuple[str, ...]
    options: Options
    encoding: str | None = None
    device: str = "cpu"

    def rewriter(self) -> Rewriter:
        """A new job for the model, which each process opens once."""
        arguments = self.model, self.model_checksum, self.vocabulary, self.options.lang, self.device
        return load_once(*arguments)._rewriter(self.options)

    def restore(self, raw: bytes, name: str) -> tuple[bytes, Outcome]:
        """The output for a file. It has the file's encoding, unless `--to` needs UTF-8."""
        blocks, outcome = self.restore_in_blocks(raw, name)
        return b"".join(blocks), outcome

    def restore_in_blocks(self, raw: bytes, name: str) -> tuple[Iterable[bytes], Outcome]:
        """The same output in blocks. Any error is raised before the first block is given."""
        text, encoding = decode(raw, self.encoding)
        doubt = encoding.doubt
        del raw  # A large file would otherwise be held twice.
        rewriter, to = self.rewriter(), self.options.to
        (pieces,) = rewriter.rewrite_in_pieces([text], name)
        if to:
            restored = "".join(pieces)
            if to in ("text", "srt", "vtt") and "\r\n" in text:
                restored = restored.replace("\n", "\r\n")
            if WRITERS[to].is_utf_8 or not encoding.can_hold(restored):
                encoding = Encoding("utf-8")
            pieces = [restored]
        outcome = self.outcome(rewriter, rewriter.texts)
        if not outcome.words and not rewriter.is_plain:
            outcome = outcome._replace(remark="has no speech" + ", so it is unchanged" * (not to))
        if doubt:
            outcome = outcome._replace(remark=doubt)
        blocks = encoding.encode_in_blocks(pieces)
        # Only an older encoding can lack a character that restoring has brought in.
        return blocks if encoding.name.startswith("utf") else list(blocks), outcome

    def outcome(self, rewriter: Rewriter, texts: list[Text]) -> Outcome:
        """What a job has done, with a warning if it took another language for English."""
        remark = ""
        if texts and not self.options.lang and list(texts[0].model.languages) == [english().code]:
            pieces = chain.from_iterable(chain(text.pieces, " ") for text in texts)
            if code := plainly_not_english(sample(pieces)):
                remark = f"does not look like English, but was restored as such; try --lang {code}"
        return Outcome(rewriter.engine.words_read, rewriter.engine.words_changed, remark)
