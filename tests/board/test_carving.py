"""Digging, filling in, walls and doorways, checked against a floor that shapely keeps."""

import random
from dataclasses import replace

import pytest
import shapely

from tischrunde.board import Board, Door, Terrain
from tischrunde.board.carving import dug, filled, with_wall, without_walls
from tischrunde.board.doorways import doorway_at, with_gap, without_gap
from tischrunde.board.shapes import Form, Shape
from tischrunde.board.walls import standpoint
from tischrunde.hexes import ROW_HEIGHT, Hex, Point, centre, flood
from tischrunde.i18n import Refusal

ROCK = Board(("#" * 20,) * 16)


def at(x, row):
    return Point(x, row * ROW_HEIGHT)


def room(west, north, east, south):
    return Shape(Form.RECTANGLE, (at(west, north), at(east, south))).outline


def corridor(*points, rough=False):
    return Shape(Form.CORRIDOR, points, rough).outline


def any_shape(rng):
    """As the editor's drags give them, so that many walls meet exactly."""
    form, rough = rng.choice([*Form, Form.RECTANGLE]), rng.random() < 0.3
    x, row = rng.randrange(4, 24) / 2 + 0.25, rng.randrange(2, 9)
    across, down = rng.randrange(2, 11) / 2, rng.randrange(1, 5)
    if form is Form.CORRIDOR:
        return Shape(form, (at(x, row), at(x + across, row), at(x + across, row + down)), rough)
    return Shape(form, (at(x, row - 0.5), at(x + across, row + down - 0.5)), rough)


def walls(board):
    return shapely.MultiLineString(board.walls.segments)


def ground(board):
    return {h for h in board.hexes if board.terrain(h) is not Terrain.WALL}


def reached(board, start):
    open_ground = ground(board)
    return set(
        flood(start, 999, lambda h: 1 if h in open_ground else None, around=board.neighbours)
    )


def with_door(board, tap):
    span = doorway_at(board, tap)
    return replace(with_gap(board, span), doors=(Door(id="d", span=span),)), span


def opened(board):
    return replace(board, doors=tuple(replace(door, open=True) for door in board.doors))


TWO_ROOMS = dug(dug(ROCK, room(1.25, 1.5, 6.25, 7.5)), room(11.25, 1.5, 16.25, 7.5))
JOINED = dug(TWO_ROOMS, corridor(at(4.25, 4), at(13.25, 4)))
WEST, EAST = Hex.at(3, 4), Hex.at(14, 4)


@pytest.mark.parametrize("seed", range(16))
def test_walls_close_round_all_that_was_dug_and_not_filled_in(seed):
    rng, board, floor = random.Random(seed), ROCK, shapely.Polygon()
    for _ in range(7):
        outline = any_shape(rng).outline
        if rng.random() < 0.75:
            board, floor = dug(board, outline), shapely.union(floor, outline, grid_size=0.001)
        else:
            board, floor = filled(board, outline), floor.difference(outline, grid_size=0.001)
        clear = [
            h for h in board.hexes if not floor.boundary.dwithin(shapely.Point(centre(h)), 0.01)
        ]
        for h in clear:
            assert (h in ground(board)) == shapely.contains_xy(floor, *standpoint(h))
        if floor.area:
            assert walls(board).difference(floor.boundary.buffer(0.01)).length < 0.01
            assert floor.boundary.difference(walls(board).buffer(0.01)).length < 0.01


def test_rooms_that_touch_become_one():
    board = dug(dug(ROCK, room(1.25, 1.5, 6.25, 7.5)), room(6.25, 1.5, 9.25, 7.5))
    assert len(board.walls.segments) == 4
    assert board.sees(Hex.at(2, 4), Hex.at(9, 4))


def test_a_stroke_leaves_distant_walls_as_they_are():
    board = dug(JOINED, room(1.25, 10.5, 4.25, 13.5))
    assert board.walls.segments[:-4] == JOINED.walls.segments


