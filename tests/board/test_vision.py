"""Fields of view and known walls, against `Board.sees` and plain geometry."""

import random
from dataclasses import replace

import pytest
import shapely

from tests.board.test_walls import opened, partition, scribble
from tischrunde.board import Board, Door, Fog, Terrain, Walls
from tischrunde.board.outline import REACH, outline_of
from tischrunde.board.plans import dug_out
from tischrunde.board.vision import field_of_view
from tischrunde.board.walls import edge, standpoint
from tischrunde.hexes import Hex, Point, Segment, distance, hex_at, neighbours

SEEDS = range(25)


def any_board(rng):
    board = rng.choice([partition, scribble, scribble])(rng)
    board = board.painted(rng.sample(board.hexes, 8), Terrain.FOREST)
    return opened(board) if rng.random() < 0.5 else board


def fog_after(board, *eyes, radius=20):
    seen = set().union(*(field_of_view(board, eye, radius) for eye in eyes))
    return Fog.over(board).changed(seen, covered=False)


def drawn(walls):
    return shapely.MultiLineString(list(walls.segments))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_field_of_view_holds_exactly_what_the_board_says_one_sees(seed):
    rng = random.Random(seed)
    board = any_board(rng)
    for eye in rng.sample(board.hexes, 12):
        radius = rng.choice([0, 1, 2, 5, 20])
        seen = {h for h in board.hexes if distance(eye, h) <= radius and board.sees(eye, h)}
        assert field_of_view(board, eye, radius) == seen


def test_walls_beyond_the_nearest_few_hide_too():
    rng = random.Random(1)
    spots = [Point(rng.uniform(0, 30), rng.uniform(0, 26)) for _ in range(1500)]
    walls = Walls(tuple(Segment(at, Point(at.x + 0.03, at.y + 0.03)) for at in spots))
    board, eye = replace(Board.blank(30, 30), walls=walls), Hex.at(15, 15)
    seen = {h for h in board.hexes if distance(eye, h) <= 14 and board.sees(eye, h)}
    assert field_of_view(board, eye, 14) == seen


@pytest.mark.parametrize("seed", SEEDS)
def test_known_walls_are_real_in_sight_and_bar_the_same_steps(seed):
    rng = random.Random(seed)
    board = rng.choice([partition, scribble])(rng)
    floor = [h for h in board.hexes if board.terrain(h) is Terrain.OPEN]
    fog = fog_after(board, *rng.sample(floor, 2), radius=4)
    known = outline_of(board).walls(fog, ())

    real = shapely.MultiLineString([*board.walls.segments, *board.doorways])
    near = shapely.MultiPoint([standpoint(h) for h in fog.clear]).buffer(REACH + 0.25)
    assert drawn(known).difference(real.buffer(0.03) & near).is_empty
    steps = {edge(a, b) for a in fog.clear for b in neighbours(a) if b in fog.clear}
    assert known.edges & steps == board.barred & steps


def test_a_room_that_has_been_seen_has_all_its_walls_and_its_corners():
    board = dug_out(12, 12, [shapely.box(1.05, 0.9, 7.95, 6.9)])
    known = outline_of(board).walls(fog_after(board, Hex.at(4, 4)), ())
    assert drawn(known).equals(drawn(board.walls))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_door_that_is_no_gap_cannot_be_told_from_a_wall(seed):
    """Whatever lies behind it, at any angle, and however far the light has reached."""
    rng = random.Random(seed)
    angle, at = rng.choice([0, 90, rng.uniform(0, 360)]), rng.uniform(5.3, 8.3)

    def turned(shape):
        return shapely.affinity.rotate(shape, angle, origin=(7, 6))

    room, behind = turned(shapely.box(4.2, 3.3, 10.2, 8.3)), shapely.box(at, 8.3, at + 1, 12)
    plain = dug_out(16, 16, [room])
    span = turned(shapely.LineString([(at, 8.3), (at + 1, 8.3)]))
    door = Door(id="d", span=Segment(*(Point(*p) for p in span.coords)))
    secret = dug_out(16, 16, [room, turned(behind.buffer(0.001, join_style="mitre"))], [door])
    for radius in (1, 2, 3, 20):
        eye = hex_at(Point(*turned(shapely.Point(at + 0.5, 7.3)).coords[0]))
        fog = fog_after(plain, eye, radius=radius)
        assert fog == fog_after(secret, eye, radius=radius)
        one, other = (outline_of(board).walls(fog, ()).segments for board in (plain, secret))
        assert len(one) == len(other)
        assert shapely.hausdorff_distance(drawn(Walls(one)), drawn(Walls(other))) < 0.01


def test_a_known_door_leaves_its_gap_and_is_seen_from_both_sides():
    span = Segment(Point(3.5, 1.2), Point(3.5, 2.2))
    walls = Segment(Point(3.5, -1), span.a), Segment(span.b, Point(3.5, 5))
    board = replace(Board.blank(8, 5), walls=Walls(walls), doors=(Door(span=span),))
    outline = outline_of(board)
    assert outline.walls(None, ()).segments == (Segment(Point(3.5, -1), Point(3.5, 5)),)
    assert outline.walls(None, (span,)).segments == walls
    assert {Hex.at(3, 2), Hex.at(4, 2)} <= outline.watchers(span)
