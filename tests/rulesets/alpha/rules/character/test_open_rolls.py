"""Rolling the values of a character that waits for approval, for all to see."""

import pytest

from tests.rulesets.alpha.camp import TABLES, Camp
from tischrunde.dice import Dice
from tischrunde.rulesets.alpha.rules.character import creation
from tischrunde.rulesets.alpha.rules.character.creation import (
    RollAttributes,
    RollHitPoints,
    warnings,
)
from tischrunde.tabletop.figures.roster import Approve

BUILT = {
    "approved": False,
    "constitution": 18,
    "wits": 18,
    "health": 12,
    "max_health": 12,
    "skills": {"lore": 5, "stealth": 3},
}


def test_new_attributes_leave_a_legal_character():
    camp = Camp(A=BUILT)
    assert not warnings(TABLES, camp["A"])
    camp.do(RollAttributes("A")).roll(10, 10, 10, 10, 3, 10)
    assert camp["A"].skills == {"lore": 2, "stealth": 3}
    assert camp.asked.dice == Dice.of(1, 4)
    camp.roll(3, 2)
    assert (camp["A"].max_health, warnings(TABLES, camp["A"])) == (3, [])


def test_hit_points_stand_while_the_hit_die_does():
    camp = Camp(A=BUILT).do(RollAttributes("A")).roll(9, 9, 9, 9, 18, 18)
    assert (camp["A"].max_health, camp["A"].skills) == (12, BUILT["skills"])
    assert not camp.runner.pending


def test_a_higher_level_rolls_one_hit_die_for_each():
    camp = Camp(A={"approved": False, "level": 3, "xp": 5000}).do(RollHitPoints("A"))
    assert camp.asked.dice == Dice.of(3, 8)
    assert camp.roll(17)["A"].max_health == 17


@pytest.mark.parametrize("approved", [False, True])
def test_there_is_a_way_back_to_the_built_values_until_approval(approved):
    camp = Camp(A=BUILT)
    before = camp["A"]
    camp.do(RollAttributes("A")).roll(10, 10, 10, 10, 3, 10, 3, 2)
    camp.do(RollHitPoints("A")).roll(1, 1)
    if approved:
        camp.do(Approve("A"))
        assert camp.refused(creation.RestoreBuiltValues("A")) == "no-change"
    else:
        assert camp.do(creation.RestoreBuiltValues("A"))["A"] == before
