"""Overruling and improvising under KERR."""

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice, Throw
from tischrunde.engine import GAME_MASTER, ONLOOKER, Condition, Reader, evolve
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.kerr.rules.combat.melee import plan_strike
from tischrunde.rulesets.kerr.rules.combat.shooting import plan_shot
from tischrunde.rulesets.kerr.rules.improvising import AddStranger, Brawl, Harm
from tischrunde.rulesets.kerr.rules.offers.status import card
from tischrunde.tabletop.figures.conditions import EndCondition, SetCondition
from tischrunde.tabletop.game_master.harm import Heal, PointsRolled
from tischrunde.tabletop.game_master.overrides import SwitchModifier
from tischrunde.tabletop.map.placement import Placed


def test_a_condition_counts_until_it_is_switched_off_or_removed():
    arena, blind = Arena("A b", start=False), Condition(Name("blind", "blind"), -4, "dx")
    needed = []
    for command in (
        SetCondition("A", blind),
        SetCondition("A", evolve(blind, active=False)),
        SetCondition("A", blind),
        EndCondition("A", blind.name),
    ):
        needed.append(plan_strike(arena.do(command).world, "A", "b", None).aptitude.value)
    assert needed == [8, 12, 8, 12]
    assert arena.refused(SetCondition("A", evolve(blind, applies_to="save"))) == "unknown-key"


def test_points_by_dice_show_their_sum_and_are_never_negative():
    arena, dice = Arena("A b", start=False), Dice.parse("1d4+6")
    rolled = PointsRolled(("A",), dice, healing=False, throw=Throw(2, (2,)), points=8)
    assert ENGLISH(rolled.log_line(Reader(arena.world, GAME_MASTER)).text) == "+ 6 = 8"
    for command in (Harm, Heal):
        assert arena.refused(command(("A",), Dice.parse("-5"))) == "negative-points"


def test_switched_off_modifiers_count_for_nothing_and_say_so():
    archer = {"weapon": "crossbow", "armour": "leather", "skills": (), "creature": True}
    arena = Arena("A . . . . b", A=archer, start=False)
    assert plan_shot(arena.world, "A", "b").aptitude.value == 12 - 2 - 4 - 1
    arena.do(*(SwitchModifier("A", key, False) for key in ("armour", "skill", "range")))
    plan = plan_shot(arena.world, "A", "b")
    assert plan.aptitude.value == 12
    assert ENGLISH(plan.explained(arena.world)).count("switched off") == 3
    arena.do(SwitchModifier("A", "skill", True))
    assert plan_shot(arena.world, "A", "b").aptitude.value == 8


def test_harm_is_halved_by_a_check_and_then_meets_the_armour():
    arena = Arena("A B c", A={"armour": "leather"}, c={"st": 5}, start=False)
    arena.do(Harm(("A", "B", "c"), Dice.of(2, 6, 1), True, "dx"), dice=[8, 9, 13, 13])
    assert [arena.lost(letter) for letter in "ABc"] == [4 - 2, 9, 9]
    assert "c is dead" in arena.transcript()
    arena.do(Harm(("A",), Dice.of(1, 6)), dice=[3])
    arena.do(Heal(("A", "B"), Dice.of(1, 6)), dice=[6])
    assert [arena.lost(letter) for letter in "AB"] == [0, 3]


def test_a_stranger_brawls_off_the_map_and_can_fumble_there():
    arena = Arena("A . . .", A={"weapon": "sword", "armour": "leather"}, start=False)
    arena.do(AddStranger("Wirt", 14, 11, 9, weapon="sword"))
    stranger = next(f.id for f in arena.world.figures.values() if f.creature)
    for key in ("A", stranger):
        arena.runner.apply(Placed(key, "arena", None, 0))
    arena.do(Brawl(stranger, "A"), dice=[11, 7])
    assert arena.lost("A") == 5
    arena.do(Brawl("A", stranger), dice=[17])
    assert arena["A"].weapon is None
    assert arena.refused(Brawl("A", "A")) == "self"


def harmed(**figure):
    arena = Arena("A B", A={"armour": "leather"} | figure, start=False)
    return arena.do(Harm(("A",), Dice.parse("12"), True, "iq"))


def test_whoever_makes_a_check_against_harm_is_told_the_stake():
    arena = harmed()
    assert ENGLISH(arena.asked.prompt(arena.world).detail).startswith(
        "12 damage is coming: 6 if the check succeeds. Armour then takes off 2."
    )


def test_harm_shows_its_whole_arithmetic_unless_the_figure_is_secret():
    assert "12 − 6 (save) − 2 (armour) = 4 | 4 damage to A" in harmed().roll(7).transcript()
    assert harmed(secret=True).roll(7).transcript(ONLOOKER).endswith("success\n  A is hit")


def test_a_stranger_is_given_no_weapon_that_he_is_too_weak_for():
    weak = AddStranger("Kuno", 10, 10, 10, weapon="sword")
    refusal = weak.refusal(Arena("A . b", start=False).world)
    assert str(refusal) == "Sword needs ST 12 and cannot be used with ST 10."
    lenient = Arena("A . b", start=False, rulings={"below_min_st": "dx_penalty"})
    assert weak.refusal(lenient.world) is None


def test_a_card_names_what_a_figure_fights_with_if_its_weapon_is_too_heavy():
    world = Arena("A . b", start=False, A={"st": 10, "weapon": "sword"}).world
    summary = ENGLISH(card(world, "A").summary)
    assert summary.startswith("bare hands 1d6−3 · too weak for: Sword")
