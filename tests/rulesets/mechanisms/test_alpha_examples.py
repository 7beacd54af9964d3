"""Each ready example in Alpha: what it does, and that its preview is what the dice then give."""

from fractions import Fraction

import pytest

from tests.arena import EAST, NORTH_EAST, WEST
from tests.rulesets.alpha.arena import Arena
from tests.rulesets.mechanisms.support import (
    chances_of,
    conditions_of,
    loss_of,
    mean,
    offer_named,
    with_examples,
)
from tischrunde.dice import SaveGrade
from tischrunde.engine import Viewer
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack
from tischrunde.rulesets.alpha.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.saves import save_of
from tischrunde.rulesets.alpha.rules.world import Phase

TOUGH = {"health": 99, "max_health": 99}


def arena(example, drawing="A b", phase=Phase.MELEE, rulings=None, **figures):
    figures["b"] = TOUGH | figures.get("b", {})
    kind = with_examples(Arena, "alpha", example) if example else Arena
    return kind(drawing, rulings=rulings, **figures).until(phase, "A")


def checked_attack(table, manner="strike"):
    """The proposed attack's chance to hit and its losses, which the procedure must give too."""
    offer, plan = table.tap("A", "b")[0], plan_attack(table.world, "A", "b", manner)
    assert chances_of(loss_of("b", table.world), table.world, offer.command) == plan.losses()
    assert offer.chance == plan.chance
    return offer.chance, plan.losses()


def checked_manoeuvre(table, key, worked):
    offer = offer_named(table.tap("A", "b"), key)
    assert chances_of(worked, table.world, offer.command)[True] == offer.chance
    return offer.chance


def has_a_condition(world):
    return bool(world.figures["b"].conditions)


def plain_chance(**figures):
    return checked_attack(arena(None, **figures))[0]


def test_a_flail_meets_only_the_armour():
    table = arena("flail", A={"weapon": "flegel"}, b={"armour": "chain", "shield": "shield"})
    assert checked_attack(table) == checked_attack(arena(None, b={"armour": "chain"}))
    assert "shield +1, Chain −1" in table.do(Strike("A", "b"), dice=[2]).transcript()


@pytest.mark.parametrize("armour", ["raises_value", "soaks_damage"])
@pytest.mark.parametrize(("worn", "left"), [(5, 3), (1, 0)])
def test_a_ball_pierces_two_points_but_no_more_than_there_are(armour, worn, left):
    def shot(example, points):
        rulings = {"large_armour_divisor": 1} | ({"armour": armour} if "soaks" in armour else {})
        figures = {"A": {"weapon": "musket"}, "b": {"natural_armour": points}}
        return checked_attack(arena(example, "A . . b", Phase.MOVE, rulings, **figures), "shoot")

    assert shot("flail", worn) == shot(None, left) != shot(None, worn)


def test_a_pike_strikes_from_two_hexes_and_goes_no_nearer():
    table = arena("pike", "A . b", A={"weapon": "pike"})
    assert checked_attack(table)[0] == plain_chance()
    far = arena("pike", "A . 1 . b", Phase.MOVE, A={"weapon": "pike"})
    far.do(far.tap("A", "b")[0].command).rest(dice=[19, 4])
    assert (far["A"].at, far.lost("b")) == (far.marks["1"], 4)


def test_silver_doubles_the_damage_to_one_material():
    blade = {"weapon": "silberklinge"}
    _, usual = checked_attack(arena("silver", A=blade))
    _, doubled = checked_attack(table := arena("silver", A=blade, b={"material": "werfleisch"}))
    assert doubled == {2 * loss: chance for loss, chance in usual.items()}
    table.do(Strike("A", "b"), dice=[19, 3])
    assert "3 × 200 % = 6 | 6 damage to b | Silver ×2" in table.transcript()


def test_poison_takes_hold_unless_it_is_fully_saved():
    table = arena("poison", A={"weapon": "giftdolch"})
    hit, _ = checked_attack(table)
    saved = save_of(table.world.tables, table["b"], magic=False).chances()[SaveGrade.FULL]
    assert chances_of(has_a_condition, table.world, Strike("A", "b"))[True] == hit * (1 - saved)


@pytest.mark.parametrize(("sixes", "rounds"), [(0, 3), (1, 1), (2, 0)])
def test_a_partial_save_shortens_the_poison(sixes, rounds):
    table = arena("poison", A={"weapon": "giftdolch"}).do(Strike("A", "b"), dice=[19, 1, sixes])
    for _ in range(rounds):
        table.next_round().roll(2)
    table.next_round()
    assert (table.lost("b"), table["b"].conditions, table.pending) == (1 + 2 * rounds, (), [])


