import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon, PickUp
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.tabletop.map.placement import Place


def test_picking_up_a_dropped_weapon_is_the_whole_action():
    arena = Arena("A b", A={"weapon": "sword"}).do(Attack("A", "b"), dice=[17]).rest()
    arena.do(PickUp("A", "sword"))
    assert (arena["A"].weapon, arena.world.scene.ground, arena.fight.side) == ("sword", (), FOES)


def test_a_destroyed_weapon_is_gone_and_a_spare_of_its_kind_has_to_be_drawn():
    arena = Arena("A b", A={"weapon": "sword", "items": {"sword": 2}})
    arena.do(Attack("A", "b"), dice=[18]).rest()
    assert (arena["A"].weapon, arena["A"].items) == (None, {"sword": 1})
    assert arena.refused(PickUp("A", "sword")) == "nothing-there"
    assert arena.do(ChangeWeapon("A", "sword"))["A"].weapon == "sword"


def knife_on_the_ground(**values):
    arena = Arena("A . . . B c", A=values, B={"weapon": "knife"})
    return arena.do(Attack("B", "c")).rest(dice=[17]).rest()


def test_a_weapon_is_picked_up_from_a_neighbouring_hex_after_two_hexes_at_most():
    arena = knife_on_the_ground()
    assert arena.refused(PickUp("A", "knife", path=arena.line("A", 2))) == "nothing-there"
    assert arena.refused(PickUp("A", "knife", path=arena.line("A", 3))) == "too-far"
    arena.do(Place("A", arena.line("A", 1)[0]))
    assert arena.do(PickUp("A", "knife", path=arena.line("A", 2)))["A"].weapon == "knife"


def test_a_weapon_too_heavy_to_use_is_picked_up_but_not_wielded():
    arena = knife_on_the_ground(st=7)
    arena.do(Place("A", arena.line("A", 3)[-1]), PickUp("A", "knife"))
    assert (arena["A"].weapon, arena["A"].items) == (None, {"knife": 1})


@pytest.mark.parametrize(("held", "on_arm"), [("two_handed_sword", True), ("sword", False)])
def test_picking_up_frees_only_a_shield_that_a_two_handed_weapon_had_slung(held, on_arm):
    arena = knife_on_the_ground(weapon=held, shield="small_shield", shield_slung=True)
    arena.do(Place("A", arena.line("A", 3)[-1]), PickUp("A", "knife"))
    assert (arena["A"].weapon, arena["A"].shield_on_arm) == ("knife", on_arm)


def test_the_shield_goes_to_the_back_for_a_two_handed_weapon_and_returns_after_it():
    gear = {"weapon": "sword", "shield": "small_shield", "items": {"two_handed_axe": 1}}
    arena = Arena("A", A=gear, start=False)
    assert not arena.do(ChangeWeapon("A", "two_handed_axe"))["A"].shield_on_arm
    assert arena.do(ChangeWeapon("A", "sword"))["A"].shield_on_arm


def test_changing_weapons_allows_two_hexes_and_none_in_contact():
    spare = {"items": {"knife": 1}}
    arena = Arena("A . . . . B c\n . . . . . 1 .", A=spare, B=spare)
    assert arena.refused(ChangeWeapon("A", "knife", path=arena.line("A", 3))) == "too-far"
    assert arena.refused(ChangeWeapon("B", "knife", path=arena.path("1"))) == "in-contact"
    arena.do(ChangeWeapon("A", "knife", path=arena.line("A", 2)), ChangeWeapon("B", "knife"))
    assert (arena["A"].weapon, arena["B"].weapon, arena.fight.side) == ("knife", "knife", FOES)


def test_only_an_owned_and_usable_weapon_can_be_drawn():
    arena = Arena("A b", A={"st": 10, "items": {"sword": 1}})
    assert arena.refused(ChangeWeapon("A", "knife")) == "not-owned"
    assert arena.refused(ChangeWeapon("A", "sword")) == "too-weak"
