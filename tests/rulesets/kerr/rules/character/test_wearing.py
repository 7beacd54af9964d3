from decimal import Decimal

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx
from tischrunde.rulesets.kerr.rules.character.wearing import Buy, Wear


def shopper(start=False, **own):
    return Arena("A . b", A={"money": Decimal(999)} | own, start=start)


def test_what_is_bought_for_an_empty_slot_is_put_on():
    own = shopper().do(*(Buy("A", item) for item in ("sword", "leather", "small_shield")))["A"]
    assert (own.weapon, own.armour, own.shield_on_arm) == ("sword", "leather", True)


def test_a_second_one_goes_into_the_pack():
    own = shopper(weapon="club", armour="cloth").do(Buy("A", "sword"), Buy("A", "leather"))["A"]
    assert (own.weapon, own.armour, len(own.items)) == ("club", "cloth", 4)


def test_a_weapon_that_is_too_heavy_stays_in_the_pack():
    own = shopper(st=8).do(Buy("A", "sword"))["A"]
    assert (own.weapon, own.items) == (None, {"sword": 1})


def test_a_shield_goes_on_the_back_behind_a_two_handed_weapon():
    own = shopper(weapon="short_bow").do(Buy("A", "small_shield"))["A"]
    assert (own.shield, own.shield_slung) == ("small_shield", True)


def test_armour_that_is_taken_off_is_kept_and_hinders_no_more():
    arena = shopper(armour="leather").do(Wear("A", "leather", on=False))
    assert (arena["A"].items, adjusted_dx(arena.world.tables, arena["A"])) == ({"leather": 1}, 12)
    assert adjusted_dx(arena.world.tables, arena.do(Wear("A", "leather"))["A"]) == 10


@pytest.mark.parametrize(
    ("item", "code"), [("torch", "not-wearable"), ("cloth", "not-owned"), ("leather", "no-change")]
)
def test_bad_input_changes_nothing(item, code):
    assert shopper(armour="leather", items={"torch": 1}).refused(Wear("A", item)) == code


def test_nobody_changes_armour_in_a_fight_unless_overruled():
    arena = shopper(start=True, items={"leather": 1})
    assert arena.refused(Wear("A", "leather")) == "fighting"
    assert arena.do(Wear("A", "leather", overrule=True))["A"].armour == "leather"
