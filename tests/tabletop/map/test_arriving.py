"""Where figures appear when a scene is shown, or when they join one, under either rules."""

from dataclasses import replace

import pytest

from tests.tabletop.map.test_scenes import Table
from tischrunde.board import Board, Terrain, find_marks
from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.kerr.rules.character.companions import AddCompanion
from tischrunde.rulesets.kerr.rules.character.creatures import CopyFigure
from tischrunde.tabletop.figures.absence import ComeBack, SitOut
from tischrunde.tabletop.figures.roster import AddCharacter, Approve
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import (
    CopyScene,
    Paint,
    PrepareScene,
    SetEntrance,
    ShowScene,
    Station,
)

CELLAR = """
# # # # # # # # # # # #
 A . . . . . . . . . . B
# # # # # # # # # # # #
 . . . # # # # # # # # #
C . . # # # # # # # # #
"""
CORRIDOR = 1


@pytest.fixture(params=["kerr", "alpha"])
def table(request):
    return Table(request.param)


def prepare(table, drawing):
    board = Board.drawn(drawing)
    table.do(PrepareScene(Name("Keller", "Cellar"), size=(board.width, board.height)))
    scene = list(table.world.scenes)[-1]
    for terrain in (Terrain.WALL, Terrain.WATER):
        table.do(
            Paint(scene, tuple(h for h in board.hexes if board.terrain(h) is terrain), terrain)
        )
    if entrance := find_marks(drawing).get("A"):
        table.do(SetEntrance(scene, entrance))
    return scene


def positions(table):
    return {f.id: (f.at, f.facing) for f in table.world.figures.values() if f.side == PARTY}


def rows(table):
    return {figure.hex.row for figure in table.world.on_map}


def newest(table):
    return list(table.world.figures.values())[-1]


def add_creatures(table, count, **options):
    kind = table.campaign.history.codec.commands["add-creatures"]
    table.do(kind(next(iter(table.world.tables.creatures)), count, **options))


def explore_the_crypt(table):
    table.do(ShowScene(table.crypt))
    table.do(*(Place(key, Hex.at(8, 3 + n), facing=2) for n, key in enumerate(positions(table))))
    return positions(table)


def test_the_party_files_into_a_corridor_and_the_sealed_room_stays_dark(table):
    cellar = prepare(table, CELLAR)
    table.do(SetFog(cellar, True, 12), ShowScene(cellar))
    in_file = [Hex.at(n, CORRIDOR) for n in range(len(positions(table)))]
    assert [f.at for f in table.world.on_map] == in_file
    assert table.view.board.terrain(find_marks(CELLAR)["C"]) is Terrain.UNKNOWN


def test_newcomers_and_those_who_come_back_stay_on_this_side_of_the_wall(table):
    table.do(SitOut(table.friend), ShowScene(prepare(table, CELLAR)), ComeBack(table.friend))
    table.do(AddCharacter(table.world.figures[table.hero], overrule=True))
    add_creatures(table, 3, side=PARTY)
    assert rows(table) == {CORRIDOR}


def test_creatures_that_fill_a_room_go_on_at_their_edge(table):
    cellar = prepare(table, CELLAR)
    table.do(
        Station(cellar, find_marks(CELLAR)["C"], table.world.figures[table.foe]), ShowScene(cellar)
    )
    add_creatures(table, 7)
    outside = [
        f.hex.column for f in table.world.on_map if f.side != PARTY and f.hex.row == CORRIDOR
    ]
    assert len(outside) == 2
    assert min(outside) >= 8


def test_a_companion_appears_beside_its_master():
    table = Table("kerr")
    table.do(ShowScene(prepare(table, CELLAR)), Place(table.friend, find_marks(CELLAR)["B"]))
    table.do(AddCompanion(table.friend, next(iter(table.world.tables.creatures))))
    assert distance(newest(table).hex, find_marks(CELLAR)["B"]) == 1


def test_without_an_arrival_the_party_is_not_put_into_a_closet(table):
    table.do(ShowScene(prepare(table, "# . # . . . . .")))
    assert sorted(f.hex.column for f in table.world.on_map) == [3, 4, 5, 6][: len(positions(table))]


def test_the_near_bank_is_filled_first(table):
    table.do(ShowScene(prepare(table, ". . A ~ . .")))
    assert [f.hex.column for f in table.world.on_map] == [2, 1, 0, 4][: len(positions(table))]


