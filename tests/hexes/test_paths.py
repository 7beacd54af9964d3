import pytest

from tischrunde.board import Board, Terrain, find_marks
from tischrunde.hexes import Hex, Reached, distance, flood, neighbours, path_to, within

COSTS = {Terrain.OPEN: 1, Terrain.ROUGH: 2}


def walk(drawing, budget, stops=""):
    board, at = Board.drawn(drawing), find_marks(drawing)
    ends = {at[mark] for mark in stops}
    return flood(at["A"], budget, lambda h: COSTS.get(board.terrain(h)), ends), at


@pytest.mark.parametrize("row", [2, 3])
def test_each_neighbour_costs_one_from_even_and_odd_rows(row):
    start = Hex.at(2, row)
    assert flood(start, 1, lambda h: 1) == {
        start: Reached(0, None),
        **{h: Reached(1, start) for h in neighbours(start)},
    }


def test_on_open_ground_cost_is_distance():
    start = Hex(0, 0)
    reached = flood(start, 6, lambda h: 1)
    assert {h: r.cost for h, r in reached.items()} == {
        h: distance(start, h) for h in within(start, 6)
    }
    assert path_to(reached, start) == ()


def test_the_way_leads_round_walls_and_dear_ground():
    reached, at = walk(
        """
        . # # # .
         A : : B .
        . 1 2 3 .
        """,
        budget=4,
    )
    assert path_to(reached, at["B"]) == tuple(at[mark] for mark in "123B")


def test_a_hex_must_be_paid_in_full():
    reached, at = walk("A 1 : .", budget=2)
    assert list(reached) == [at["A"], at["1"]]


def test_a_stop_is_entered_but_only_the_start_is_left():
    reached, at = walk("A 1 2 3", budget=9, stops="A2")
    assert list(reached) == [at["A"], at["1"], at["2"]]


def test_going_south_keeps_to_the_column():
    start, goal = Hex.at(5, 0), Hex.at(5, 8)
    path = path_to(flood(start, 8, lambda h: 1), goal)
    assert path[1::2] == tuple(Hex.at(5, row) for row in (2, 4, 6, 8))
