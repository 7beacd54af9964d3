from fractions import Fraction

import icepool
import pytest

from tests.arena import EAST
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES, outcomes
from tischrunde.rulesets.kerr.rules.combat.actions import StandBy
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Strike


def independent(dice, dx, damage, doubling, protection):
    """The loss of ST, straight from the rule text."""

    def loss(total, force):
        hit, factor = total <= dx, 1
        if dice == 3:
            hit, factor = total <= 5 or (hit and total <= 15), {3: 3, 4: 2}.get(total, 1)
        return max(0, max(0, force) * factor * doubling - protection) if hit else 0

    die = icepool.map(loss, dice @ icepool.d6, damage)
    return {points: Fraction(ways, die.denominator()) for points, ways in die.items()}


@pytest.mark.parametrize("dodging", [False, True])
@pytest.mark.parametrize(
    ("attacker", "target", "dx", "damage", "doubling", "protection"),
    [
        (
            {"weapon": "medium_sword"},
            {"armour": "leather", "shield": "small_shield"},
            12,
            icepool.d12 - 1,
            1,
            3,
        ),
        ({"weapon": "light_spear", "skills": ()}, {"armour": "cloth"}, 8, icepool.d6 - 1, 2, 1),
        (
            {"weapon": "knife", "dx": 22},
            {"shield": "tower_shield", "facing": EAST},
            22,
            icepool.d6 - 2,
            1,
            0,
        ),
        ({"dx": 10, "armour": "heavy_plate"}, {}, 4, icepool.d6 - 3, 1, 0),
    ],
)
def test_play_plan_and_preview_agree_with_an_independent_calculation(
    attacker, target, dx, damage, doubling, protection, dodging
):
    expected = independent(4 if dodging else 3, dx, damage, doubling, protection)
    arena = Arena("B A 1 b", A=attacker, b=target, initiative={FOES: [6]})
    arena.do((Dodge if dodging else StandBy)("b", facing=arena["b"].facing))
    charge = Attack("A", "b", path=arena.path("1"))
    plan, offer = charge.plan(arena.world), arena.tap("A", "b")[0]
    assert plan.losses(arena.world) == expected

    played = {}
    for chance, world in outcomes(arena.do(charge).world, Strike("A")):
        loss = 20 - world.figures["b"].health
        played[loss] = played.get(loss, 0) + chance
    assert played == expected
    assert arena.rest().asked == plan
    assert offer.chance == arena.asked.check.success
