import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village


@pytest.fixture(params=COMPLETE_RULE_SETS)
def rules(request):
    return request.param


@pytest.fixture
def village(rules):
    return Village(rules)
