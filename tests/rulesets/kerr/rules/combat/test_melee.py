import pytest

from tests.rulesets.kerr.arena import Arena, tables_with
from tischrunde.dice import Throw, parse
from tischrunde.engine import FOES, Lying, evolve
from tischrunde.hexes import step
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure, creature_named
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx, adjusted_ma
from tischrunde.rulesets.kerr.rules.combat.attack_records import Attacked
from tischrunde.rulesets.kerr.rules.combat.damage import Fell, with_st_lost
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.offers.status import card
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.combat.targets import FoundNoTarget
from tischrunde.tabletop.map.placement import Place

SWORD = {"weapon": "sword"}


def struck(dice, attacker=SWORD, target=None, **rulings):
    arena = Arena("A b", A=attacker, b=target or {}, rulings=rulings)
    return arena.do(Attack("A", "b"), dice=dice)


def test_divine_dx_22_misses_on_17_and_the_weapon_slips_from_the_hand():
    arena = struck([17], {"dx": 22, "weapon": "sword"})
    assert (arena.lost("b"), arena["A"].weapon, arena["A"].items) == (0, None, {})
    assert arena.world.scene.ground == (Lying("sword", arena["A"].at, "A"),)


def test_divine_dx_22_destroys_the_weapon_on_18():
    arena = struck([18], {"dx": 22, "weapon": "sword"})
    assert (arena.lost("b"), arena["A"].weapon, arena["A"].items) == (0, None, {})
    assert arena.world.scene.ground == ()


@pytest.mark.parametrize(("dice", "loss"), [([6], 0), ([5, 4], 4), ([4, 4], 8), ([3, 4], 12)])
def test_gropp_with_adjusted_dx_4_hits_on_5_and_triples_on_3(dice, loss):
    arena = struck(dice, {"dx": 10, "armour": "heavy_plate", "weapon": "sword"})
    assert arena.happened(Attacked)[0].result.aptitude.value == 4
    assert arena.lost("b") == loss


def test_a_medium_sword_does_its_die_less_one():
    assert struck([12, 7], {"weapon": "medium_sword"}).lost("b") == 6


@pytest.mark.parametrize("facing", range(6))
def test_leather_stops_two_from_any_direction_and_costs_two_dx_and_one_ma(facing):
    arena = struck([10, 7], target={"armour": "leather", "facing": facing})
    tables, wearer = arena.world.tables, arena["b"]
    assert (arena.lost("b"), adjusted_dx(tables, wearer), adjusted_ma(tables, wearer)) == (5, 10, 9)


@pytest.mark.parametrize(("dice", "loss"), [([10, 1], 0), ([3, 1], 0), ([10, 3], 0), ([3, 5], 7)])
def test_damage_is_multiplied_before_protection_and_never_heals(dice, loss):
    assert struck(dice, {"weapon": "knife"}, {"armour": "leather"}).lost("b") == loss


@pytest.mark.parametrize("slung", [False, True])
@pytest.mark.parametrize("facing", range(6))
@pytest.mark.parametrize("side", range(6))
def test_a_shield_covers_all_but_the_back_on_the_arm_and_only_the_back_when_slung(
    side, facing, slung
):
    target = {"shield": "tower_shield", "shield_slung": slung, "facing": facing}
    arena = Arena("A . .\n . b .\n. . .", A=SWORD, b=target)
    arena.do(Place("A", step(arena["b"].at, side)), Attack("A", "b"), dice=[10, 7])
    behind = (side - facing) % 6 == 3
    assert arena.lost("b") == (4 if behind == slung else 7)
    assert arena.happened(Attacked)[0].result.aptitude.value == 12


def test_a_two_handed_weapon_puts_the_shield_on_the_back_where_it_costs_nothing():
    arena = struck(
        [], {"weapon": "two_handed_sword", "shield": "tower_shield", "skills": ("sword",)}
    )
    assert (arena.asked.check.target, adjusted_ma(arena.world.tables, arena["A"])) == (12, 10)


@pytest.mark.parametrize(("shield", "dice"), [(None, "1d16"), ("small_shield", "1d12+1")])
def test_the_great_sword_takes_both_hands_unless_a_shield_is_on_the_arm(shield, dice):
    assert struck([10], {"weapon": "great_sword", "shield": shield}).asked.dice == parse(dice)


@pytest.mark.parametrize(
    ("skills", "needed"), [(("sword", "shield"), 12), (("sword",), 8), (("shield",), 8), ((), 8)]
)
def test_a_missing_skill_costs_four_once(skills, needed):
    arena = struck([], {"weapon": "sword", "shield": "small_shield", "skills": skills})
    assert arena.asked.check.target == needed


def test_a_weapon_below_its_minimum_st_is_unusable():
    assert Arena("A b", A={"st": 10, "weapon": "sword"}).refused(Attack("A", "b")) == "too-weak"


def test_by_house_rule_each_missing_point_of_st_costs_one_dx():
    arena = struck([], {"st": 10, "weapon": "sword"}, below_min_st="dx_penalty")
    assert arena.asked.check.target == 10


def test_minimum_st_ignores_wounds():
    assert struck([], {"st": 12, "health": 1, "weapon": "sword"}).asked.check.target == 12


@pytest.mark.parametrize(("rulings", "loss"), [({}, 2), ({"unarmed_damage": parse("1d6")}, 5)])
def test_bare_hands_need_no_skill(rulings, loss):
    assert struck([12, 5], {"skills": ()}, **rulings).lost("b") == loss


