"""Stances, the shield's place, flying, surprise, latecomers, fleeing and surrender."""

from tests.arena import WOLVES
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES, PARTY, Condition
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creatures import AddCreatures
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ShiftShield
from tischrunde.rulesets.kerr.rules.combat.leaving import Flee, Surrender
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.stances import GoDown, StandUp
from tischrunde.rulesets.kerr.rules.combat.turn import StartFight
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.sides import NameSide

FIELD = "A . . . . . . . . . . . b"


def test_going_down_allows_half_the_ma_and_then_no_move_until_standing_up():
    arena = Arena(FIELD)
    assert arena.refused(GoDown("A", "kneeling", path=arena.line("A", 6))) == "too-far"
    arena.do(GoDown("A", "kneeling", path=arena.line("A", 5))).rest()
    assert arena.refused(Run("A", path=arena.line("A", 1))) == "down"
    arena.do(StandUp("A")).rest().do(Run("A", path=arena.line("A", 1)))


def test_in_contact_one_may_stand_up_but_not_go_down_or_leave_lying():
    assert Arena("A b").refused(GoDown("A", "lying")) == "in-contact"
    arena = Arena("1 A b", A={"stance": "lying"})
    assert arena.refused(Disengage("A", path=arena.path("1"))) == "down"
    assert arena.tap("A")[0].command == StandUp("A")
    assert arena.do(StandUp("A"))["A"].stance == "standing"


def test_slinging_the_shield_frees_both_hands_for_the_great_sword():
    arena = Arena("A b", A={"weapon": "great_sword", "shield": "large_shield"})
    assert str(Attack("A", "b").plan(arena.world).blow.dice) == "1d12+1"
    arena.do(ShiftShield("A", slung=True)).rest()
    assert str(Attack("A", "b").plan(arena.world).blow.dice) == "1d16"
    assert adjusted_dx(arena.world.tables, arena["A"]) == 12


def test_a_two_handed_weapon_leaves_no_arm_for_the_shield():
    arena = Arena("A b", A={"weapon": "two_handed_axe", "shield": "small_shield"})
    assert arena.refused(ShiftShield("A", slung=False)) == "no-free-hand"


def test_a_flyer_ignores_ground_and_figures_but_not_walls_and_lands_on_a_free_hex():
    arena = Arena("A ~ T c : 1 b", A={"flies": True, "armour": "plate", "ma": 13})
    assert arena.refused(Run("A", path=arena.line("A", 3))) == "occupied"
    arena.do(Attack("A", "b", path=arena.line("A", 5)))
    assert arena["A"].at == arena.marks["1"]
    walled = Arena("A # . . b", A={"flies": True})
    assert walled.refused(Run("A", path=walled.line("A", 2))) == "no-room"


def test_surprise_gives_one_side_the_first_turn_alone():
    arena = Arena("A b", A={"dodge": "ask"}, start=False).do(StartFight(surprise=FOES))
    arena.do(Attack("b", "A"), dice=[15])
    assert (arena.fight.turn, arena.fight.order) == (2, (PARTY, FOES))
    assert "Surprise!" in arena.transcript()


def test_a_latecomer_acts_with_its_side_and_a_new_side_from_the_next_initiative():
    arena = Arena(FIELD).do(AddCreatures("ghoul", side=WOLVES), AddCreatures("ghoul", side=PARTY))
    assert arena.fight.order == (PARTY, FOES)
    assert arena.do(Run("A")).fight.side == PARTY
    assert arena.rest().rest().fight.order == (PARTY, FOES, WOLVES)


def test_the_game_master_names_sides():
    arena = Arena(FIELD).do(NameSide("Stadtwache"), NameSide("Gruft", FOES))
    assert [name.de for name in arena.world.sides.values()] == [
        "Party",
        "Gruft",
        "Wolves",
        "Stadtwache",
    ]
    assert arena.refused(NameSide(" ")) == "bad-name"


def test_a_figure_flees_over_the_edge_if_it_has_a_step_left():
    drawing = ". . . . . .\n 1 2 A . b .\n. . . . . ."
    slow = Arena(drawing, A={"ma": 2})
    assert slow.refused(Flee("A")) == "not-at-edge"
    assert slow.refused(Flee("A", path=slow.path("21"))) == "too-far"
    arena = Arena(drawing, A={"ma": 3})
    arena.do(Flee("A", path=arena.path("21")))
    assert (arena["A"].at, arena.happened(FightEnded)) == (None, [FightEnded(FOES)])


def test_who_surrenders_is_out_of_the_fight_and_a_character_is_free_after_it():
    arena = Arena("A b c", b={"creature": True}).rest().do(Surrender("b")).rest()
    assert arena.refused(Attack("A", "b")) == "target-gone"
    arena.do(Surrender("A"))
    assert (arena.fight, arena["A"].up, arena["b"].up) == (None, True, False)


def test_who_gets_up_under_someone_steps_aside():
    arena = Arena("A B . . b", B={"health": 0})
    arena.do(Run("A", path=arena.line("A", 1)), SetHealth("B", 3))
    assert arena["A"].at != arena["B"].at
    assert len(arena.world.standing) == 3


def test_a_timed_condition_modifies_checks_until_it_has_run_out():
    dazed = Condition(Name("benommen", "dazed"), -2, "dx", turns=1)
    arena, needed = Arena("A b", A={"conditions": (dazed,)}), []
    for _ in range(3):
        needed.append(Attack("A", "b").plan(arena.world).check.target)
        arena.rest().rest()
    assert needed == [10, 10, 12]
