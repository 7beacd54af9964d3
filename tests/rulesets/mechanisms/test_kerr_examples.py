"""Each ready example in KERR: what it does, and that its preview is what the dice then give."""

from fractions import Fraction

import pytest

from tests.arena import EAST, NORTH_EAST, WEST
from tests.rulesets.kerr.arena import Arena
from tests.rulesets.mechanisms.support import (
    NO_RETREATS,
    after,
    chances_of,
    conditions_of,
    loss_of,
    mean,
    next_turn,
    offer_named,
    with_examples,
)
from tischrunde.engine import Condition, Viewer
from tischrunde.i18n import ENGLISH, GERMAN, Name
from tischrunde.rulesets.kerr.rules.combat.actions import Run, action_types
from tischrunde.rulesets.kerr.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight
from tischrunde.tabletop.figures.conditions import SetCondition

UP_TO = {8: 56, 10: 108, 11: 135, 12: 160, 14: 196, 15: 206}
"""Of the 216 throws of three dice, how many show at most this."""
PLAIN = {"skills": ("sword", "axe", "knife", "polearm", "crossbow", "shield", "lasso")}


def arena(example, drawing="A b", **figures):
    figures = {letter: PLAIN | figures.get(letter, {}) for letter in drawing if letter.isalpha()}
    return with_examples(Arena, "kerr", example)(drawing, rulings=NO_RETREATS, **figures)


def hit(up_to):
    return Fraction(UP_TO[up_to], 216)


def played_out(table, offer, result):
    """The chance of each result once the offer's declared action has been rolled."""
    declared = after(table.world, offer.command)
    command = action_types()[offer.command.kind].declares(offer.command.figure)
    return chances_of(result, declared, command)


def checked_attack(table, attacker="A", target="b"):
    """The proposed attack's chance to hit and its losses, which the procedure must give too."""
    offer = table.tap(attacker, target)[0]
    plan = offer.command.plan(table.world)
    previewed = plan.losses(offer.command.after_move(table.world))
    assert played_out(table, offer, loss_of(target, table.world)) == previewed
    assert offer.chance == plan.check.success
    return offer.chance, previewed


def checked_manoeuvre(table, key, worked):
    offer = offer_named(table.tap("A", "b"), key)
    assert played_out(table, offer, worked)[True] == offer.chance
    return offer.chance


def test_a_flail_meets_only_the_armour():
    armed = {"armour": "leather", "shield": "large_shield"}
    shielded = arena("flail", A={"weapon": "flegel"}, b=armed)
    bare = arena("flail", A={"weapon": "flegel"}, b={"armour": "leather"})
    assert checked_attack(shielded) == checked_attack(bare)
    shielded.do(Attack("A", "b"), dice=[10, 5])
    assert shielded.lost("b") == 4
    assert "5 + 1 − 2 = 4 | 4 damage | Chain (the shield does not count)" in shielded.transcript()


def test_a_bolt_pierces_two_points_and_only_when_it_is_shot():
    archer = {"weapon": "crossbow", "items": {"bolts": 1, "sword": 1}}
    plated = arena("flail", "A . . b", A=archer, b={"armour": "plate"})
    lighter = arena("flail", "A . . b", A=archer, b={"natural_protection": 2})
    plain = Arena("A . . b", A=PLAIN | archer, b={"natural_protection": 2})
    assert plated.world.tables.armour["plate"].protection == 4
    assert checked_attack(plated) == checked_attack(plain) != checked_attack(lighter)
    swordsman = archer | {"weapon": "sword"}
    assert checked_attack(arena("flail", A=swordsman, b={"armour": "plate"})) == checked_attack(
        Arena("A b", A=PLAIN | swordsman, b={"armour": "plate"})
    )


def test_a_pike_strikes_from_two_hexes_and_goes_no_nearer():
    table = arena("pike", "A . b", A={"weapon": "pike"})
    assert table.tap("A", "b")[0].command == Attack("A", "b")
    assert checked_attack(table)[0] == hit(12)
    far = arena("pike", "A . 1 . b", A={"weapon": "pike"})
    assert far.tap("A", "b")[0].path[-1] == far.marks["1"]
    assert arena("pike", "A . b", A={"weapon": "spear"}).refused(Attack("A", "b")) == "out-of-reach"
    for barred in ("A .|b", "A # b", "A . . b"):
        assert arena("pike", barred, A={"weapon": "pike"}).refused(Attack("A", "b"))


