import pytest

from casepunct.tagger.windows import windows
from casepunct.text.guesses import Reading


@pytest.mark.parametrize("longest", [100, 30])
def test_every_word_is_scored_once_and_far_from_a_cut(longest):
    for count in range(1, 420):
        words = list(map(str, range(count)))
        found = list(windows(Reading(words), 7, 100, 16, lambda some: len(some) <= longest))
        assert [one.reading.words[at] for one in found for at in one.kept] == words
        (length,) = {len(one.reading.words) for one in found}
        assert length <= longest
        margin = 16 if longest == 100 else 3
        for reading, kept, row in found:
            assert reading.words[kept.start] == str(row - 7)
            assert reading.opens == (row == 7) and reading.closes == (
                reading.words[-1] == words[-1]
            )
            assert reading.opens or kept.start >= margin
            assert reading.closes or length - kept.stop >= margin
