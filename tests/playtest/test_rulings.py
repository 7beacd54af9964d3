"""A ruling counts where it decided something, and not in the case beside that."""

import pytest

from tests.playtest.scripted import Script, arisen
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice
from tischrunde.rulesets.alpha.rules import improvising as alpha
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.combat.turn import StartFight
from tischrunde.rulesets.kerr.rules.improvising import Brawl, Harm
from tischrunde.rulesets.kerr.rules.objects.handling import Open
from tischrunde.rulesets.kerr.rules.objects.spells import CastAtObject
from tischrunde.tabletop.map.riding import SetMount

SWORD, BOW = {"weapon": "sword"}, {"weapon": "bow", "items": {"arrows": 5}}


def kerr(drawing, *, fight=False, **figures):
    s = Script("kerr", Arena(drawing, start=False, rulings={"forced_retreats": False}, **figures))
    if fight:
        s.do(StartFight())
    return s


def counted(s):
    return arisen(s.data()["periods"][0])


@pytest.mark.parametrize(
    ("attacker", "target", "dice", "rulings"),
    [
        (SWORD, {"armour": "leather"}, (10, 5), {}),
        (SWORD, {}, (4, 5), {}),
        (SWORD, {"armour": "leather"}, (4, 5), {"order_of_damage": 1}),
        (SWORD, {}, (17,), {}),
        ({}, {}, (17,), {"fumbles": 1}),
        ({}, {}, (10, 5), {"bare_hands": 1}),
        ({"weapon": "great_sword"}, {}, (10, 5), {"great_sword": 1}),
        ({"weapon": "great_sword", "shield": "small_shield"}, {}, (10, 5), {}),
        (SWORD | {"skills": ()}, {}, (15,), {}),
        (SWORD | {"skills": ("sword",), "shield": "small_shield"}, {}, (15,), {"missing_skill": 1}),
        (SWORD | {"stance": "kneeling"}, {}, (15,), {"stances": 1}),
    ],
)
def test_a_blow_in_kerr(attacker, target, dice, rulings):
    s = kerr("A b", A=attacker, b=target)
    s.do(Brawl("A", "b"), *dice)
    assert counted(s) == rulings


@pytest.mark.parametrize(
    ("figure", "attribute", "total", "rulings"),
    [
        ({}, "dx", 10, {}),
        ({"armour": "leather"}, "dx", 10, {"adjusted_dx": 1}),
        ({"health": 5}, "iq", 10, {}),
        ({"health": 5}, "st", 10, {"wounds": 1}),
        ({}, "iq", 3, {"criticals_outside_attacks": 1}),
    ],
)
def test_a_check_in_kerr(figure, attribute, total, rulings):
    s = kerr("A b", A=figure)
    s.do(MakeCheck("A", attribute), total)
    assert counted(s) == rulings


@pytest.mark.parametrize(("run", "rulings"), [("1", {"charge": 1}), ("12", {})])
def test_only_the_shortest_run_rests_on_our_reading_of_a_charge(run, rulings):
    arena = Arena(f"A {' '.join(run)} b", start=False, A={"weapon": "spear"})
    s = Script("kerr", arena)
    s.do(StartFight())
    s.do(Attack("A", "b", path=arena.path(run)), 10, 1)
    assert counted(s) == rulings


@pytest.mark.parametrize(("hexes", "rulings"), [(4, {"range": 1}), (5, {})])
def test_a_full_range_step_needs_no_ruling(hexes, rulings):
    s = kerr(f"A {'. ' * (hexes - 1)}b", fight=True, A=BOW)
    s.do(Shoot("A", "b"), 15)
    assert counted(s) == rulings


@pytest.mark.parametrize(
    ("total", "rulings"), [(15, {"dodge_covers": 1}), (22, {"dodge_covers": 1, "four_dice": 1})]
)
def test_the_second_blow_at_a_dodger(total, rulings):
    s = kerr("b A c", fight=True, b=SWORD, c=SWORD)
    s.do(Dodge("A"))
    s.do(Attack("b", "A"))
    s.do(Attack("c", "A"), 15, total)
    assert counted(s) == rulings


@pytest.mark.parametrize(("total", "rulings"), [(10, {"traps": 1}), (15, {})])
def test_a_check_against_harm(total, rulings):
    s = kerr("A b")
    s.do(Harm(("A",), Dice.parse("6"), armour=False, save="dx"), total)
    assert counted(s) == rulings


def test_mounting():
    s = kerr("A H . b", H={"creature": True})
    s.do(SetMount("A", "H", overrule=True))
    assert counted(s) == {"riding": 1}


@pytest.mark.parametrize(
    ("weapon", "armour", "dice", "rulings"),
    [
        ("sword", "chain", (11,), {}),
        ("sword", "chain", (15,), {"armour_effect": 1}),
        ("sword", "chain", (20, 1), {}),
        ("dagger", "plate", (20, 1), {"extremes": 1, "double_and_half": 1}),
        (None, None, (15, 1), {"bare_hands": 1}),
    ],
)
def test_a_blow_in_alpha(weapon, armour, dice, rulings):
    s = Script("alpha", AlphaArena("A b", start=False, A={"weapon": weapon}, b={"armour": armour}))
    s.do(alpha.Brawl("A", "b"), *dice)
    assert counted(s) == {"attack_roll": 1, **rulings}


@pytest.mark.parametrize("fight", [False, True])
def test_opening_a_door_counts_only_in_a_fight(fight):
    s = kerr("A+. . b", fight=fight)
    s.do(Open("A", "door1"))
    assert counted(s).get("handling", 0) == fight


@pytest.mark.parametrize(("total", "count"), [(10, 1), (15, 0)])
def test_a_spell_at_a_door_counts_if_it_hits(total, count):
    s = kerr("A .+. b", A={"skills": ("gather_energy",), "charges": 1})
    s.do(CastAtObject("A", "door1", "energy_ball"), total, *[3] * count)
    assert counted(s).get("spells_at_doors", 0) == count