def test_silver_doubles_the_damage_to_one_material():
    blade = {"weapon": "silberklinge"}
    _, usual = checked_attack(arena("silver", A=blade))
    _, doubled = checked_attack(table := arena("silver", A=blade, b={"material": "werfleisch"}))
    assert doubled == {2 * loss: chance for loss, chance in usual.items()}
    table.do(Attack("A", "b"), dice=[10, 3])
    assert "(3 + 1) × 2 = 8 | 8 Schaden | Silber ×2" in table.transcript(language=GERMAN)


def test_poison_takes_hold_on_a_wound_unless_a_check_succeeds():
    table = arena("poison", A={"weapon": "giftdolch"}, b={"st": 12, "armour": "leather"})
    _, losses = checked_attack(table)
    avoided = {
        loss: table.world.cached_check(three_dice(table), 12 - loss).success for loss in losses
    }
    expected = sum(chance * (1 - avoided[loss]) for loss, chance in losses.items() if 0 < loss < 12)
    poisoned = played_out(table, table.tap("A", "b")[0], lambda w: bool(w.figures["b"].conditions))
    assert poisoned[True] == expected


def three_dice(table):
    return table.world.tables.rulings.dice(3)


def test_poison_works_for_three_turns():
    table = arena("poison", A={"weapon": "giftdolch"}, b={"st": 14})
    table.do(Attack("A", "b"), dice=[10, 1, 13])
    for lost in (3, 5, 8):
        next_turn(table, [lost - table.lost("b")])
        assert (table.lost("b"), conditions_of(table["b"])) == (lost, ["Poisoned"])
    assert (next_turn(table).lost("b"), table["b"].conditions, table.pending) == (8, (), [])


def test_poison_runs_its_course_after_the_fight():
    table = arena("poison", A={"weapon": "giftdolch"}, b={"st": 14})
    next_turn(table.do(Attack("A", "b"), dice=[10, 1, 13]), [1])
    table.do(EndFight(), dice=[2, 4])
    assert (table.lost("b"), table["b"].conditions, table.pending) == (9, (), [])


def test_a_troll_heals_unless_it_burns():
    troll = {"traits": ("trollblut",), "health": 10}
    table = arena("troll", A={"items": {"torch": 1}}, b=troll)
    burning = checked_manoeuvre(table, "anzuenden", lambda w: bool(w.figures["b"].conditions))
    assert burning == hit(12)
    assert next_turn(table)["b"].health == 11
    table.do(DoManoeuvre("A", "anzuenden", "b"), dice=[10])
    assert [next_turn(table)["b"].health for _ in range(3)] == [11, 11, 12]


def test_a_condition_that_the_game_master_types_is_the_tables_own():
    table = arena("troll", b={"traits": ("trollblut",), "health": 10})
    table.do(SetCondition("b", Condition(Name("brennend", "brennend"))))
    assert table["b"].conditions == (Condition(Name("Brennend", "Burning"), turns=2),)
    assert next_turn(table)["b"].health == 10


def test_a_shield_bash_pushes():
    table = arena("bash", "A b 1", A={"shield": "small_shield"})
    pushed = checked_manoeuvre(
        table, "schildstoss", lambda w: w.figures["b"].at == table.marks["1"]
    )
    assert pushed == hit(12)
    assert arena("bash").refused(DoManoeuvre("A", "schildstoss", "b")) == "manoeuvre-needs"


@pytest.mark.parametrize("dx", [8, 12, 16])
def test_a_trip_knocks_down_after_a_contest(dx):
    table = arena("bash", b={"dx": dx})
    chance = checked_manoeuvre(table, "beinstellen", lambda w: w.figures["b"].stance == "lying")
    assert (chance > Fraction(1, 2)) == (dx < 12)


