from dataclasses import replace

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.map_files.drawn import EAST, one_page_dungeon, two_rooms
from tests.tabletop.village import Village
from tischrunde.board import Board, Picture, Walls
from tischrunde.campaign import Campaign
from tischrunde.engine.objects import Lamp, Pin
from tischrunde.hexes import Hex, Point, Segment, distance
from tischrunde.i18n import Name
from tischrunde.tabletop.map_files.importing import ImportMap
from tischrunde.tabletop.map_files.reading import read_map

NAME = Name("Gruft", "Crypt")
CRYPT = read_map(two_rooms(6, [(8.5, 0.5, "Gold!")], story="A ghoul lives here.")).dungeon


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    return Village(request.param)


def test_one_step_brings_the_party_to_the_entrance_and_one_undo_takes_it_back(village):
    before = village.world
    world = village.do(ImportMap(NAME, CRYPT, show=True)).world
    (pin,) = (thing for thing in world.scene.objects.values() if isinstance(thing, Pin))
    assert [world.notes[key].en for key in (world.shown, pin.id)] == [CRYPT.story, "Gold!"]
    assert [distance(village[key].at, CRYPT.entrance) for key in "AB"] == [0, 1]
    assert Campaign(village.campaign.store).world == world
    village.campaign.undo(village.master)
    assert (village.world.scenes, village.world.figures) == (before.scenes, before.figures)


def test_the_party_sees_the_first_room_and_nothing_secret(village):
    view = village.do(ImportMap(NAME, CRYPT, show=True)).view("A")
    assert not view.scene.fog.covers(Hex(CRYPT.entrance.q + 4, CRYPT.entrance.r))
    assert view.scene.fog.covers(CRYPT.notes[0].at)
    assert [thing.kind for thing in view.scene.objects.values()] == ["exit"]
    assert not view.notes


def test_the_first_door_stands_open_if_the_party_does_not_fit_before_it(village):
    doors = [(0, 0, EAST, 3), (1, 0, EAST, 1), (5, 0, EAST, 1)]
    data = one_page_dungeon([(2, -1, 3, 3), (6, -1, 3, 3)], doors, water=[{"x": 1, "y": 0}])
    village.do(ImportMap(NAME, read_map(data).dungeon, show=True))
    assert all(village[key].at for key in "AB")
    assert [door.open for door in village.world.board.doors] == [True, False]


def test_a_map_kept_for_later_changes_nothing_for_the_players(village):
    before = village.view("A")
    village.do(ImportMap(NAME, CRYPT, dark=True))
    assert list(village.world.scenes.values())[-1].dark
    assert (village.view("A").scenes, village.view("A").figures) == (before.scenes, before.figures)


def test_in_a_fight_a_map_can_only_be_kept(village):
    village.do(village.command("come-to-blows", (village.pedlar,)))
    assert "fight" in str(village.refusal(ImportMap(NAME, CRYPT, show=True)))
    village.do(ImportMap(NAME, CRYPT))


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"entrance": Hex(0, 0)}, "no-room"),
        ({"lights": (Lamp(at=Hex(99, 0)),)}, "off-board"),
        ({"story": "x" * 20_001}, "too-long"),
        ({"board": Board(("?" * 12,) * 8)}, "fog-drawn"),
        (
            {"board": replace(CRYPT.board, walls=Walls((Segment(Point(0, 0), Point(1e9, 0)),)))},
            "off-board",
        ),
    ],
)
def test_a_map_from_a_script_is_checked(changes, code):
    assert Village("kerr").refusal(ImportMap(NAME, replace(CRYPT, **changes))).code == code


def test_a_tokens_picture_is_no_map():
    command = ImportMap(NAME, CRYPT, Picture("token-" + "0" * 32, 1))
    assert Village("kerr").refusal(command).code == "no-such-picture"
