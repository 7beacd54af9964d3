"""What the table proposes, and what it says about it."""

from tests.alpha.arena import MAGE, Arena
from tischrunde.engine import Aim
from tischrunde.rulesets.alpha.arms import ChangeWeapon
from tischrunde.rulesets.alpha.striking import Strike
from tischrunde.wording import ENGLISH


def offered(arena, letter="A"):
    return arena.offers(arena.world, letter, Aim())


def test_an_area_spell_names_whom_it_hits_and_warns_of_friends():
    arena = Arena("A b c", A=MAGE | {"level": 9})
    [burst] = [offer for offer in offered(arena) if offer.endangered]
    assert ENGLISH(burst.label).endswith("(also hits A)")
    assert ENGLISH(burst.detail).startswith("Affects: b, A, c · ")


def test_the_sword_is_drawn_before_the_dagger():
    arena = Arena("A b", A={"weapon": "bow", "items": {"dagger": 1, "sword": 1}})
    assert offered(arena.until("melee", "A"))[0].command == ChangeWeapon("A", "sword")


def test_of_two_neighbours_the_one_without_plate_is_struck():
    arena = Arena("b A c", b={"armour": "plate", "health": 19}).until("melee", "A")
    assert offered(arena)[0].command == Strike("A", "c")


def test_no_move_offers_to_turn():
    moves = offered(Arena("A . . b").until("move", "A"))
    assert {offer.facing for offer in moves} == {None}
