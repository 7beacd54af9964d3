import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.exploring.delve import Delve


@pytest.fixture(params=COMPLETE_RULE_SETS)
def delve(request):
    """Makes a `Delve` from a drawing, under each rule set."""
    return lambda drawing, **figures: Delve(request.param, drawing, **figures)
