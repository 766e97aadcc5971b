import os

import pytest

import casepunct
from tests.server import serving


@pytest.fixture(scope="session")
def server():
    """Its limits are low, so that a test can reach them."""
    limits = "--max-body", 1, "--max-queue", 40, "--max-streams", 3
    with serving("--model", "fast", "--verbose", *limits) as running:
        yield running


@pytest.fixture(scope="session")
def keyed_server():
    """It has the default models, and the API key `sesame`."""
    environment = {**os.environ, "CASEPUNCT_API_KEY": "sesame"}
    with serving("--allow-host", "captions.test", environment=environment) as running:
        yield running


@pytest.fixture(scope="session")
def library():
    return casepunct.load("fast")