@pytest.mark.parametrize("total", [17, 18])
def test_bare_hands_only_miss_even_with_a_bow_in_hand(total):
    arena = Arena("A b", A={"weapon": "bow"})
    assert arena.refused(Attack("A", "b")) == "not-for-melee"
    arena.do(Attack("A", "b", bare_hands=True), dice=[total])
    assert (arena["A"].weapon, arena.world.scene.ground, arena.lost("b")) == ("bow", (), 0)


def test_a_creature_strikes_with_its_own_attack():
    claws = creature_figure(tables_with().creatures["ghoul"]).natural_attack
    assert struck([10], {"natural_attack": claws}).asked.dice == claws.damage


@pytest.mark.parametrize(
    ("rulings", "damage", "state"),
    [
        ({}, 4, ""),
        ({}, 5, "out"),
        ({}, 6, "dead"),
        ({"dead_below": -3}, 8, "out"),
        ({"dead_below": -3}, 9, "dead"),
        ({"dead_below": 1}, 5, "dead"),
    ],
)
def test_out_at_0_and_dead_below_the_limit(rulings, damage, state):
    arena = struck([10, damage], target={"st": 5}, **rulings)
    assert card(arena.world, "b").state == state
    assert [fell.dead for fell in arena.happened(Fell)] == ([state == "dead"] if state else [])


def test_whoever_is_up_again_falls_by_the_present_limit():
    arena = struck([10, 6], target={"st": 5, "dead_below": -9})
    assert card(arena.world, "b").state == "dead"


def test_a_wound_does_not_revive_whoever_died_by_an_earlier_limit():
    arena = Arena("A b c", b={"dead_below": 0}, rulings={"dead_below": -15})
    corpse = arena.world.with_figure(evolve(arena["b"], health=-2))
    assert with_st_lost(corpse, "b", 1).is_dead("b")


@pytest.mark.parametrize(
    ("weapon", "total", "loss"),
    [("spear", 10, 4), ("spear", 3, 16), ("sword", 10, 1), ("light_spear", 10, 2)],
)
def test_a_charge_doubles_only_spears_and_multiplies_with_a_critical(weapon, total, loss):
    arena = Arena("A 1 b", A={"weapon": weapon}, b={"armour": "leather"})
    assert arena.do(Attack("A", "b", path=arena.path("1")), dice=[total, 3]).lost("b") == loss


@pytest.mark.parametrize("digits", ["", "1"])
def test_a_spear_thrust_in_contact_is_no_charge_even_after_a_sidestep(digits):
    arena = Arena("A b\n 1 .", A={"weapon": "spear"})
    assert arena.do(Attack("A", "b", path=arena.path(digits)), dice=[10, 3]).lost("b") == 3


def test_a_blow_needs_an_enemy_in_the_next_hex():
    arena = Arena("B A . c")
    assert arena.refused(Attack("A", "B")) == "friend"
    assert arena.refused(Attack("A", "c")) == "out-of-reach"


def two_on_one(drawing, **figures):
    arena = Arena(drawing, A=SWORD, B=SWORD, x={"st": 5}, **figures)
    return arena.do(Attack("A", "x"), Attack("B", "x"))


def fell_x(arena):
    """A hits and deals 5, while B's roll waits."""
    for total in (10, 5):
        request = next(p for p in arena.pending if p.request.by == ("A",))
        arena.events += arena.runner.answer(request.id, Throw(total)).events
    return arena.roll()


def test_the_named_target_stands_though_others_are_in_reach():
    assert [p.request.target for p in two_on_one("A x B y").pending] == ["x", "x"]


def test_an_attack_on_a_fallen_target_goes_to_the_only_other_in_reach():
    assert fell_x(two_on_one("A x B y")).roll(10, 6).lost("y") == 6


def test_with_several_others_in_reach_the_attacker_is_asked():
    arena = fell_x(two_on_one("A x B y\n . . z ."))
    assert set(arena.asked.options) == {"y", "z"}
    arena.choose("z", dice=[10, 6])
    assert (arena.lost("y"), arena.lost("z")) == (0, 6)


def test_with_nobody_in_reach_the_attack_lapses():
    arena = fell_x(two_on_one("A x B . y"))
    assert [event.figure for event in arena.happened(FoundNoTarget)] == ["B"]
    assert arena.fight.side == FOES


@pytest.mark.parametrize(("first", "told"), [(5, [False, True]), (6, [True])])
def test_two_hits_at_once_both_land_but_a_figure_dies_only_once(first, told):
    arena = two_on_one("A x B")
    for pending in arena.pending:
        arena.runner.answer(pending.id, Throw(10))
    arena.roll(first, 2)
    assert arena.lost("x") == first + 2
    assert [fell.dead for fell in arena.happened(Fell)] == told


def test_a_gargoyle_dives_only_when_it_charges():
    gargoyle = creature_named(load_tables(), "Gargoyle")
    body = {"natural_attack": gargoyle.natural_attack, "dive": gargoyle.dive}
    arena = Arena("A 1 b", A=body)
    assert arena.do(Attack("A", "b", path=arena.path("1")), dice=[10, 13]).lost("b") == 15
    assert str(Arena("A b", A=body).do(Attack("A", "b"), dice=[10]).asked.dice) == "1d6+1"
