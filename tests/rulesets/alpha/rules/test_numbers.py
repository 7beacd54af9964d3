"""Numbers of the text and of our rulings take effect when a house rule changes them."""

from tests.rulesets.alpha.arena import MAGE, Arena, tables_with
from tischrunde.dice import SaveGrade
from tischrunde.engine import evolve
from tischrunde.rulesets.alpha.rules.character.derived import parry_value
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.phases import allowance
from tischrunde.rulesets.alpha.rules.world import Declaration


def test_what_a_partial_save_leaves():
    rulings = tables_with(partial_save_percent=75).rulings
    assert {grade: rulings.after_save(9, grade) for grade in SaveGrade} == {
        SaveGrade.NONE: 9,
        SaveGrade.PARTIAL: 6,
        SaveGrade.FULL: 0,
    }


def test_a_1_can_hit_once_the_extremes_do_not_decide():
    arena = Arena("A b", A={"natural_bonus": 30}, rulings={"extremes_decide": False})
    assert arena.until("melee", "A").do(Strike("A", "b"), dice=[1, 2]).lost("b") == 2


def test_the_movement_of_a_withdrawal():
    arena = Arena("b A", rulings={"withdrawal_percent": 25})
    arena.do(Declare("A", Declaration("withdrawal")), Declare("b"))
    assert allowance(arena.world, arena["A"]) == 2


def test_the_level_in_a_parry_out_of_turn():
    tables, mage = tables_with(parry_level_percent=25), evolve(Arena("A b", A=MAGE)["A"], level=8)
    assert parry_value(tables, mage, False) - parry_value(tables, mage, True) == 6
