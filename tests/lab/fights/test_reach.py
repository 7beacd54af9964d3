"""Figures whom walls keep from a fight."""

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.board import Board
from tischrunde.engine import PARTY, Scene
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.lab.fights import reports
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.simulation import simulate
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.map.drawn_scene import opening_with_scene

CRYPT = Name("Gruft", "Crypt")


def scenario(rules, drawing):
    """The skirmish's characters stand on the letters, and its first creatures on the digits."""
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()
    cast = [event.added for event in ruleset.skirmish(tables)[1] if hasattr(event, "added")]
    figures = dict(zip("ABC", (f for f in cast if not f.creature), strict=False))
    figures |= dict(zip("12", (f for f in cast if f.creature), strict=False))
    scene = Scene(id="crypt", name=CRYPT, board=Board.drawn(drawing))
    world = ruleset.world_type(tables=tables)
    present = {mark: figure for mark, figure in figures.items() if mark in drawing}
    for event in opening_with_scene(tables, scene, drawing, CRYPT, present):
        world = event.apply(world)
    return scenario_from(ruleset, world)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_an_enemy_in_a_sealed_room_is_named_and_the_rest_fight(rules):
    result = simulate(scenario(rules, "A . . . # .\n B . . 1 # 2\nC . . . # ."), 3, jobs=1)
    assert (result.wins[PARTY].count, result.unfinished) == (3, 0)
    (sealed,) = result.scenario.left_out
    assert sealed.name.en.endswith(" 2")
    assert ENGLISH(reports.describe_left_out(result.scenario)).endswith(f"fight: {sealed.name.en}.")
    assert reports.simulation_data(result, ENGLISH)["left_out"] == [sealed.name.en]


def test_a_character_who_is_walled_in_is_left_out_too():
    assert [figure.side for figure in scenario("kerr", "A # B . 1").left_out] == [PARTY]


@pytest.mark.parametrize("drawing", ["A . ~ ~ 1 2", "A # 1 2\n . . . ."], ids=["water", "door"])
def test_water_and_a_way_round_keep_nobody_out(drawing):
    assert len(scenario("kerr", drawing).fighters) == 3


def test_with_every_enemy_walled_off_the_refusal_names_them():
    with pytest.raises(Refusal, match="Open a way to: Ghoul 1 · Ghoul 2"):
        scenario("kerr", "A B # 1 2")
