import pytest

from tests.rulesets.extra import EXTRA_RULE_SETS
from tischrunde.registry import RULE_SETS


@pytest.fixture(autouse=True)
def _extra_rule_sets(monkeypatch):
    for name, entry in EXTRA_RULE_SETS.items():
        monkeypatch.setitem(RULE_SETS, name, entry)
