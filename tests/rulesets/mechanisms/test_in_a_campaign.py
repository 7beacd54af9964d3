"""Mechanisms with traps, undo, a restart and a rule change."""

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.exploring.delve import NOT_SAVED, SAVE, SAVED, Delve, named
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Condition
from tischrunde.engine.objects import Trap
from tischrunde.i18n import Refusal
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.tables.changes import Change, changes_between
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.game_master.house_rules import ChangeRules

HOUSE = {
    "traits": {
        "Venom": {"when": "turn", "effects": [{"kind": "damage", "dice": "1d4"}]},
        "Spring": {"when": "hitting", "effects": [{"kind": "push"}, {"kind": "condition"}]},
        "Barb": {"when": "hitting", "only": {"damage_at_least": 1}, "effects": [{"kind": "push"}]},
        "Stab": {"when": "hitting", "only": {"from": "behind"}, "effects": [{"kind": "push"}]},
    },
    "conditions": {"Poisoned": {"traits": ["Venom"], "turns": 2}},
    "manoeuvres": {"Jab": {"reach": 3, "check": "attack", "success": [{"kind": "disarm"}]}},
}
POISONED = Condition(named("Poisoned"))


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request, tmp_path):
    table = Delve(request.param, "2 A 1 . b", tmp_path / "delve", b={"weapon": "sword"})
    before = table.world.tables
    table.do(ChangeRules(changes_between(before, with_house_rules(before, HOUSE, "", table.rules))))
    table.campaign.seating.set_preferences(table.seats["A"], real_dice=True)
    yield table
    table.campaign.store.close()


def restart(table, tmp_path):
    table.campaign.store.close()
    table.campaign = Campaign(Store(tmp_path / "delve"))


def test_a_trap_sets_off_traits_and_its_condition_runs_its_course(table):
    trap = table.put(Trap, "1", traits=("spring",), condition=POISONED, save=SAVE[table.rules])
    start = table["A"].at
    table.walk("A", "1").do("spring-trap", "A", trap).roll(NOT_SAVED[table.rules], 3, 1)
    assert (table["A"].at, table.lost("A")) == (start, 4)
    assert [condition.name.en for condition in table["A"].conditions] == ["Spring"]


def test_a_save_avoids_a_traps_traits(table):
    trap = table.put(Trap, "1", traits=("spring",), save=SAVE[table.rules])
    table.walk("A", "1").do("spring-trap", "A", trap).roll(SAVED[table.rules])
    assert (table.where("A"), table["A"].conditions) == ("1", ())


@pytest.mark.parametrize("trait", ["venom", "nothing", "barb", "stab"])
def test_a_trap_takes_only_traits_that_it_can_set_off(table, trait):
    with pytest.raises(Refusal):
        table.put(Trap, "1", traits=(trait,))


def test_a_trap_that_wounds_sets_off_a_trait_that_needs_a_wound(table):
    trap = table.put(Trap, "1", traits=("barb",), damage="1d4")
    start = table["A"].at
    table.walk("A", "1").do("spring-trap", "A", trap).roll(3)
    assert (table["A"].at, table.lost("A")) == (start, 3)


def test_each_new_sentence_has_a_line_of_its_own_in_the_log(table):
    assert "\nConditions: Poisoned" in table.log("A")


def test_a_poisons_dice_outlast_a_restart_and_go_with_an_undo(table, tmp_path):
    table.do(SetCondition("A", POISONED)).roll(4)
    restart(table, tmp_path)
    assert table.roll(2).lost("A") == 6
    assert table.campaign.asked(table.master) == []
    while table.lost("A") or table.campaign.asked(table.master):
        table.campaign.undo(table.master)
    assert table["A"].conditions == ()


def test_a_manoeuvre_that_is_retired_while_its_dice_are_in_hand_ends(table, tmp_path):
    table.start_fight().tap("A", "b", label="Jab")
    restart(table, tmp_path)
    assert len(table.campaign.asked(table.seats["A"])) == 1
    table.do(ChangeRules((Change("manoeuvres.jab.retired", False, True),)))
    assert (table.campaign.asked(table.seats["A"]), table["b"].weapon) == ([], "sword")
    assert "no longer possible" in table.log("A")
