"""A search is rolled blind, and finds what the game master says."""

from dataclasses import replace

from tests.tabletop.exploring.delve import named
from tischrunde.engine.objects import Container, Trap
from tischrunde.tabletop.exploring.searching import SettleSearch, hidden_near
from tischrunde.tabletop.objects.building import SetObject


def with_secrets(delve):
    """A secret door, a trap and a lurker nearby, and a trap each behind the door and far off."""
    table = delve("1+A 2 c . . 3 B", c={"hidden": True})
    table.do(SetObject("arena", replace(table.object("door1"), secret=True)))
    near, *_others = (table.put(Trap, mark, name=named(f"Pit {mark}")) for mark in "213")
    return table, near


def searched(table, succeed=True):
    return table.do("search", "A", by="A").roll_to(succeed)


def test_the_game_master_is_shown_the_result_and_what_is_hidden_nearby(delve):
    table, near = with_secrets(delve)
    (search,) = searched(table).world.incidents
    assert search.grade.succeeds
    assert list(hidden_near(table.world, search)) == ["door1", near, "c"]


def test_a_player_cannot_tell_a_success_from_a_failure_or_an_empty_room(delve):
    (one, _), (other, _) = with_secrets(delve), with_secrets(delve)
    empty = delve("1|A 2 . . . 3 B")
    for table, succeed in ((one, True), (other, False), (empty, True)):
        searched(table, succeed)
    assert one.view("A") == other.view("A")
    assert one.view("A").incidents == empty.view("A").incidents
    assert not one.view("B").incidents
    logs = {table.do(SettleSearch("A")).log("A") for table in (one, other, empty)}
    assert len(logs) == 1
    assert logs.pop().endswith("A finds nothing")


def test_only_what_the_game_master_names_is_found(delve):
    table, near = with_secrets(delve)
    searched(table, succeed=False).do(SettleSearch("A", (near,)))
    assert list(table.view("B").scene.objects) == [near]
    assert table.log("B").endswith("A finds a trap | Pit 2")
    searched(table).do(SettleSearch("A", ("door1", "c")))
    assert "door1" in table.view("B").scene.objects
    assert "c" in table.view("B").figures


def test_it_counts_where_the_figure_searched_and_not_where_it_has_gone(delve):
    table = delve("1 A . . . . . 2 3")
    near, far = table.put(Trap, "1"), table.put(Trap, "3")
    searched(table).walk("A", "2")
    assert table.refused(SettleSearch("A", (far,))) == "not-hidden"
    assert not table.do(SettleSearch("A", (near,))).object(near).hidden


def test_a_second_search_waits_for_the_first(delve):
    assert searched(delve("A")).refused("search", "A", by="A") == "undecided"


def test_a_tapped_chest_is_searched_from_beside_it(delve):
    table = delve("A . . . . 1 2")
    table.tap("A", "2", table.put(Container, "2"), "Search").roll_to(succeed=True)
    assert [incident.place for incident in table.world.incidents] == [("arena", table.marks["1"])]


def test_in_a_fight_nobody_searches_on_the_side(delve):
    table = delve("A 1 . . . . . . . . . . . . . . . . . . . . c").start_fight()
    assert table.refused("search", "A", by="A") == "fighting"
