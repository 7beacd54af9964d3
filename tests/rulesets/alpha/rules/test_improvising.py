"""Overruling and improvising under the Alpha rules."""

from tests.rulesets.alpha.arena import MAGE, Arena, cast
from tischrunde.dice import Dice
from tischrunde.engine import ONLOOKER
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, total
from tischrunde.rulesets.alpha.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.tabletop.game_master.overrides import SwitchModifier
from tischrunde.tabletop.map.placement import Placed


def test_switched_off_parts_count_for_nothing_and_say_so():
    arena = Arena("A b", A={"natural_bonus": 3}, b={"natural_armour": 4})
    arena.do(SwitchModifier("A", "bonus", False), SwitchModifier("b", "armour", False))
    plan = plan_attack(arena.world, "A", "b", "strike")
    assert (total(plan.bonuses), total(plan.armour)) == (0, 12)
    assert ENGLISH(plan.explained(arena.world)).count("switched off") == 2


def test_harm_follows_the_grades_of_a_save():
    arena = Arena("A B C", A={"natural_armour": 2}, start=False)
    arena.do(Harm(("A", "B", "C"), Dice.of(2, 6), True, "magic"), dice=[9, 0, 1, 2])
    assert [arena.lost(letter) for letter in "ABC"] == [7, 4, 0]


def test_a_stranger_brawls_off_the_map():
    arena = Arena("A . . .", start=False).do(AddStranger("Wirt", 9, 2, 1, weapon="sword"))
    stranger = next(f.id for f in arena.world.figures.values() if f.creature)
    for key in ("A", stranger):
        arena.runner.apply(Placed(key, "arena", None, 0))
    arena.do(Brawl(stranger, "A"), dice=[10, 6])
    arena.do(Brawl("A", stranger), dice=[12])
    assert (arena.lost("A"), arena.lost(stranger)) == (6, 0)
    assert not arena.pending


def harmed(**figure):
    arena = Arena("A B", A={"natural_armour": 2} | figure, start=False)
    return arena.do(Harm(("A",), Dice.parse("12"), True, "mundane"))


def test_whoever_saves_against_harm_is_told_the_stake():
    arena = harmed()
    assert ENGLISH(arena.asked.prompt(arena.world).detail).startswith(
        "12 damage is coming: 6 after a partial save, 0 after a full one. Armour then takes off 2."
    )


def test_harm_shows_its_whole_arithmetic_unless_the_figure_is_secret():
    assert "12 − 6 (save) − 2 (armour) = 4 | 4 damage to A" in harmed().roll(1).transcript()
    assert harmed(secret=True).roll(1).transcript(ONLOOKER).endswith("partial save\n  A is hit")


def test_a_save_against_a_spell_names_the_spell_and_shows_what_it_took_off():
    arena = Arena("A . b", A=MAGE).do(cast("A", "spark", "b")).until("move", "b").rest()
    assert ENGLISH(arena.asked.prompt(arena.world).detail).startswith("Against Spark")
    assert "7 − 4 (save) = 3" in arena.roll(1, 7).transcript()
