import pytest

from tests.arena import NORTH_EAST, WEST
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES
from tischrunde.rulesets.kerr.rules.combat.actions import Run, StandBy
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.offers.menu import reach

FIELD = "A . . . . . . . . . . . . b"


@pytest.mark.parametrize(("armour", "ma"), [(None, 10), ("leather", 9), ("plate", 7)])
def test_running_goes_up_to_the_adjusted_ma(armour, ma):
    arena = Arena(FIELD, A={"armour": armour})
    assert arena.refused(Run("A", path=arena.line("A", ma + 1))) == "too-far"
    assert arena.do(Run("A", path=arena.line("A", ma)))["A"].at.q == ma


@pytest.mark.parametrize(
    "action", [lambda path: Dodge("A", path=path), lambda path: Attack("A", "b", path=path)]
)
def test_charging_and_dodging_go_up_to_half_the_ma_rounded_down(action):
    arena = Arena("A . . . . . b", A={"ma": 9})
    assert arena.refused(action(arena.line("A", 5))) == "too-far"
    arena = Arena("A . . . . b", A={"ma": 9})
    assert arena.do(action(arena.line("A", 4)))["A"].at.q == 4


@pytest.mark.parametrize("ground", ":T~")
def test_rough_ground_forest_and_water_cost_two(ground):
    arena = Arena(f"A {ground} 1 . . . b", A={"ma": 3})
    assert max(at.q for at in reach(arena.world, "A")) == 2
    assert arena.refused(Run("A", path=arena.line("A", 3))) == "too-far"


@pytest.mark.parametrize(
    ("between", "code"), [("#", "no-room"), ("~", "cannot-swim"), ("B", "occupied")]
)
def test_walls_figures_and_water_in_metal_armour_block_the_way(between, code):
    arena = Arena(f"A {between} . . b", A={"armour": "partial_metal"})
    assert arena.refused(Run("A", path=arena.line("A", 2))) == code


def test_a_fallen_enemy_neither_blocks_nor_makes_contact():
    arena = Arena("A b . 1 . c", b={"health": 0})
    assert arena.do(Run("A", path=arena.line("A", 3)))["A"].at == arena.marks["1"]


def test_a_path_has_no_gaps():
    arena = Arena("A . 1 . b")
    assert arena.refused(Run("A", path=arena.path("1"))) == "broken-path"


@pytest.mark.parametrize("facing", range(6))
def test_a_move_ends_on_entering_contact_whatever_the_facing(facing):
    arena = Arena("A 1 2 3\n . . b .", b={"facing": facing})
    assert arena.refused(Run("A", path=arena.path("123"))) == "stopped"
    assert arena.do(Run("A", path=arena.path("12")))["A"].at == arena.marks["2"]


def test_in_contact_there_is_no_running_and_a_sidestep_is_one_hex():
    arena = Arena("3 A b\n . 1 2")
    assert arena.refused(Run("A", path=arena.path("3"))) == "in-contact"
    assert arena.refused(Attack("A", "b", path=arena.path("12"))) == "stopped"
    assert arena.refused(Dodge("A", path=arena.path("3"))) == "loses-contact"
    assert arena.do(Dodge("A", path=arena.path("1")))["A"].at == arena.marks["1"]


def test_a_sidestep_keeps_every_contact():
    arena = Arena("c A b\n . 1 .")
    assert arena.refused(Attack("A", "b", path=arena.path("1"))) == "loses-contact"


def test_facing_is_chosen_or_else_towards_the_target_or_the_nearest_enemy():
    assert Arena("b A c").do(Attack("A", "b"))["A"].facing == WEST
    assert Arena("b . A . . c").do(StandBy("A"))["A"].facing == WEST
    assert Arena("b A c").do(Attack("A", "b", facing=NORTH_EAST))["A"].facing == NORTH_EAST


def disengaged(**options):
    arena = Arena("1 A b", b={"weapon": "sword"}, **options)
    return arena.do(Disengage("A", path=arena.path("1")))


def chase(arena):
    return arena.do(Attack("b", "A", path=(arena.marks["A"],))).asked.check.target


def test_breaking_contact_is_one_hex_away_from_an_enemy():
    arena = Arena("2 1 A b . . B\n . . 3 . . . 4")
    assert arena.refused(Disengage("A", path=arena.path("12"))) == "in-contact"
    assert arena.refused(Disengage("A", path=arena.path("3"))) == "keeps-contact"
    assert arena.refused(Disengage("B", path=arena.path("4"))) == "no-contact"


def test_the_enemy_left_behind_has_four_more_dx_but_no_extra_attack():
    arena = disengaged()
    assert arena.pending == []
    assert chase(arena) == 16


def test_the_bonus_ends_once_that_enemy_has_acted():
    assert chase(disengaged().rest().rest()) == 12


def test_the_bonus_lasts_into_the_next_turn_if_the_enemy_had_already_acted():
    arena = Arena("1 A b", initiative={FOES: [6]}).rest()
    assert chase(arena.do(Disengage("A", path=arena.path("1")))) == 16


def test_by_house_rule_the_enemy_strikes_a_parting_blow_instead():
    arena = disengaged(rulings={"disengage": "parting_blow"})
    assert arena.asked.check.target == 16
    arena.roll(15, 3)
    assert (arena.lost("A"), arena["A"].at) == (3, arena.marks["1"])
    assert chase(arena) == 12


def test_who_falls_to_a_parting_blow_does_not_get_away():
    arena = disengaged(A={"st": 3}, rulings={"disengage": "parting_blow"}).roll(10, 3)
    assert (arena["A"].at, arena.fight) == (arena.marks["A"], None)


HIDDEN = {"hidden": True}


def test_a_hidden_figure_makes_no_contact_and_changes_no_offered_path():
    arena = Arena("A 1 2 3 . b\n . h . . . .", h=HIDDEN)
    assert reach(arena.world, "A") == reach(Arena("A 1 2 3 . b\n . . . . . .").world, "A")
    assert arena.refused(Attack("A", "h", path=arena.path("1"))) == "target-gone"
    arena.do(Run("A", path=arena.path("123")))
    assert (arena["A"].at, arena["h"].hidden) == (arena.marks["3"], True)


def test_bumping_into_a_hidden_figure_ends_the_move_and_reveals_it():
    arena = Arena("A 1 h . . b", h=HIDDEN)
    arena.do(Run("A", path=arena.line("A", 3)))
    assert (arena["A"].at, arena["h"].hidden) == (arena.marks["1"], False)


@pytest.mark.parametrize(("drawing", "loss"), [("A . h . b", 6), ("A h . . b", 3)])
def test_a_charge_cut_short_doubles_only_after_at_least_one_hex(drawing, loss):
    arena = Arena(drawing, A={"weapon": "spear"}, h=HIDDEN)
    assert arena.do(Attack("A", "b", path=arena.line("A", 3)), dice=[10, 3]).lost("h") == loss


def test_a_hidden_figure_is_revealed_by_its_attack():
    arena = Arena("A h", h=HIDDEN).rest()
    assert arena["h"].hidden
    assert not arena.do(Attack("h", "A"))["h"].hidden


def test_a_hidden_figure_is_in_no_contact_and_so_may_charge_from_next_door():
    arena = Arena("A h .\n 2 1 .", h={"hidden": True, "weapon": "spear"}).rest()
    assert arena.do(Attack("h", "A", path=arena.path("12")), dice=[10, 3]).lost("A") == 6
