from itertools import pairwise
from math import atan2, degrees, sqrt

import pytest

from tischrunde.hexes import Hex, direction, distance, lines, neighbours, opposite, step, within

CENTRE = Hex(2, -3)
AROUND = [h for h in within(CENTRE, 9) if h != CENTRE]


def on_screen(a, b):
    dq, dr = b.q - a.q, b.r - a.r
    return dq + dr / 2, dr * sqrt(3) / 2


@pytest.mark.parametrize("row", range(-3, 4))
def test_columns_and_rows_come_back(row):
    h = Hex.at(5, row)
    assert (h.column, h.row) == (5, row)


def test_odd_rows_are_shifted_east():
    assert step(Hex.at(3, 0), 1) == Hex.at(3, 1)
    assert step(Hex.at(3, 1), 1) == Hex.at(4, 2)


def test_direction_is_the_nearest_clockwise_from_east():
    for h in AROUND:
        x, y = on_screen(CENTRE, h)
        assert direction(CENTRE, h) == round(degrees(atan2(y, x)) / 60 + 1e-9) % 6
        assert direction(h, CENTRE) == opposite(direction(CENTRE, h))


def test_within_holds_the_centre_and_each_ring():
    assert [len(within(CENTRE, radius)) for radius in range(4)] == [1, 7, 19, 37]
    assert set(within(CENTRE, 1)) == {CENTRE, *neighbours(CENTRE)}


def test_nothing_lies_between_neighbours():
    assert lines(CENTRE, CENTRE) == lines(CENTRE, step(CENTRE, 2)) == ((),)


def test_a_line_along_an_edge_has_two_sides():
    assert lines(Hex(0, 0), Hex(3, 0)) == ((Hex(1, 0), Hex(2, 0)),)
    assert set(lines(Hex(0, 0), Hex(2, 2))) == {
        (Hex(1, 0), Hex(1, 1), Hex(2, 1)),
        (Hex(0, 1), Hex(1, 1), Hex(1, 2)),
    }


def test_lines_are_unbroken_straight_and_the_same_both_ways():
    for h in AROUND:
        assert {line[::-1] for line in lines(h, CENTRE)} == set(lines(CENTRE, h))
        x, y = on_screen(CENTRE, h)
        for line in lines(CENTRE, h):
            assert len(line) == distance(CENTRE, h) - 1
            assert all(distance(a, b) == 1 for a, b in pairwise((CENTRE, *line, h)))
            for crossed in line:
                cx, cy = on_screen(CENTRE, crossed)
                assert abs(x * cy - y * cx) / sqrt(x * x + y * y) <= 0.5 + 1e-9