def test_a_troll_heals_unless_it_burns():
    table = arena("troll", A={"items": {"torch": 1}}, b={"traits": ("trollblut",), "health": 10})
    assert checked_manoeuvre(table, "anzuenden", has_a_condition) == plain_chance()
    table.do(DoManoeuvre("A", "anzuenden", "b"), dice=[19])
    assert [table.next_round()["b"].health for _ in range(3)] == [10, 10, 11]


def test_a_shield_bash_pushes():
    table = arena("bash", "A b 1", A={"shield": "shield"})
    pushed = checked_manoeuvre(
        table, "schildstoss", lambda w: w.figures["b"].at == table.marks["1"]
    )
    assert pushed == plain_chance()


def test_a_trip_leaves_the_victim_open_for_a_round():
    table = arena("bash", A={"reflexes": 18})
    assert checked_manoeuvre(table, "beinstellen", has_a_condition) > Fraction(1, 2)
    table.do(DoManoeuvre("A", "beinstellen", "b"), dice=[5, 1]).next_round().until(Phase.MELEE, "A")
    assert checked_attack(table)[0] == plain_chance() + Fraction(4, 20)


def test_a_manoeuvre_at_a_neighbour_waits_for_the_melee_and_counts_the_way_there():
    table = arena("bash", "A . . . . . 1 b", Phase.MOVE)
    way = table.line("A", 6)
    assert table.refused(DoManoeuvre("A", "beinstellen", "b", path=way)) == "not-now"
    table.do(Move("A", path=way)).until(Phase.MELEE, "A")
    assert table.refused(DoManoeuvre("A", "beinstellen", "b")) == "too-far"
    table.next_round().until(Phase.MELEE, "A").do(DoManoeuvre("A", "beinstellen", "b"))


def test_a_lasso_holds_until_a_save_frees_the_victim():
    table = arena("lasso", "A . . b 1", Phase.MOVE, A={"items": {"rope": 1}})
    assert checked_manoeuvre(table, "lasso_werfen", has_a_condition) == plain_chance()
    table.do(DoManoeuvre("A", "lasso_werfen", "b"), dice=[19])
    away = Move("b", path=table.path("1"))
    assert table.refused(away) == "held"
    assert conditions_of(table.next_round().roll(0)["b"]) == ["Roped"]
    table.next_round().roll(1).until(Phase.MOVE, "b").do(away)


def test_a_disarmed_figure_has_to_draw_again():
    table = arena("disarm")
    chance = checked_manoeuvre(table, "entwaffnen", lambda w: w.figures["b"].weapon is None)
    assert chance == plain_chance() - Fraction(4, 20)
    table.do(DoManoeuvre("A", "entwaffnen", "b"), dice=[19])
    assert table.tap("b")[0].command.kind == "change-weapon"


@pytest.mark.parametrize(("health", "bonus"), [(4, 0), (3, 2)])
def test_a_berserker_gains_two_below_four(health, bonus):
    table = arena("berserker", A={"skills": {"berserker": 1}, "health": health})
    assert checked_attack(table)[0] == plain_chance() + Fraction(bonus, 20)


@pytest.mark.parametrize(("facing", "bonus"), [(WEST, 0), (NORTH_EAST, 2), (EAST, 4)])
def test_the_side_and_the_back_are_easier_to_hit(facing, bonus):
    table = arena("habits", "A b .", b={"facing": facing})
    assert checked_attack(table)[0] == plain_chance() + Fraction(bonus, 20)


def test_a_cursed_ring_works_and_its_owner_sees_a_ring():
    table = arena("ring", A={"items": {"ring": 1}})
    assert checked_attack(table)[0] == plain_chance() - Fraction(1, 20)
    view = table.world.seen_by(Viewer(figures=frozenset("A")))
    assert (view.tables.traits, Strike("A", "b").offer(view).chance) == ({}, plain_chance())


@pytest.mark.parametrize(
    ("calling", "hidden", "factor"),
    [("specialist", True, 2), ("specialist", False, 1), ("mage", True, 1)],
)
def test_a_specialist_does_double_damage_to_the_unaware(calling, hidden, factor):
    _, usual = checked_attack(arena(None, A={"character_class": calling}))
    _, losses = checked_attack(arena("backstab", A={"character_class": calling, "hidden": hidden}))
    assert mean(losses) == factor * mean(usual)
