"""The models that the service opens when it starts, and the only ones that it ever runs."""

import warnings
from collections.abc import Sequence
from functools import lru_cache

import casepunct
from casepunct import Restorer
from casepunct.errors import unknown
from casepunct.models import open_model
from casepunct.service.settings import Settings

DEFAULT_MODELS = ("accurate", "fast")  # These need no download.
_FIRST_TEXTS = ["we met in paris at 5:30 did you see it", "wir haben uns in paris getroffen"]


class Restorers:
    """Gives the restorer for a request's `model` and `vocabulary`."""

    def __init__(self, settings: Settings) -> None:
        names = settings.models or DEFAULT_MODELS
        self._models = {name: open_model(name, settings.device) for name in names}
        self._vocabulary = settings.vocabulary
        self.names: Sequence[str] = list(self._models)
        # A client mostly sends the same vocabulary each time.
        self.get = lru_cache(maxsize=16)(self._restorer)
        # The first texts load the lexicons, the patterns and the identifier. No request should
        # wait for that. A passage without a model is for the reply to report, and not the log.
        warnings.simplefilter("ignore", casepunct.UnrestoredWarning)
        for name in (None, *names):
            self.get(name, ()).restore(_FIRST_TEXTS)

    def _restorer(self, name: str | None, vocabulary: tuple[str, ...]) -> Restorer:
        if name is not None and name not in self._models:
            raise unknown("model", name, self.names)
        models = self._models[name] if name else list(self._models.values())
        return casepunct.load(models, [*self._vocabulary, *vocabulary])
