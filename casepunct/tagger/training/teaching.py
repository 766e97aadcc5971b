"""A teacher's probabilities for the training text, worked out once and kept in the cache."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from casepunct.models import Passage
from casepunct.storage.archive import pack, unpack
from casepunct.storage.files import digest, write_bytes
from casepunct.storage.locations import cache_dir
from casepunct.storage.model_folder import model_checksum
from casepunct.tagger.heads import PLAIN_HEADS
from casepunct.tagger.model import Tagger, read_tagger
from casepunct.tagger.training.samples import Source
from casepunct.tagger.training.targets import Targets
from casepunct.terminal.progress import progress

_BLOCK_WORDS = 20_000
_WIDEST_MARGIN = 8  # The teacher reads a margin's words twice, so a wider one costs time.
_TAUGHT_PASSES = 4


def taught_sources(
    sources: Sequence[Source], teacher: str, taught_words: int, words: int, device: str
) -> list[Source]:
    """The sources with the teacher's probabilities for their first `taught_words`, or for all.

    A taught word tells more than a fresh one, so a training of `words` goes over the taught part
    of a source several times before it gives any weight to the rest.
    """
    probabilities = _reader(teacher, device)
    blocks = [
        (source, start)
        for source in sources
        for start in range(0, len(source.targets.words), _BLOCK_WORDS)
        if not taught_words or start < taught_words * source.weight
    ]
    found: dict[Source, list[np.ndarray]] = {}
    for source, start in progress(blocks, "teaching", unit="block"):
        block = source.targets[start : start + _BLOCK_WORDS]
        found.setdefault(source, []).append(probabilities(block))
    return [part for one in sources for part in _parts(one, np.concatenate(found[one]), words)]


def _reader(teacher: str, device: str) -> Callable[[Targets], np.ndarray]:
    """The cache's key is the text, so students with the same corpora and seed share the work."""
    saved, checksum = read_tagger(teacher), model_checksum(teacher)
    size, margin = saved.state["window"]
    state = saved.state | {"window": (size, min(margin, _WIDEST_MARGIN))}
    tagger = Tagger(replace(saved, state=state), device)

    def probabilities(block: Targets) -> np.ndarray:
        path = cache_dir() / "teaching" / f"{digest([checksum, block.words])}.npz"
        if not path.is_file():
            heads = tagger.probabilities([Passage(block.words, block.language, False, False)])
            plain = np.hstack([heads[head] for head in PLAIN_HEADS])
            write_bytes(path, pack({"probabilities": plain.astype(np.float16)}))
        return unpack(path.read_bytes())["probabilities"]

    return probabilities


def _parts(source: Source, taught: np.ndarray, words: int) -> list[Source]:
    """The taught part, and the rest if the training is long enough to need it."""
    first, rest = source.targets[: len(taught)], source.targets[len(taught) :]
    weight = max(
        _TAUGHT_PASSES * len(taught) / words,
        source.weight * len(taught) / len(source.targets.words),
    )
    if weight >= source.weight or not rest.words:
        return [Source(first, source.weight, taught)]
    return [Source(first, weight, taught), Source(rest, source.weight - weight)]