def test_the_target_wins_a_tie():
    table = arena("bash").do(DoManoeuvre("A", "beinstellen", "b"), dice=[9, 9])
    assert table["b"].stance == "standing"
    assert "A tries “Trip” on b | against 12 | it fails | b: 9 against 12" in table.transcript()


def test_a_lasso_holds_until_a_check_frees_the_victim():
    table = arena("lasso", "A . . b 1", b={"st": 12})
    chance = checked_manoeuvre(table, "lasso_werfen", lambda w: bool(w.figures["b"].conditions))
    far = table.world.tables.rulings.range_modifier(3, True)
    assert chance == table.world.cached_check(three_dice(table), 12 + far).success
    table.do(DoManoeuvre("A", "lasso_werfen", "b"), dice=[6])
    away = Run("b", path=table.path("1"))
    assert table.refused(away) == "held"
    next_turn(table, [11]).rest()
    assert table.refused(away) == "held"
    next_turn(table, [10]).rest().do(away)


def test_whoever_is_held_cannot_break_contact_either():
    table = arena("lasso", "A b 1").do(DoManoeuvre("A", "lasso_werfen", "b"), dice=[6])
    assert table.refused(Disengage("b", path=table.path("1"))) == "held"
    assert ENGLISH(table.tap("b", "A")[0].detail).count("In the noose") == 1
    assert table.do(EndFight())["b"].conditions == ()


def test_disarming_drops_the_weapon_on_the_ground():
    table = arena("disarm", b={"weapon": "axe"})
    checked_manoeuvre(table, "entwaffnen", lambda w: w.figures["b"].weapon is None)
    table.do(DoManoeuvre("A", "entwaffnen", "b"), dice=[7, 12])
    assert [(thing.item, thing.at) for thing in table.world.scene.ground] == [
        ("axe", table["b"].at)
    ]


@pytest.mark.parametrize(("health", "needs"), [(4, 12), (3, 14)])
def test_a_berserker_gains_two_below_four(health, needs):
    table = arena("berserker", A={"skills": ("berserker",), "health": health})
    assert checked_attack(table)[0] == hit(needs)


@pytest.mark.parametrize(("facing", "needs"), [(WEST, 10), (NORTH_EAST, 12), (EAST, 14)])
def test_the_side_and_the_back_are_easier_to_hit(facing, needs):
    table = arena("habits", A={"dx": 10, "weapon": "sword"}, b={"facing": facing})
    assert checked_attack(table)[0] == hit(needs)


@pytest.mark.parametrize(
    ("damage", "dx", "stance"), [(4, 12, "standing"), (5, 10, "standing"), (8, 10, "lying")]
)
def test_heavy_blows_daze_and_knock_down(damage, dx, stance):
    table = arena("habits", A={"weapon": "sword"}).do(Attack("A", "b"), dice=[10, damage])
    assert (table.lost("b"), table["b"].stance) == (damage, stance)
    assert sum(condition.modifier for condition in table["b"].conditions) == dx - 12
    assert next_turn(next_turn(table))["b"].conditions == ()


def test_a_cursed_ring_works_and_its_owner_sees_a_ring():
    table = arena("ring", A={"items": {"ring": 1}})
    assert checked_attack(table)[0] == hit(11)
    view = table.world.seen_by(Viewer(figures=frozenset("A")))
    assert (view.tables.traits, view.tables.goods["ring"].traits) == ({}, ())
    assert Attack("A", "b").offer(view).chance == hit(12)
    table.do(Attack("A", "b"), dice=[12])
    assert "12 against 11 | miss | bare hands · DX 12, Something unknown −1" in table.transcript()


@pytest.mark.parametrize("hidden", [False, True])
def test_a_blow_out_of_hiding_does_double_damage(hidden):
    cutthroat = {"skills": ("meucheln", "knife"), "weapon": "knife"}
    _, usual = checked_attack(Arena("A b", A={"weapon": "knife"}))
    _, losses = checked_attack(arena("backstab", A=cutthroat | {"hidden": hidden}))
    assert mean(losses) == (2 if hidden else 1) * mean(usual)