def test_a_room_opens_into_a_tunnel_that_was_painted():
    painted = ROCK.painted([Hex.at(column, 4) for column in range(12)], Terrain.OPEN)
    board = dug(painted, room(8.25, 1.5, 14.25, 7.5))
    assert Hex.at(13, 6) in reached(board, Hex.at(0, 4))


@pytest.mark.parametrize("seed", range(12))
def test_any_corridor_can_be_walked_and_shut_with_a_door(seed):
    rng = random.Random(seed)
    x, row, rough = rng.randrange(4, 12) / 2 + 0.25, rng.randrange(2, 5), seed % 2 == 1
    end = at(x + 10, row + rng.randrange(6, 10))
    bend = rng.choice([Point(x, end.y), Point(end.x, row * ROW_HEIGHT)])
    board = dug(ROCK, corridor(at(x, row), bend, end, rough=rough))
    start, goal = (
        min(ground(board), key=lambda h: abs(complex(*centre(h)) - complex(*p)))
        for p in (at(x, row), end)
    )
    assert reached(board, start) == ground(board)

    leg = rng.choice([(at(x, row), bend), (bend, end)])
    tap = shapely.LineString(leg).interpolate(rng.uniform(0.35, 0.65), normalized=True)
    shut, span = with_door(
        board, Point(tap.x + rng.uniform(-0.2, 0.2), tap.y + rng.uniform(-0.2, 0.2))
    )
    assert goal not in reached(shut, start)
    assert goal in reached(opened(shut), start)
    assert goal in reached(without_gap(replace(shut, doors=()), span), start)


@pytest.mark.parametrize("x", [6.0, 6.25, 6.6])
def test_a_door_near_a_corridors_mouth_stands_flush_in_the_rooms_wall(x):
    shut, span = with_door(JOINED, at(x, 4.1))
    assert {end.x for end in span} == {6.25}
    assert EAST not in reached(shut, WEST)
    assert without_gap(replace(shut, doors=()), span).walls == JOINED.walls


@pytest.mark.parametrize("seed", range(12))
def test_a_door_cuts_its_gap_into_any_wall_which_closes_when_it_goes(seed):
    rng = random.Random(seed)
    hall = dug(ROCK, room(1.25, 1.5, 16.25, 7.5))
    line = shapely.LineString([at(rng.uniform(6, 11), 1.5), at(rng.uniform(6, 11), 7.5)])
    parted = with_wall(hall, line)
    assert EAST not in reached(parted, WEST)
    tap = line.interpolate(rng.uniform(0.1, 0.9), normalized=True)
    shut, span = with_door(parted, Point(tap.x + 0.1, tap.y))
    assert EAST not in reached(shut, WEST)
    assert EAST in reached(opened(shut), WEST)
    closed = without_gap(replace(shut, doors=()), span)
    assert walls(closed).length == pytest.approx(walls(parted).length, abs=0.01)


def test_a_door_in_the_rock_face_stays_when_a_corridor_is_dug_behind_it():
    shut, _span = with_door(TWO_ROOMS, at(6.25, 4))
    board = dug(shut, corridor(at(6.75, 4), at(13.25, 4)))
    assert EAST not in reached(board, WEST)
    assert EAST in reached(opened(board), WEST)


def test_no_door_fits_in_the_middle_of_a_room():
    with pytest.raises(Refusal, match="No door fits"):
        doorway_at(JOINED, centre(WEST))


def test_no_second_door_goes_into_a_doorway():
    shut, span = with_door(JOINED, at(6.25, 4))
    assert not shapely.LineString(doorway_at(shut, at(6.4, 4))).dwithin(
        shapely.Point(span.middle), 0.1
    )


def test_the_eraser_spares_rock_faces():
    parted = with_wall(JOINED, shapely.LineString([at(8.25, 3.5), at(8.25, 4.5)]))
    assert EAST not in reached(parted, WEST)
    erased = without_walls(parted, shapely.Point(at(8.25, 4)).buffer(2), keep_rock_faces=True)
    assert walls(erased).length == pytest.approx(walls(JOINED).length)
    assert EAST in reached(erased, WEST)
