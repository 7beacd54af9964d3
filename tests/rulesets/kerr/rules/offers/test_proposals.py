import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon, PickUp
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack

SWORD = {"weapon": "sword"}


def proposed(arena, mark=None):
    offer = arena.tap("A", mark)[0]
    assert offer.refusal is None
    return offer.command


@pytest.mark.parametrize(("rough", "preferred"), [(".", "b"), (":", "c")])
def test_the_enemy_with_the_cheapest_path_is_preferred_and_not_the_nearest(rough, preferred):
    arena = Arena(f"b {rough} {rough} A . . . c", A=SWORD)
    assert proposed(arena).target == preferred


@pytest.mark.parametrize("mark", [None, "b"])
def test_an_enemy_within_half_the_ma_is_charged_and_one_beyond_is_run_at(mark):
    arena = Arena("A . . . . . b", A=SWORD)
    assert proposed(arena, mark) == Attack("A", "b", path=arena.line("A", 5))
    arena = Arena("A . . . . . . b", A=SWORD)
    assert proposed(arena, mark) == Run("A", path=arena.line("A", 6))


def test_a_run_at_a_far_enemy_stops_at_the_ma():
    arena = Arena("A . . . . . b", A={"ma": 3})
    assert proposed(arena, "b") == Run("A", path=arena.line("A", 3))


def test_a_tap_on_a_free_hex_runs_there_or_charges_from_there():
    arena = Arena("A 1 2 b", A=SWORD)
    assert proposed(arena, "1") == Run("A", path=arena.path("1"))
    assert proposed(arena, "2") == Attack("A", "b", path=arena.path("12"))


def test_in_contact_a_tap_attacks_sidesteps_or_breaks_contact():
    arena = Arena("2 A b\n . 1 .", A=SWORD)
    assert proposed(arena, "b") == Attack("A", "b")
    assert proposed(arena, "1") == Attack("A", "b", path=arena.path("1"))
    assert proposed(arena, "2") == Disengage("A", path=arena.path("2"))


@pytest.mark.parametrize(("drawing", "code"), [("A # 1 . b", "no-way"), ("A . . 1 . b", "too-far")])
def test_a_tap_out_of_reach_says_why(drawing, code):
    assert Arena(drawing, A={"ma": 2}).tap("A", "1")[0].refusal.code == code


def test_last_turns_target_is_proposed_again():
    arena = Arena("b A c", A=SWORD, b={"st": 5}).do(Attack("A", "c"), dice=[13]).rest()
    assert proposed(arena) == Attack("A", "c")


@pytest.mark.parametrize(
    ("total", "action"), [(17, PickUp("A", "sword")), (18, ChangeWeapon("A", "knife"))]
)
def test_who_lost_a_weapon_is_proposed_to_get_one(total, action):
    arena = Arena("A b", A={"weapon": "sword", "items": {"knife": 1}})
    assert proposed(arena.do(Attack("A", "b"), dice=[total]).rest()) == action


def test_without_a_usable_weapon_bare_hands_are_proposed():
    assert proposed(Arena("A b", A={"weapon": "bow"})) == Attack("A", "b", bare_hands=True)


def test_nothing_is_offered_out_of_turn():
    assert Arena("A b").tap("b") == []


def test_all_attack_moves_the_nearest_first():
    arena = Arena("B A . . c\n . . . . .").do(AllAttack(("B", "A")))
    assert [pending.request.attacker for pending in arena.pending] == ["A", "B"]


def test_a_creature_does_not_trade_its_claws_for_what_lies_about():
    claws = NaturalAttack(Name("Klauen", "Claws"), Dice.of(1, 6))
    arena = Arena("A . b", A={"weapon": "light_spear"}, b={"natural_attack": claws})
    arena.do(Shoot("A", "b"), dice=[15])
    assert isinstance(arena.tap("b")[0].command, Attack)


def test_an_action_that_wastes_gathered_energy_says_so_first():
    arena = Arena("A . . b", A={"charges": 2})
    assert "energy fades" in ENGLISH(Dodge("A").offer(arena.world).detail)
