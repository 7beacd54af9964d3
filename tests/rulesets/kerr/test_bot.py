import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES
from tischrunde.engine.bots import Temper
from tischrunde.hexes import distance
from tischrunde.rulesets.kerr.bot.tactics import KerrBot
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import PickUp
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.initiative import Yield
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Load, Shoot
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather

ARCHER = {"weapon": "hunting_bow", "items": {"arrows": 9}}
SWORD = {"weapon": "sword"}
LATE = {"initiative": {FOES: [6]}}


def deed(arena, temper=Temper.BOLD):
    command = KerrBot(temper).act(arena.world, "A")
    assert command.refusal(arena.world) is None
    return command


def test_it_charges_the_enemy_who_falls_soonest():
    arena = Arena("b . A . . c", A=SWORD, c={"health": 3})
    assert deed(arena) == Attack("A", "c", path=arena.line("A", 2))


def test_it_joins_a_friend_rather_than_starting_a_fight_of_its_own():
    arena = Arena("B b . A . c", A=SWORD, B=SWORD, c={"health": 3})
    assert deed(arena).target == "b"


def test_it_yields_while_no_charge_reaches_either_way():
    assert deed(Arena("A " + ". " * 9 + "b", A=SWORD)) == Yield("A")


def test_it_goes_round_a_wall():
    arena = Arena("A # b\n . # .\n. . .", A=SWORD | {"ma": 14})
    assert distance(deed(arena).path[-1], arena["b"].at) == 1


def test_it_picks_up_its_weapon_and_reloads():
    arena = Arena("A b", A=SWORD).do(Attack("A", "b"), dice=[17]).rest()
    assert deed(arena) == PickUp("A", "sword")
    empty = {"weapon": "crossbow", "items": {"bolts": 2}, "loading": {"crossbow": 2}}
    assert deed(Arena("A . . . b", A=empty)) == Load("A")


@pytest.mark.parametrize(("dx", "shoots"), [(15, True), (8, False)])
def test_it_shoots_past_a_friend_only_with_a_steady_hand(dx, shoots):
    arena = Arena("A B . . b", A=ARCHER | {"dx": dx, "items": {"arrows": 9, "knife": 1}})
    assert isinstance(deed(arena), Shoot) is shoots


def test_it_gathers_overloads_when_it_has_room_and_then_throws():
    mage = {"skills": ("gather_energy",), "iq": 14}
    for charges, hexes, kind in ((0, 9, Gather), (1, 9, Gather), (1, 3, Cast), (3, 9, Cast)):
        arena = Arena("A " + ". " * hexes + "b", A=mage | {"charges": charges}, **LATE).rest()
        assert isinstance(deed(arena), kind)


def test_it_does_not_overload_when_the_backlash_would_fell_it():
    mage = {"skills": ("gather_energy",), "iq": 14, "charges": 1, "gatherings": 1, "health": 7}
    assert isinstance(deed(Arena("A " + ". " * 9 + "b", A=mage, **LATE).rest()), Cast)


@pytest.mark.parametrize(("hexes", "steps"), [(11, 2), (6, 0)])
def test_it_steps_nearer_to_shoot_but_stays_out_of_a_charge(hexes, steps):
    shot = deed(Arena("A " + ". " * hexes + "b", A=ARCHER, **LATE).rest())
    assert (type(shot), len(shot.path)) == (Shoot, steps)


def test_only_the_careful_one_dodges_when_badly_hurt_beside_a_fitter_friend():
    arena = Arena("A b B", A=SWORD | {"health": 2})
    assert (deed(arena, Temper.CAREFUL), deed(arena)) == (Dodge("A"), Attack("A", "b"))


def test_bot_preview_and_roll_use_the_same_dice_and_target_number():
    arena = Arena("A " + ". " * 5 + "b", A=ARCHER, **LATE).do(Dodge("b"))
    shot = deed(arena)
    planned, previewed = shot.plan(arena.world).check, arena.tap("A", "b")[0].chance
    assert str(planned) == "4d6 vs 11"
    assert (arena.do(shot).asked.check, previewed) == (planned, planned.success)
