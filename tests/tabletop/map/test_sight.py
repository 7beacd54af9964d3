"""What the party sees and remembers, where a walk stops for it, and who sees the party."""

from tests.tabletop.combat.fights import ALLY, UNAWARE
from tests.tabletop.map.dungeons import DARKVISION, PLAYER, TORCH, under_both_rules
from tischrunde.engine import GAME_MASTER, Lying
from tischrunde.engine.objects import Container
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.tabletop.inventory.ground import Dropped
from tischrunde.tabletop.map.fog import PaintFog, SetFog
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.riding import Mounted

pytestmark = under_both_rules

CORRIDOR = """
A . . . . 2 . . . . 1
 # # # # # . # # # # #
# # # # # # 3 # # # #
 # # # # # # 4 # # # #
"""
EXPLORED = CORRIDOR.replace("A", "0").replace("2", "A")


def test_a_side_passage_is_seen_along_the_walk(dungeon):
    arena = dungeon(CORRIDOR, dark=False)
    assert arena.state_of("4") == "unknown"
    arena.go("A", "1")
    assert arena["A"].at == arena.marks["1"]
    assert (arena.state_of("4"), arena.state_of("2")) == ("remembered", "seen")


def test_a_ghoul_that_enters_an_explored_place_out_of_sight_is_not_shown(dungeon):
    arena = dungeon(EXPLORED + ("# " * 10) + "g", dark=False).go("A", "1")
    before = arena.view
    arena.do(Place("g", arena.marks["4"])).go("g", "3")
    assert arena.state_of("3") == "remembered"
    assert arena.view == before
    assert arena.world.audience_of("g") == ("g",)


def test_fog_by_hand_shows_creatures_wherever_it_has_been_lifted(dungeon):
    arena = dungeon(CORRIDOR.replace("4", "g"), dark=False).do(SetFog("arena", True))
    arena.do(PaintFog("arena", (arena["g"].at,), covered=False))
    assert "g" in arena.view.figures
    assert arena.view.scene.seen is None


def test_a_walk_stops_where_a_creature_comes_into_view(dungeon):
    arena = dungeon(CORRIDOR.replace("4", "g"), dark=False).go("A", "1")
    assert arena["A"].at == arena.marks["2"]
    assert "A stops: g comes into view" in arena.transcript(PLAYER)
    assert arena.go("A", "1")["A"].at == arena.marks["1"]


def test_neither_an_ally_nor_a_hidden_creature_stops_a_walk(dungeon):
    for values in (ALLY, {"hidden": True}):
        arena = dungeon(CORRIDOR.replace("4", "g"), dark=False, g=values).go("A", "1")
        assert arena["A"].at == arena.marks["1"]


def test_in_a_fight_a_run_stops_too_but_an_attack_goes_on(dungeon):
    drawing = "# # A . . 1 . b\n # # # # . # # #\n# # # # # . # #\n # # # # # g # #"
    for mark, column in (("1", 4), ("b", 6)):
        arena = dungeon(drawing, dark=False)
        arena.do(arena.start_fight()).to_move("A").go("A", mark)
        assert arena["A"].at.column == column


def test_the_party_shares_its_sight(dungeon):
    arena = dungeon("A|B . g", dark=False)
    assert "g" in arena.view.figures


def test_doors_chests_and_the_ground_stay_as_last_seen(dungeon):
    arena = dungeon("A . . . . . 1 . 2 3+g", A=TORCH)
    arena.put(Container(id="chest", at=arena.marks["2"]))
    assert arena.view.scene.objects == {}
    arena.do(Place("A", arena.marks["1"])).do(Place("A", arena.marks["A"]))
    before = arena.view
    assert before.scene.objects.keys() == {"chest", "door1"}

    arena.runner.apply(Dropped("g", Lying("sword", arena.marks["3"], "g")))
    arena.change("door1", open=True).change("chest", open=True)
    assert arena.view == before

    scene = arena.do(Place("A", arena.marks["1"])).view.scene
    assert [thing.open for thing in scene.objects.values()] == [True, True]
    assert [lying.item for lying in scene.ground] == ["sword"]


def test_a_door_shut_out_of_sight_ends_the_walk_and_refuses_nothing(dungeon):
    arena = dungeon("A . . . 2+. 1", A=DARKVISION).change("door1", open=True)
    arena.do(SetFog("arena", True, 2)).change("door1", open=False)
    assert arena.view.board.doors[0].open
    arena.go("A", "1")
    assert arena["A"].at == arena.marks["2"]
    assert not arena.view.board.doors[0].open


def test_the_brush_shows_what_it_uncovers_and_creatures_until_they_move(dungeon):
    arena = dungeon("A . . . 1 g")
    arena.put(Container(id="chest", at=arena.marks["1"]))
    arena.do(PaintFog("arena", (arena.marks["1"], arena["g"].at), covered=False))
    assert list(arena.view.scene.objects) == ["chest"]
    assert "g" in arena.view.figures
    assert "g" not in arena.go("g", "1").view.figures


def test_a_creature_wakes_when_a_door_opens_and_those_behind_another_stay_out(dungeon):
    arena = dungeon("A+. g+h", A=TORCH, g=UNAWARE, h=UNAWARE)
    assert arena["g"].unaware
    arena.change("door1", open=True)
    assert (arena["g"].unaware, arena["h"].unaware) == (False, True)
    assert "No longer unaware: g" in arena.transcript(GAME_MASTER)
    assert arena.do(arena.start_fight()).all_who_act() == "Ag"


def test_a_creature_in_the_dark_wakes_at_a_passing_torch_and_stays_unseen(dungeon):
    drawing = CORRIDOR.replace("4", "g")
    arena = dungeon(drawing, A=TORCH, g=UNAWARE, rulings={"torch_radius": 1})
    arena.do(PaintFog("arena", arena.world.board.hexes[:11], covered=False)).go("A", "1")
    assert arena["A"].at == arena.marks["1"]
    assert not arena["g"].unaware
    assert "g" not in arena.view.figures


def test_without_light_only_darkvision_or_the_next_hex_wakes(dungeon):
    arena = dungeon("h . A . g", g=UNAWARE, h=UNAWARE | DARKVISION)
    assert (arena["g"].unaware, arena["h"].unaware) == (True, False)
    assert arena.refused(SetUnaware("h", unaware=True)) == "sees-an-enemy"
    arena.do(Place("A", arena.line("A", 1)[0]))
    assert not arena["g"].unaware


def test_a_rider_looks_and_stops_like_a_walker_and_takes_the_mount_along(dungeon):
    arena = dungeon(CORRIDOR.replace("4", "g").replace("A .", "A B"), dark=False)
    arena.runner.apply(Mounted("A", "B", told=False))
    arena.go("A", "1")
    assert arena["A"].at == arena["B"].at == arena.marks["2"]
