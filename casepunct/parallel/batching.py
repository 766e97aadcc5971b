"""Groups sequences so that a batch wastes little on padding."""

from collections.abc import Iterator, Sequence


def batches_by_length(lengths: Sequence[float], size: int) -> Iterator[list[int]]:
    """Indices of sequences of like length, each batch within `size` items once padded."""
    batch: list[int] = []
    for at in sorted(filter(lengths.__getitem__, range(len(lengths))), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > size:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch
