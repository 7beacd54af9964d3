from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.rulesets.alpha.arena import FIGHTER, MAGE, Arena, cast
from tischrunde.engine import outcomes
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, total
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.round import EndFight
from tischrunde.rulesets.alpha.rules.combat.weapons import Load, Shoot

SOAKING = {"armour": "soaks_damage"}


def duel(**setup):
    return Arena("A b", **setup).until("melee", "A")


@pytest.mark.parametrize(("die", "dice", "lost"), [(9, [], 0), (10, [5], 5)])
def test_an_attack_hits_on_the_armour_value(die, dice, lost):
    assert duel(A=FIGHTER).do(Strike("A", "b"), dice=[die, *dice]).lost("b") == lost


def test_a_20_always_hits_and_a_1_always_misses():
    arena = duel(A={"weapon": "dagger"}, b={"armour": "plate"})
    assert arena.do(Strike("A", "b"), dice=[20, 3]).lost("b") == 3
    arena = duel(A={"natural_bonus": 30}).do(Strike("A", "b"), dice=[1])
    assert (arena.lost("b"), arena.pending) == (0, [])


@pytest.mark.parametrize(
    ("weapon", "target", "value"),
    [
        ("sword", {}, 12),
        ("sword", {"armour": "leather"}, 14),
        ("sword", {"armour": "chain"}, 16),
        ("sword", {"armour": "plate"}, 18),
        ("dagger", {"armour": "plate"}, 24),
        ("two_handed_sword", {"armour": "plate"}, 15),
        (None, {"armour": "leather"}, 16),
        ("dagger", {"shield": "shield"}, 13),
        ("two_handed_sword", {"shield": "shield"}, 13),
        ("two_handed_sword", {"natural_armour": 3}, 13),
        ("sword", {"shield": "shield", "weapon": "two_handed_sword"}, 12),
    ],
)
def test_only_worn_armour_is_doubled_and_halved(weapon, target, value):
    world = duel(A={"weapon": weapon}, b=target).world
    assert total(plan_attack(world, "A", "b", "strike").armour) == value


def test_the_base_armour_is_a_switch():
    assert duel(rulings={"base_armour": 10}).do(Strike("A", "b"), dice=[10, 4]).lost("b") == 4


@pytest.mark.parametrize(("weapon", "lost"), [("dagger", 0), ("sword", 3), ("two_handed_sword", 5)])
def test_armour_can_soak_damage_instead(weapon, lost):
    arena = duel(rulings=SOAKING, A={"weapon": weapon}, b={"armour": "chain"})
    assert arena.do(Strike("A", "b"), dice=[12, 7]).lost("b") == lost


def test_all_weapons_do_1d8_and_bare_hands_1d2():
    world = duel(A={"weapon": None}).world
    assert {str(weapon.damage) for weapon in world.tables.weapons.values()} == {"1d8"}
    assert str(plan_attack(world, "A", "b", "strike").damage) == "1d2"


@pytest.mark.parametrize(("weapon", "bonus"), [("bow", 0), ("musket", 1)])
def test_a_shot_uses_the_bonus_of_its_category(weapon, bonus):
    world = Arena("A . b", A={"weapon": weapon, "character_class": "specialist"}).world
    assert total(plan_attack(world, "A", "b", "shoot").bonuses) == bonus


def test_walls_block_a_shot():
    assert Arena("A # b", A={"weapon": "bow"}).refused(Shoot("A", "b")) == "no-sight"


def test_nobody_shoots_from_contact():
    arena = Arena("A 1 b", A={"weapon": "bow"})
    assert arena.refused(Shoot("A", "b", path=arena.path("1"))) == "in-contact"


def test_a_firearm_takes_two_actions_to_reload():
    arena = Arena("A . . b", A={"weapon": "musket"}).do(Shoot("A", "b"), dice=[2])
    for _ in range(2):
        assert arena.next_round().refused(Shoot("A", "b")) == "not-loaded"
        arena.do(Load("A"))
    assert arena.next_round().do(Shoot("A", "b"), dice=[15, 6]).lost("b") == 6


def test_who_has_shot_does_not_strike_in_that_round():
    arena = Arena("A 1 b", A={"weapon": "bow"}).do(Shoot("A", "b"), dice=[2])
    arena.do(Move("b", path=arena.path("1")))
    assert (arena.fight.phase, arena.waiting) == ("melee", "b")
    assert arena.refused(Strike("A", "b")) == "not-your-turn"


def test_at_0_hit_points_a_figure_is_out():
    arena = duel(b={"health": 3}).do(Strike("A", "b"), dice=[15, 8])
    assert (arena["b"].health, arena.fight) == (0, None)


@pytest.mark.parametrize(
    ("setup", "bonus", "value", "sides", "soaked"),
    [
        ({"A": FIGHTER, "b": {"armour": "chain", "shield": "shield"}}, 2, 17, 8, 0),
        ({"A": {"weapon": "dagger"}, "b": {"armour": "plate"}}, 0, 24, 8, 0),
        ({"A": FIGHTER | {"level": 12, "weapon": None}}, 13, 12, 2, 0),
        ({"rulings": SOAKING, "b": {"armour": "chain", "shield": "shield"}}, 0, 13, 8, 4),
    ],
)
def test_the_procedure_the_plan_and_icepool_agree(setup, bonus, value, sides, soaked):
    def loss(die, damage):
        return max(0, damage - soaked) if die == 20 or (die > 1 and die + bonus >= value) else 0

    die = icepool.map(loss, icepool.d20, icepool.d(sides))
    expected = {points: Fraction(ways, die.denominator()) for points, ways in die.items()}
    world, played = duel(**setup).world, Counter()
    for chance, after in outcomes(world, Strike("A", "b")):
        played[20 - after.figures["b"].health] += chance
    assert played == plan_attack(world, "A", "b", "strike").losses() == expected


def test_a_caster_is_hit_without_a_roll_and_the_spell_survives():
    arena = Arena("A b", b=MAGE).do(cast("b", "spark", "A")).until("melee", "A")
    assert arena.do(Strike("A", "b"), dice=[6]).lost("b") == 6
    assert arena.rest(dice=[0, 7]).lost("A") == 7


def test_attacks_on_a_caster_can_be_rolled_instead():
    arena = Arena("A b", b=MAGE, rulings={"helpless": "no_defence"}).do(cast("b", "spark", "A"))
    arena.until("melee", "A").do(Strike("A", "b"), dice=[6])
    assert (arena.lost("b"), arena.pending) == (0, [])


def test_a_shot_at_a_caster_is_rolled():
    arena = Arena("A . b", A={"weapon": "bow"}, b=MAGE).do(cast("b", "spark", "A"))
    assert arena.do(Shoot("A", "b"), dice=[6]).lost("b") == 0


def test_after_a_fight_nobody_loads_a_firearm_that_they_no_longer_have():
    arena = Arena("A . b", A={"loading": {"pistol": 1}}).do(EndFight())
    assert "loads" not in arena.transcript()
