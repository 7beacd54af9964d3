"""Shards, orbs and potions."""

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.rulebook import Layer
from tischrunde.rulesets.kerr.rules.checks import target_number
from tischrunde.rulesets.kerr.rules.magic.items import (
    ChargeShard,
    GrantShard,
    HandShard,
    UseItem,
    UseShard,
)
from tischrunde.rulesets.kerr.tables import load_tables

SHARD_MAGE = {"skills": ("shard_magic", "gather_energy"), "items": {"blank_shard": 1}}
CHARGE = ChargeShard("A", "energy_ball")


@pytest.mark.parametrize(("shown", "shards", "blanks"), [(10, ("energy_ball",), 0), (11, (), 1)])
def test_charging_a_shard_takes_one_check_against_iq(shown, shards, blanks):
    mage = Arena("A . b", start=False, A=SHARD_MAGE).do(CHARGE, dice=[shown])["A"]
    assert (mage.shards, mage.items.get("blank_shard", 0)) == (shards, blanks)


@pytest.mark.parametrize(
    ("change", "start", "code"),
    [
        ({"skills": ("gather_energy",)}, False, "no-shard-mage"),
        ({"items": {}}, False, "no-shard"),
        ({}, True, "fighting"),
    ],
)
def test_what_forbids_charging_can_be_overruled(change, start, code):
    arena = Arena("A . b", start=start, A=SHARD_MAGE | change)
    assert arena.refused(CHARGE) == code
    assert arena.do(ChargeShard("A", "energy_ball", overrule=True), dice=[9])["A"].shards


def test_only_a_known_spell_goes_into_a_shard():
    arena = Arena("A . b", start=False, A=SHARD_MAGE)
    assert arena.refused(ChargeShard("A", "healing")) == "unknown-spell"
    assert arena.refused(UseItem("A", "blank_shard")) == "blank"


@pytest.mark.parametrize(("dice", "lost"), [([12, 4], 4), ([13], 0)])
def test_anyone_can_use_a_shard_once_and_has_to_aim(dice, lost):
    arena = Arena("A . b", A={"skills": (), "shards": ("energy_ball",)})
    use = UseShard("A", "energy_ball", "b")
    assert use in [offer.command for offer in arena.tap("A", "b")]
    assert (arena.do(use, dice=dice).lost("b"), arena["A"].shards) == (lost, ())
    assert arena.rest().refused(use) == "not-carried"


def test_a_shard_can_be_found_and_handed_on():
    arena = Arena("A C . b", start=False).do(GrantShard("A", "light"), HandShard("A", "light", "C"))
    assert (arena["A"].shards, arena["C"].shards) == ((), ("light",))
    assert arena.refused(HandShard("A", "light", "C")) == "not-carried"


def test_an_orb_stays_and_owes_nothing_to_its_bearers_school_or_energy():
    arena = Arena("A . b", A={"school": "grey", "charges": 2, "items": {"energy_orb": 1}})
    arena.do(UseItem("A", "energy_orb", "b"), dice=[10, 4])
    assert (arena.lost("b"), arena["A"].items, arena["A"].charges) == (4, {"energy_orb": 1}, 0)


def test_a_portion_is_an_action_and_heals_no_further_than_full():
    arena = Arena("A b C", A={"health": 18, "items": {"healing_potion": 3}})
    arena.do(UseItem("A", "healing_potion", "A"), dice=[4])
    assert (arena.lost("A"), arena["A"].items) == (0, {"healing_potion": 2})
    assert arena.refused(UseItem("A", "healing_potion", "A")) == "has-acted"


def test_a_tap_on_a_fallen_friend_walks_over_with_a_potion():
    arena = Arena("A . C . . . b", A={"items": {"healing_potion": 1}}, C={"health": 0})
    assert arena.refused(UseItem("A", "healing_potion", "C")) == "out-of-reach"
    assert arena.refused(UseItem("A", "healing_potion", "b")) == "enemy"
    assert arena.do(arena.tap("A", "C")[0].command, dice=[3])["C"].health == 3


def test_no_potion_helps_the_dead():
    arena = Arena("A C . . b", A={"items": {"healing_potion": 1}}, C={"health": -1})
    assert arena.refused(UseItem("A", "healing_potion", "C")) == "target-gone"


def test_a_timed_modifier_bears_on_its_attribute_and_runs_out():
    arena = Arena("A . . b", A={"items": {"sure_hand_potion": 1}})
    arena.do(UseItem("A", "sure_hand_potion", "A")).rest()
    assert target_number(arena.world.tables, arena["A"], "iq").value == 10
    found = []
    for _ in range(4):
        found.append(target_number(arena.world.tables, arena["A"], "dx").value)
        arena.rest().rest()
    assert found == [14, 14, 14, 12]


def test_every_item_is_marked_as_ours_and_orbs_cost_far_more_than_potions():
    tables = load_tables()
    items = tables.magic_items.values()
    assert {tables.layer(f"magic_items.{item.key}") for item in items} == {Layer.RULING}
    cheapest_orb = min(item.price for item in items if item.kind == "orb")
    assert cheapest_orb > 10 * max(item.price for item in items if item.kind == "potion")
