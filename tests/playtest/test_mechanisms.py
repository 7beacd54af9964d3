"""Manoeuvres and traits in the report, against a separate count."""

import tomllib
from itertools import product
from statistics import fmean

import pytest

from tests.playtest.scripted import Script, figures
from tests.playtest.test_alpha_evening import SIXES, left
from tests.playtest.test_kerr_evening import factor
from tests.rulesets.alpha import arena as alpha
from tests.rulesets.kerr import arena as kerr
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.layers import with_house_rules
from tischrunde.rulesets.alpha.rules.combat import manoeuvres as alpha_manoeuvres
from tischrunde.rulesets.alpha.rules.combat import round as rounds
from tischrunde.rulesets.alpha.rules.magic.effects import CastSpell
from tischrunde.rulesets.kerr.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves, StartFight
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import DictateRoll

THREE_DICE = [sum(faces) for faces in product(range(1, 7), repeat=3)]
BASH = """
[manoeuvres.Bash]
check = "attack"
success = [{ kind = "damage", dice = "1d4", armour = true }]

[manoeuvres.Idle]
target = "self"
success = [{ kind = "healing", dice = "2" }]

[traits.Spite]
everyone = true
when = "wounded"
only = { damage_at_least = 2 }
effects = [{ kind = "damage", dice = "1", on = "other" }]
"""
TRIP = """
[manoeuvres.Trip]
check = "dx"
against = "dx"
success = [{ kind = "knock_down" }]
"""
FIERCE = """
[traits.Fierce]
everyone = true
when = "attacking"
effects = [{ kind = "damage_bonus", dice = "1d4" }, { kind = "damage_factor", percent = 150 }]

[traits.Venom]
everyone = true
when = "hitting"
effects = [{ kind = "damage", dice = "1d6" }]
"""


def script(rules, house_rules, drawing, **more):
    arena = {"kerr": kerr, "alpha": alpha}[rules].Arena(drawing, start=False, **more)
    s = Script(rules, arena)
    tables = with_house_rules(s.world.tables, tomllib.loads(house_rules), "test", rules)
    s.do(ChangeRules(changes_between(s.world.tables, tables)))
    return s


def test_a_bash_in_kerr():
    s = script("kerr", BASH, "A b", b={"armour": "leather"})
    s.do(StartFight())
    for dice in ((10, 4), (14,)):
        s.do(DoManoeuvre("A", "bash", "b"), *dice)
        s.do(EndMoves())
    assert [s.world.figures[key].health for key in "Ab"] == [20 - 1, 20 - 2]
    data = s.data()
    chance = fmean(total <= 12 for total in THREE_DICE)
    expected = (2, 1, 2 * chance, 2, fmean((0, 0, 1, 2)))
    assert figures(data["periods"][0]["manoeuvres"]["bash"]) == pytest.approx(expected)
    assert data["never_used"]["manoeuvres"] == ["idle"]
    assert data["periods"][0]["weapons"] == {}


def test_a_bash_in_alpha():
    s = script("alpha", BASH, "A b")
    s.do(rounds.StartFight())
    s.do(rounds.EndMoves())
    s.do(alpha_manoeuvres.DoManoeuvre("A", "bash", "b"), 15, 3)
    row = s.data()["periods"][0]["manoeuvres"]["bash"]
    assert figures(row) == pytest.approx((1, 1, 9 / 20, 3, 2.5))


def test_a_manoeuvre_without_a_check_is_no_try():
    s = script("kerr", BASH, "A . b", A={"health": 5})
    s.do(StartFight())
    s.do(DoManoeuvre("A", "idle"))
    row = s.data()["periods"][0]["manoeuvres"]["idle"]
    assert (row["uses"], row["hits"]["count"], row["healed"]) == (1, 0, 2)


def test_a_contest_and_one_whose_first_roll_was_dictated():
    s = script("kerr", TRIP, "A b")
    s.do(StartFight())
    s.do(DoManoeuvre("A", "trip", "b"), 12, 8)
    s.do(EndMoves())
    s.do(DictateRoll("A", 6))
    s.do(DoManoeuvre("A", "trip", "b"), 12)
    row = s.data()["periods"][0]["manoeuvres"]["trip"]
    # With equal DX, the lower total wins.
    chance = fmean(own < other for own in THREE_DICE for other in THREE_DICE)
    assert figures(row) == pytest.approx((2, 0, chance, 0, 0))
    assert row["set_aside"] == {"dictated": 1}


def test_a_weapons_promise_has_its_traits_and_not_what_they_set_off():
    s = script("kerr", FIERCE, "A b", A={"weapon": "club"})
    s.do(Brawl("A", "b"), 10, 7, 5)
    assert s.world.figures["b"].health == 20 - 10 - 5
    throws = product(THREE_DICE, range(1, 11), range(1, 5))
    mean = fmean((a + b) * factor(total, 12) * 3 // 2 for total, a, b in throws)
    assert figures(s.data()["periods"][0]["weapons"]["club"])[3:] == pytest.approx((10, mean))


def test_so_has_an_alpha_spells():
    s = script("alpha", FIERCE, "M . b", M=alpha.MAGE)
    s.do(CastSpell("M", "ember_burst", "b"), 0, 4, 3, 5)
    assert s.world.figures["b"].health == 20 - 10 - 5
    throws = product(range(1, 7), range(1, 5), SIXES)
    mean = fmean(left((a + b) * 3 // 2, sixes) for a, b, sixes in throws)
    row = s.data()["periods"][0]["spells"]["ember_burst"]
    assert figures(row)[3:] == pytest.approx((10, mean))


def test_an_alpha_spell_that_waits_for_its_dice_promises_no_damage_yet():
    s = script("alpha", FIERCE, "M . b", M=alpha.MAGE)
    s.do(CastSpell("M", "spark", "b"), 0)
    row = s.data()["periods"][0]["spells"]["spark"]
    assert (row["damage"]["count"], row["set_aside"]) == (0, {"unfinished": 1})
