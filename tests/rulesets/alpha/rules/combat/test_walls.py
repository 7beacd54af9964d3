"""Thin walls and shut doors in a fight."""

import pytest

from tests.rulesets.alpha.arena import MAGE, Arena, cast
from tischrunde.rulesets.alpha.rules.combat.attack_plan import possible_attack
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.weapons import Shoot
from tischrunde.rulesets.alpha.rules.magic.spells import affected

pytestmark = pytest.mark.parametrize("wall", "|+")


def test_nobody_walks_or_strikes_through(wall):
    arena = Arena(f"1{wall}A{wall}b").until("move", "A")
    assert arena.refused(Move("A", path=arena.path("1"))) == "no-way"
    assert possible_attack(arena.world, "A", "b", "strike") is None


def test_an_enemy_behind_it_hinders_no_shot_and_cannot_be_shot(wall):
    arena = Arena(f"c . A{wall}b", A={"weapon": "bow"}).until("move", "A")
    assert arena.refused(Shoot("A", "b")) == "no-sight"
    assert arena.do(Shoot("A", "c")).asked.by == ("A",)


def test_it_stops_a_spell_and_shelters_from_its_area(wall):
    arena = Arena(f"A . b c{wall}d", A=MAGE)
    assert arena.refused(cast("A", "ember_burst", "d")) == "no-sight"
    assert [figure.id for figure in affected(arena.world, "A", "ember_burst", "c")] == ["c", "b"]
