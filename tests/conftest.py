import random

import pytest


@pytest.fixture(autouse=True)
def _repeatable_dice(monkeypatch):
    """A campaign that is given no generator rolls the same dice in every run."""
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))
