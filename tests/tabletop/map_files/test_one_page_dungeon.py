import pytest

from tests.tabletop.map_files.drawn import (
    EAST,
    SOUTH,
    all_open,
    connected,
    hex_under,
    one_page_dungeon,
    spot,
    two_rooms,
)
from tischrunde.board import Material, Terrain
from tischrunde.tabletop.map_files.reading import read_map


@pytest.mark.parametrize("kind", range(10))
def test_five_types_of_door_shut_and_two_lead_out(kind):
    read = read_map(two_rooms(kind))
    dungeon, chamber = read.dungeon, hex_under(read, 8.5, 0.5)
    board, shuts = dungeon.board, kind in (1, 4, 5, 6, 7)
    assert dungeon.entrance == hex_under(read, 0.5, 0.5) == dungeon.ways_out[0].at
    assert connected(board, dungeon.entrance, chamber) is not shuts
    assert connected(all_open(board), dungeon.entrance, chamber)
    assert len(dungeon.ways_out) == 1 + (kind in (3, 8))
    assert [(d.secret, d.see_through, d.material is Material.METAL) for d in board.doors] == [
        (kind == 6, kind == 4, kind in (4, 7))
    ] * shuts
    assert not read.dark


def test_a_secret_door_is_flush_with_the_wall_before_it():
    read = read_map(two_rooms(6))
    (door,) = read.dungeon.board.doors
    assert [end.x + read.frame.first_centre.x for end in door.span] == pytest.approx([6, 6])


@pytest.mark.parametrize("across", [3, 4, 5, 7])
@pytest.mark.parametrize("rows_above", range(1, 8))
def test_a_rotunda_is_round_and_can_be_crossed(across, rows_above):
    top, middle = -(across // 2), 1 + across // 2
    bottom = top + across
    rects = [
        (1, top, across, across, "round"),
        (middle, bottom + 1, 1, 2),
        (-3, -4 - rows_above, 1, 1),
    ]
    read = read_map(one_page_dungeon(rects, [(0, 0, EAST, 3), (middle, bottom, SOUTH, 2)]))
    board = read.dungeon.board
    assert connected(board, read.dungeon.entrance, hex_under(read, middle + 0.5, bottom + 1.5))
    if across == 7:
        assert board.terrain(hex_under(read, 1.3, top + 0.3)) is Terrain.WALL


def test_water_lies_only_on_the_floor_and_a_column_hides_what_is_behind():
    flood = [spot(x, y) for x in range(7, 12) for y in range(-3, 4)]
    plain = read_map(two_rooms()).dungeon.board
    read = read_map(two_rooms(water=flood, columns=[spot(3, 0)]))
    board = read.dungeon.board
    assert board.terrain(hex_under(read, 8.5, 0.5)) is Terrain.WATER
    assert board.terrain(hex_under(read, 3.5, 0.5)) is Terrain.OPEN
    assert [row.replace("~", ".") for row in board.rows] == list(plain.rows)
    west, east = hex_under(read, 1.5, 0), hex_under(read, 5, 0)
    assert plain.sees(west, east)
    assert not board.sees(west, east)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_notes_keep_their_numbers_and_letters(encoding):
    notes = [(8.5, 0.5, "Jörg Süßholz & Söhne <b>"), (50, 50, "Off the map"), (3, 0, "Hall")]
    read = read_map(two_rooms(notes=notes).decode().encode(encoding))
    assert [(note.number, note.text, note.at) for note in read.dungeon.notes] == [
        (1, "Jörg Süßholz & Söhne <b>", hex_under(read, 8.5, 0.5)),
        (3, "Hall", hex_under(read, 3, 0)),
    ]
