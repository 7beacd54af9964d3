import random

import pytest
from hypothesis import HealthCheck, settings

# The same examples in every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption(
        "--lag",
        type=int,
        default=0,
        metavar="MS",
        help="delay messages and frames in the browser tests by up to this long, to expose races",
    )


@pytest.fixture(autouse=True)
def _repeatable_dice(monkeypatch):
    """A campaign that is given no generator rolls the same dice in every run."""
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))
