import pytest

from tests.arena import EAST, WEST
from tests.rulesets.kerr.arena import Arena
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.spell_scoring import spell_score

MAGE = {"skills": ("gather_energy",), "charges": 1}


@pytest.mark.parametrize(
    ("facing", "slung", "covered"),
    [(WEST, False, True), (EAST, False, False), (WEST, True, False), (EAST, True, True)],
)
def test_a_shield_lowers_a_spells_score_only_from_the_side_that_it_covers(facing, slung, covered):
    target = {"shield": "tower_shield", "shield_slung": slung, "facing": facing}
    world = Arena("M . . b", M=MAGE, b=target).world
    ball = Cast("M", "energy_ball", "b")
    mean_loss = (1 + 2 + 3) / 6 if covered else 3.5
    assert spell_score(world, ball) == pytest.approx(mean_loss * ball.plain_chance(world))
