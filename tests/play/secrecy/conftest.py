import random
from contextlib import closing

import pytest

from tests.play.secrecy.received import Table
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Library


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request, tmp_path):
    with closing(Library(tmp_path / "data", random.Random(1))) as library:
        yield Table(library, request.param)
