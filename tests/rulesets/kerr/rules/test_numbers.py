"""Numbers of the text and of our rulings take effect when a house rule changes them."""

from fractions import Fraction

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice, Grade
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.actions import Pace
from tischrunde.rulesets.kerr.rules.combat.attack_records import Attacked
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.improvising import Harm
from tischrunde.rulesets.kerr.rules.offers.menu import reach


@pytest.mark.parametrize(("shown", "loss"), [(3, 10), (4, 2), (5, 2)])
def test_the_factors_of_criticals(shown, loss):
    arena = Arena("A b", A={"weapon": "sword"}, rulings={"triple_factor": 5, "double_factor": 1})
    assert arena.do(Attack("A", "b"), dice=[shown, 2]).lost("b") == loss


def test_the_half_move():
    arena = Arena("A . b", A={"ma": 10}, rulings={"half_move_percent": 75})
    assert Pace.HALF.allowance(arena.world, arena["A"]) == 7


@pytest.mark.parametrize(("run", "loss"), [(2, 6), (3, 3)])
def test_the_run_up_of_a_charge(run, loss):
    arena = Arena("A . . b", A={"weapon": "spear"}, rulings={"charge_run": run})
    assert arena.do(Attack("A", "b", path=arena.line("A", 2)), dice=[8, 3]).lost("b") == loss


def test_the_penalty_for_missing_strength():
    rulings = {"below_min_st": "dx_penalty", "weakness_penalty": -3}
    for shown, loss in (6, 4), (7, 0):
        arena = Arena("A b", A={"st": 10, "dx": 12, "weapon": "sword"}, rulings=rulings)
        assert arena.do(Attack("A", "b"), dice=[shown, 4][: 2 if loss else 1]).lost("b") == loss


def test_the_penalty_for_range():
    archer = {"dx": 12, "weapon": "bow", "items": {"arrows": 1}}
    arena = Arena("A . . . . b", A=archer, rulings={"range_penalty": -3})
    assert not arena.do(Shoot("A", "b"), dice=[10]).happened(Attacked)[0].result.grade.succeeds


def test_the_damage_left_after_a_check():
    arena = Arena("A b", rulings={"saved_damage_percent": 25}, start=False)
    assert arena.do(Harm(("A",), Dice.of(2, 6), True, "dx"), dice=[9, 9]).lost("A") == 2


@pytest.mark.parametrize("command", [Attack("A", "b"), MakeCheck("A", "dx")])
def test_the_sides_of_the_check_dice(command):
    arena = Arena("A b", A={"dx": 10, "weapon": "sword"}, rulings={"check_sides": 8})
    check = arena.do(command).asked.check
    assert (check.dice, check.success) == (Dice.of(3, 8), Fraction(120, 512))
    assert check.chances()[Grade.TRIPLE] == Fraction(1, 512)


def test_a_longer_sidestep_keeps_contact_all_the_way():
    arena = Arena("A b 3\n 1 2 .", A={"weapon": "sword"}, rulings={"sidestep": 2})
    assert arena.refused(Dodge("A", path=arena.path("123"))) == "in-contact"
    assert arena.tap("A", "2")[0].command == Attack("A", "b", path=arena.path("12"))
    assert reach(arena.world, "A") == {
        arena.marks["1"]: (arena.marks["A"], True),
        arena.marks["2"]: (arena.marks["1"], True),
    }
    assert arena.do(Dodge("A", path=arena.path("12")))["A"].at == arena.marks["2"]
    detour = Arena("1 A b\n 2 3 .", rulings={"sidestep": 3})
    assert detour.refused(Dodge("A", path=detour.path("123"))) == "loses-contact"


def test_a_further_enemy_ends_a_longer_sidestep():
    arena = Arena(". A b .\n . 1 2 .\n. c . .", rulings={"sidestep": 2})
    assert arena.refused(Dodge("A", path=arena.path("12"))) == "stopped"


def test_a_longer_step_back():
    arena = Arena("3 2 1 A b", rulings={"step_back": 2})
    away = Disengage("A", path=arena.path("12"))
    assert arena.refused(Disengage("A", path=arena.path("123"))) == "in-contact"
    assert arena.tap("A", "2")[0].command == away
    assert away in [offer.command for offer in arena.tap("A")]
    assert arena.do(away)["A"].at == arena.marks["2"]


@pytest.mark.parametrize("drawing", ["A b 1 . 9 .", "A b 1 9 # ."])
def test_a_longer_retreat_goes_as_far_as_the_way_is_free(drawing):
    arena = Arena(drawing, A={"weapon": "sword"}, rulings={"retreat_distance": 3})
    arena.do(Attack("A", "b"), dice=[10, 2]).rest()
    assert arena.tap("A")[0].endangered[-1] == arena.marks["9"]
    arena.do(ForceRetreat("A", "b", arena.marks["1"], follow=True))
    assert (arena["A"].at, arena["b"].at) == (arena.marks["b"], arena.marks["9"])
