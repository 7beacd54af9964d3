"""A friend who gets into the line of a shot that has already been declared."""

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import ONLOOKER, Choice, Roll, evolve
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.bot.tactics import KerrBot
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.combat.stances import GoDown, StandUp
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack
from tischrunde.tabletop.figures.roster import Edited
from tischrunde.tabletop.game_master.overrides import SetHidden

ARCHER = {"weapon": "hunting_bow", "items": {"arrows": 2}}
MAGE = {"skills": ("gather_energy",), "charges": 1, "gatherings": 1}
FIELD = """
    A . . 1 . . c
     . . B 2 . . .
"""
WARNING = "B would be in the line of fire of A."


def declared(drawing=FIELD, archer=ARCHER, **friend):
    return Arena(drawing, A=archer, B={"weapon": "sword"} | friend).do(Shoot("A", "c"))


def warned(offers):
    return [type(offer.command) for offer in offers if WARNING in ENGLISH(offer.detail or "")]


def test_the_mover_is_warned_unless_he_goes_down_or_elsewhere():
    arena = declared()
    assert Run in warned(arena.tap("B", "1"))
    assert GoDown not in warned(arena.tap("B", "1"))
    assert warned(arena.tap("B", "2")) == []


def test_standing_up_into_the_line_is_warned_of():
    assert warned(declared("A . B . c", stance="kneeling").tap("B")) == [StandUp]


def test_the_archer_may_hold_fire_and_keeps_the_arrow():
    arena = declared()
    arena.do(Run("B", path=arena.path("1")))
    assert isinstance(arena.asked, Choice)
    assert ENGLISH(arena.asked.prompt(arena.world).detail).startswith("In the line of fire: B")
    arena.choose("hold")
    assert (arena["A"].items["arrows"], arena.lost("B"), arena.pending) == (2, 0, [])
    assert "A holds fire" in arena.transcript()


def test_or_shoots_all_the_same():
    arena = declared()
    arena.do(Run("B", path=arena.path("1"))).choose("shoot", dice=[15, 4])
    assert (arena["A"].items["arrows"], arena.lost("B")) == (1, 4)


def test_a_mage_who_holds_fire_keeps_her_energy():
    arena = Arena(FIELD, A=MAGE).do(Cast("A", "energy_ball", "c"))
    assert arena.do(Run("B", path=arena.path("1"))).choose("hold")["A"].charges == 1


def test_nobody_is_asked_or_warned_about_a_friend_who_was_there_all_along():
    arena = declared("A . B 1 . c")
    assert warned(arena.tap("B", "1")) == []
    assert isinstance(arena.do(Run("B", path=arena.path("1"))).asked, Roll)


def test_a_declared_shot_does_not_name_a_friend_who_has_since_been_hidden():
    view = declared("A . B . c").do(SetHidden("B", True)).world.seen_by(ONLOOKER)
    assert "'B'" not in repr(view.fight)


CHARGE = """
    . . B . # . .
     A . . . . c .
    . . . . . . .
"""
IN_THE_WAY = """
    # # # B # # #
     A . . . . c #
    # # # # # # #
"""


@pytest.mark.parametrize("temper", Temper)
@pytest.mark.parametrize("drawing", [CHARGE, IN_THE_WAY], ids=["open", "corridor"])
def test_bots_keep_out_of_the_line(temper, drawing):
    arena = declared(drawing)
    arena.do(KerrBot(temper).act(arena.world, "B"))
    assert arena["B"].hex.row != 1
    assert all(isinstance(pending.request, Roll) for pending in arena.pending)


def test_all_attack_charges_beside_the_line():
    arena = declared(CHARGE).do(AllAttack(("B",)))
    assert arena["B"].hex.row != 1
    assert arena.fight.intents["B"].charging


@pytest.mark.parametrize(("dx", "answer"), [(8, "hold"), (15, "shoot")])
def test_a_bot_holds_fire_unless_its_hand_is_steady(dx, answer):
    arena = declared(archer=ARCHER | {"dx": dx})
    arena.do(Run("B", path=arena.path("1")))
    assert KerrBot(Temper.BOLD).choose(arena.world, arena.asked) == answer


def test_a_spell_flies_with_the_energy_that_the_mage_has_after_the_question():
    arena = Arena(FIELD, A=MAGE).do(Cast("A", "energy_ball", "c"))
    arena.do(Run("B", path=arena.path("1")))
    arena.runner.apply(Edited("A", evolve(arena["A"], charges=2)))
    assert arena.choose("shoot", dice=[15, 4]).lost("B") == 8
