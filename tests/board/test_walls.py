"""What holds for any map of walls and doors, checked against shapely's geometry."""

import pickle
import random
from dataclasses import replace
from itertools import combinations
from math import cos, sin, tau

import pytest
import shapely

from tischrunde.board import Board, Door, Terrain, Walls
from tischrunde.board.plans import dug_out
from tischrunde.board.walls import standpoint
from tischrunde.hexes import Hex, Point, Segment, flood, neighbours

COLUMNS, ROWS = 12, 12
SEEDS = range(40)


def partition(rng):
    """A wall right across the map at any angle, with one shut door of any width in it."""
    angle = rng.choice([0, tau / 4, tau / 6, tau / 12, rng.uniform(0, tau)])
    x, y = rng.choice([(5, 5), (5.5, 4 * 3**0.5 / 2), (rng.uniform(4, 7), rng.uniform(4, 6))])
    half = rng.choice([0.02, 0.1, 0.25, 0.5, 1])
    ends = [Point(x + cos(angle) * way, y + sin(angle) * way) for way in (-20, -half, half, 20)]
    walls = Walls((Segment(*ends[:2]), Segment(*ends[2:])))
    return Board(Board.blank(COLUMNS, ROWS).rows, walls, (Door(id="d", span=Segment(*ends[1:3])),))


def scribble(rng):
    """Rooms, round and square, with loose walls and shut doors thrown in."""

    def point():
        return Point(round(rng.uniform(0, 11) * 4) / 4, round(rng.uniform(0, 9) * 4) / 4)

    floors = [shapely.box(*point(), *point()) for _ in range(3)]
    board = dug_out(COLUMNS, ROWS, [*floors, shapely.Point(point()).buffer(rng.uniform(1, 4))])
    loose = [Segment(point(), point()) for _ in range(5)]
    doors = tuple(Door(id=str(n), span=span) for n, span in enumerate(loose[:2]))
    return Board(board.rows, Walls((*board.walls.segments, *loose[2:])), doors)


def opened(board):
    return replace(board, doors=tuple(replace(door, open=True) for door in board.doors))


def obstacles(board):
    shut = [door.span for door in board.doors if not door.open]
    return shapely.MultiLineString([*board.walls.segments, *shut])


def line(a, b):
    return shapely.LineString([standpoint(a), standpoint(b)])


def steps(board):
    return [(a, b) for a in board.hexes for b in neighbours(a) if b in board]


def reached_from(board, start):
    return flood(start, 999, lambda at: 1 if at in board else None, around=board.neighbours)


@pytest.mark.parametrize("drawn", [partition, scribble])
def test_a_step_is_barred_exactly_where_it_crosses_a_wall_or_a_shut_door(drawn):
    for seed in SEEDS:
        board = drawn(random.Random(seed))
        pairs = steps(board)
        crossing = shapely.intersects([line(*pair) for pair in pairs], obstacles(board))
        assert crossing.any()
        assert [not board.adjacent(*pair) for pair in pairs] == crossing.tolist(), f"seed {seed}"


def test_every_open_door_can_be_passed_however_narrow_and_no_shut_one():
    for seed in range(200):
        board, corner = partition(random.Random(seed)), Hex.at(1, 0)
        assert len(reached_from(board, corner)) < COLUMNS * ROWS - 20, f"seed {seed}"
        # The wall may cut off a hex or two at the ragged edge of the map.
        assert len(reached_from(opened(board), corner)) > COLUMNS * ROWS - 5, f"seed {seed}"


@pytest.mark.parametrize("drawn", [partition, scribble])
def test_an_open_door_lets_a_step_past_a_wall_only_through_its_own_gap(drawn):
    for seed in SEEDS:
        board = opened(drawn(random.Random(seed)))
        walls = obstacles(board)
        for a, b in steps(board):
            straight = not line(a, b).intersects(walls)
            if straight or not board.adjacent(a, b):
                assert board.adjacent(a, b) == straight, f"seed {seed}"
                continue
            ends = shapely.points([standpoint(a), standpoint(b)])
            gaps = (shapely.Point(door.span.middle).buffer(3) for door in board.doors)
            free = [gap.difference(walls.buffer(1e-7)) for gap in gaps]
            assert any(part.contains(ends).all() for part in shapely.get_parts(free)), (
                f"seed {seed}"
            )


@pytest.mark.parametrize("drawn", [partition, scribble])
def test_sight_is_mutual_and_passes_no_wall(drawn):
    for seed in SEEDS:
        rng = random.Random(seed)
        board = drawn(rng).painted(rng.sample(Board.blank(12, 12).hexes, 6), Terrain.FOREST)
        walls, open_board = obstacles(board), opened(board)
        for a, b in combinations(rng.sample(board.hexes, 20), 2):
            assert board.sees(a, b) == board.sees(b, a), f"seed {seed}"
            assert open_board.sees(a, b) == open_board.sees(b, a), f"seed {seed}"
            assert board.walled_off(a, b) == line(a, b).intersects(walls), f"seed {seed}"


def test_bars_stop_a_step_but_not_a_look():
    a, b = Hex(0, 0), Hex(1, 0)
    door = Door(span=Segment(Point(0.5, -0.5), Point(0.5, 0.5)))
    shut, bars = (Board(("..",), doors=(replace(door, see_through=s),)) for s in (False, True))
    assert (shut.adjacent(a, b), shut.sees(a, b)) == (False, False)
    assert (bars.adjacent(a, b), bars.sees(a, b)) == (False, True)


def test_a_board_whose_walls_have_been_asked_can_go_to_another_process():
    board = Board(("..",), Walls((Segment(Point(0.5, -1), Point(0.5, 1)),)))
    assert not board.adjacent(Hex(0, 0), Hex(1, 0))
    sent = pickle.loads(pickle.dumps(board))
    assert sent == board and not sent.adjacent(Hex(0, 0), Hex(1, 0))
