"""The models that the service opens when it starts, and the only ones that it ever runs."""

from collections.abc import Sequence
from functools import lru_cache

import casepunct
from casepunct import Restorer
from casepunct.errors import unknown
from casepunct.models import open_model
from casepunct.service.settings import Settings

DEFAULT_MODELS = ("accurate", "fast")  # These need no download.


class Restorers:
    """Gives the restorer for a request's `model` and `vocabulary`."""

    def __init__(self, settings: Settings) -> None:
        names = settings.models or DEFAULT_MODELS
        self._models = {name: open_model(name, settings.device) for name in names}
        self._vocabulary = settings.vocabulary
        self.names: Sequence[str] = list(self._models)
        # A client mostly sends the same vocabulary each time.
        self.get = lru_cache(maxsize=16)(self._restorer)
        for name in (None, *names):
            # The first text loads the lexicons and patterns, and no request should wait for that.
            self.get(name, ()).restore("we met in paris at 5:30 did you see it")

    def _restorer(self, name: str | None, vocabulary: tuple[str, ...]) -> Restorer:
        if name is not None and name not in self._models:
            raise unknown("model", name, self.names)
        return casepunct.load(self._models[name or self.names[0]], [*self._vocabulary, *vocabulary])
