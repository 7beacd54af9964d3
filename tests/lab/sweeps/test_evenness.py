"""Reading a curve."""

import numpy as np
import pytest

from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.sweeps.evenness import Crossing, evenness_of


def read(*wins):
    return evenness_of({value: Share(count, 100) for value, count in enumerate(wins, 1)})


def test_a_crossing_lies_between_the_nearest_values_that_are_clear():
    assert read(95, 80, 20, 5).crossings == (Crossing(2.5, 2, 3),)
    assert read(5, 45, 55, 45, 55, 95).crossings == (Crossing(3.5, 1, 6),)
    assert read(90, 50, 50, 10).crossings == (Crossing(2.5, 1, 4),)


@pytest.mark.parametrize(
    ("wins", "verdict", "unclear"),
    [
        ((90, 55, 10), "once", ()),
        ((90, 10, 45), "once", (3,)),
        ((90, 10, 90), "several", ()),
        ((90, 80, 70), "never", ()),
        ((0, 0), "never", ()),
        ((90, 70, 45), "unclear", (3,)),
        ((45, 55, 45), "unclear", (1, 2, 3)),
    ],
)
def test_the_verdict_claims_only_what_the_fights_show(wins, verdict, unclear):
    assert (read(*wins).verdict, read(*wins).unclear) == (verdict, unclear)


def test_a_value_without_fights_is_unclear():
    assert evenness_of({1: Share(90, 100), 2: Share(0, 0)}).unclear == (2,)


def test_noise_around_even_seldom_passes_for_clear():
    curves = np.random.default_rng(3).binomial(100, 0.5, (500, 40)).tolist()
    assert sum(len(read(*wins).unclear) < 40 for wins in curves) <= 0.06 * 500
