from contextlib import closing

import pytest

from tischrunde.campaign import Library
from tischrunde.registry import ruleset_named


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "data")) as library:
        yield library


@pytest.fixture
def campaign(library):
    return library.start_skirmish(ruleset_named("kerr"))
