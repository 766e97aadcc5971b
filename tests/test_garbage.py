import gc

import pytest

from casepunct import CasepunctError, formats


@pytest.mark.parametrize("was_enabled", [True, False])
def test_reading_leaves_the_collector_as_it_was_even_after_an_error(was_enabled):
    (gc.enable if was_enabled else gc.disable)()
    try:
        with pytest.raises(CasepunctError):
            formats.read('{"segments": [', "json")
        assert gc.isenabled() == was_enabled
    finally:
        gc.enable()