def test_who_finds_no_room_stays_off_the_map(table):
    table.do(ShowScene(prepare(table, "A . # . . .")))
    assert [f.hex.column for f in table.world.on_map] == [0, 1]
    left_out = next(key for key, (at, _facing) in positions(table).items() if at is None)
    assert table.refusal(ComeBack(left_out)) == "no-room"
    told = [ENGLISH(e.lines[0].title or "") for e in table.campaign.chronicle(table.master)]
    assert f"{table.world.figures[left_out].name.en} finds no room on the map" in told


def test_arrival_is_not_in_a_wall(table):
    assert table.refusal(SetEntrance(table.crypt, Hex.at(6, 1))) == "no-room"


def test_back_in_a_scene_everyone_stands_where_they_stood(table):
    at_first, in_the_crypt = positions(table), explore_the_crypt(table)
    table.do(ShowScene(table.first), SetEntrance(table.crypt, Hex.at(2, 6)))
    assert positions(table) == at_first
    table.campaign = Campaign(table.campaign.store)
    table.do(ShowScene(table.crypt))
    assert positions(table) == in_the_crypt
    table.campaign.undo(table.master)
    assert positions(table) == at_first


def test_a_hex_that_is_walled_up_or_taken_meanwhile_gives_way_to_one_nearby(table):
    before = explore_the_crypt(table)
    table.do(ShowScene(table.first), Paint(table.crypt, (before[table.hero][0],), Terrain.WALL))
    table.do(Station(table.crypt, before[table.friend][0], table.world.figures[table.foe]))
    table.do(ShowScene(table.crypt))
    after = positions(table)
    assert {key for key in after if after[key] != before[key]} == {table.hero, table.friend}
    assert distance(after[table.friend][0], before[table.friend][0]) == 1
    assert min(distance(after[table.hero][0], after[k][0]) for k in after if k != table.hero) == 1


def test_who_missed_the_last_visit_joins_the_others(table):
    explore_the_crypt(table)
    table.do(ShowScene(table.first), SitOut(table.friend), ShowScene(table.crypt))
    table.do(Place(table.hero, Hex.at(3, 6)), ShowScene(table.first), ComeBack(table.friend))
    table.do(ShowScene(table.crypt))
    assert distance(positions(table)[table.friend][0], Hex.at(3, 6)) == 1


def test_the_party_can_arrive_anew_and_does_so_in_a_copy(table):
    explore_the_crypt(table)
    table.do(ShowScene(table.first), CopyScene(table.crypt))
    for show in (ShowScene(list(table.world.scenes)[-1]), ShowScene(table.crypt, anew=True)):
        table.do(show)
        assert positions(table)[table.hero][0] == Hex.at(1, 1)
    assert table.view.scene.last_positions == {}


def test_a_character_gets_onto_the_map_only_once_it_is_approved(table):
    table.campaign.submit(table.player, AddCharacter(table.world.figures[table.hero]))
    new = newest(table).id
    assert table.refusal(ComeBack(new)) == "not-approved"
    assert table.refusal(Place(new, Hex.at(1, 1), scene=table.crypt)) == "not-approved"
    table.do(Approve(new))
    assert newest(table) in table.world.on_map


def test_the_copy_of_a_scene_with_the_longest_name_can_be_edited(table):
    table.do(PrepareScene(Name("ä" * MAX_NAME_LENGTH, "a" * MAX_NAME_LENGTH), scene=table.crypt))
    table.do(CopyScene(table.crypt))
    copy = list(table.world.scenes.values())[-1]
    assert copy.name == Name("ä" * 112 + " (Kopie)", "a" * 113 + " (copy)")
    table.do(PrepareScene(copy.name, scene=copy.id))


def test_numbered_and_copied_figures_keep_to_the_longest_name():
    table, long = Table("kerr"), "a" * MAX_NAME_LENGTH
    model = replace(table.world.figures[table.foe], name=Name(long, long))
    table.do(*(Station(table.crypt, Hex.at(9, row), model) for row in (3, 4)))
    table.do(CopyFigure(newest(table).id))
    names = [figure.name.en for figure in table.world.figures.values()][-3:]
    assert len(set(names)) == 3
    assert max(map(len, names)) == MAX_NAME_LENGTH
