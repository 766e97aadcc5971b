import pytest

from casepunct.cli.task import Task
from casepunct.restoring.options import Options
from tests import toy
from tests.formats.samples import OPTIONS


@pytest.fixture
def restore(monkeypatch):
    """From a file's bytes and name to its output, as the command does it."""
    restorer = toy.restorer()
    monkeypatch.setattr("casepunct.cli.task.load_once", lambda *arguments: restorer)

    def call(raw, name, encoding=None, **options):
        task = Task(None, "", (), Options(**OPTIONS.get(name, {}) | options), encoding)
        return task.restore(raw, name)[0]

    return call
