"""Thin walls and shut doors in a fight."""

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.hexes import Hex
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.tabletop.map.placement import free_hex_near
from tischrunde.tabletop.map.walking import contacts

SWORD = {"weapon": "sword"}
MAGE = {"skills": ("gather_energy",), "charges": 1, "gatherings": 1}

pytestmark = pytest.mark.parametrize("wall", "|+")


def test_not_even_the_game_master_walks_through(wall):
    arena = Arena(f"A{wall}1 . . b")
    assert arena.refused(Run("A", path=arena.path("1"), overrule=True)) == "no-way"


def test_it_parts_neighbours(wall):
    arena = Arena(f"1 2 3 A{wall}b", A=SWORD)
    assert contacts(arena.world, arena["A"]) == []
    assert arena.refused(Attack("A", "b")) == "out-of-reach"
    assert arena.do(Run("A", path=arena.path("321")))["A"].at == arena.marks["1"]


def test_a_move_goes_on_past_an_enemy_behind_it(wall):
    arena = Arena(f"A 1{wall}b\n 2 # #")
    assert arena.do(Run("A", path=arena.path("12")))["A"].at == arena.marks["2"]


def test_a_charge_goes_round_it(wall):
    arena = Arena(f"A .{wall}b\n # 1 #", A=SWORD)
    assert arena.tap("A", "b")[0].command == Attack("A", "b", path=(Hex(1, 0), arena.marks["1"]))


def test_it_stops_missiles_and_spells(wall):
    archer = {"weapon": "bow", "items": {"bow": 1, "arrows": 3}}
    assert Arena(f"A .{wall}. b", A=archer).refused(Shoot("A", "b")) == "no-sight"
    assert Arena(f"A .{wall}. b", A=MAGE).refused(Cast("A", "energy_ball", "b")) == "no-sight"


def test_it_shelters_from_backlash(wall):
    arena = Arena(f"A M{wall}C . b", M=MAGE).do(Gather("M"), dice=[11, 7])
    assert (arena.lost("A"), arena.lost("C"), arena.pending) == (7, 0, [])


def test_nobody_is_forced_back_through_it(wall):
    def after_a_blow(drawing):
        arena = Arena(drawing, A=SWORD, b=SWORD, rulings={"retreat_distance": 2})
        return arena.do(Attack("A", "b"), dice=[10, 2]).rest()

    assert after_a_blow(f"A b{wall}1").fight.turn == 2
    arena = after_a_blow(f"A b 1{wall}2")
    assert arena.do(ForceRetreat("A", "b", arena.marks["1"]))["b"].at == arena.marks["1"]


def test_a_newcomer_arrives_on_the_near_side(wall):
    arena = Arena(f"1 B A{wall}. b")
    assert free_hex_near(arena.world, arena["A"].at) == arena.marks["1"]
