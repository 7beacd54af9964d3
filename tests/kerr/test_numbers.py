"""Numbers of the text and of our rulings take effect when a house rule changes them."""

import pytest

from tests.kerr.arena import Arena
from tischrunde.dice import Dice
from tischrunde.rulesets.kerr.actions import Pace
from tischrunde.rulesets.kerr.attacks import Attacked
from tischrunde.rulesets.kerr.improvising import Harm
from tischrunde.rulesets.kerr.melee import Attack
from tischrunde.rulesets.kerr.shooting import Shoot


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
