"""What the table proposes, and what it says about it."""

import pytest

from tests.rulesets.alpha.arena import MAGE, Arena
from tischrunde.engine import Aim
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Shoot
from tischrunde.rulesets.alpha.rules.offers.status import card
from tischrunde.rulesets.alpha.rules.world import Declaration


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


@pytest.mark.parametrize("way_out", ["flight", "withdrawal"])
def test_whoever_leaves_the_melee_is_offered_no_charge(way_out):
    arena = Arena("b A 1 2 c").do(Declare("A", Declaration(way_out))).until("move", "A")
    offers = [offer for mark in (None, "b", "c", "2") for offer in arena.tap("A", mark)]
    assert [o.command for o in offers if isinstance(o.command, Move) and o.command.target] == []
    assert arena.refused(Move("A", "c", path=arena.path("12"))) == "leaving"
    assert arena.refused(Move("A", path=arena.path("12"))) == "leaving"
    assert arena.do(Move("A", path=arena.path("1")))["A"].at == arena.path("1")[-1]


def test_a_shot_says_how_long_the_reloading_will_take():
    shot = offered(Arena("A . . b", A={"weapon": "musket"}))[0]
    assert ENGLISH(shot.detail).startswith("Actions to reload afterwards: 2.")


def test_a_shooters_card_says_whether_the_gun_is_loaded():
    arena = Arena("A . . b", A={"weapon": "musket"})
    assert ENGLISH(card(arena.world, "A").shots) == "loaded"
    arena.do(Shoot("A", "b"), dice=[2])
    assert ENGLISH(card(arena.world, "A").shots) == "reloading, 2 to go"
    assert card(arena.world, "b").shots is None
