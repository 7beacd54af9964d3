import pytest

from tischrunde.board import Board, Terrain, find_marks
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH, GERMAN, Refusal

FORD = """
    A . # ~
     : T B ~
    . . . ~
"""


def sight(drawing):
    board, at = Board.drawn(drawing), find_marks(drawing)
    return board.sees(at["A"], at["B"]), board.sees(at["B"], at["A"])


def test_a_drawing_gives_terrain_and_marks():
    board = Board.drawn(FORD)
    assert board.rows == ("..#~", ":T.~", "...~")
    assert (board.width, board.height, len(board.hexes)) == (4, 3, 12)
    assert board.terrain(Hex.at(1, 1)) is Terrain.FOREST
    assert find_marks(FORD) == {"A": Hex.at(0, 0), "B": Hex.at(2, 1)}


def test_the_board_ends_at_its_edge():
    board = Board.drawn(FORD)
    assert [h for h in board.hexes if not board.on_edge(h)] == [Hex.at(1, 1), Hex.at(2, 1)]
    for outside in (Hex.at(-1, 0), Hex.at(0, -1), Hex.at(4, 2), Hex.at(0, 3)):
        assert outside not in board
        assert not board.on_edge(outside)
        assert board.terrain(outside) is Terrain.WALL


def test_painting_makes_a_copy_and_stays_on_the_board():
    board = Board.blank(3, 2)
    assert board.painted([Hex.at(1, 1), Hex.at(-1, 0)], Terrain.WATER).rows == ("...", ".~.")
    assert board == Board.blank(3, 2)


@pytest.mark.parametrize(
    ("north", "south", "seen"), [("#", ".", True), (".", "#", True), ("#", "#", False)]
)
def test_sight_along_an_edge_does_not_depend_on_who_looks(north, south, seen):
    drawing = f"""
        . {north} B
         A {south} .
    """
    assert sight(drawing) == (seen, seen)


@pytest.mark.parametrize(("between", "seen"), [(": ~", True), (". T", False), ("# .", False)])
def test_walls_and_forest_block_sight(between, seen):
    assert sight(f"A {between} B") == (seen, seen)


def test_one_sees_into_a_forest_and_out_of_it():
    board = Board.drawn("T . T T")
    assert board.open_lines(Hex(0, 0), Hex(2, 0)) == ((Hex(1, 0),),)
    assert not board.sees(Hex(0, 0), Hex(3, 0))


def test_sight_runs_along_the_jagged_side_of_the_board():
    assert Board.blank(1, 5).sees(Hex.at(0, 0), Hex.at(0, 4))


@pytest.mark.parametrize("size", [(201, 5), (5, 201), (0, 5), (5, -1), (10**12, 10**12)])
def test_impossible_sizes_are_refused(size):
    with pytest.raises(Refusal, match="from 1 to 200"):
        Board.blank(*size)


def test_the_largest_board_is_accepted():
    assert len(Board.blank(200, 200).hexes) == 40_000


@pytest.mark.parametrize(("rows", "code"), [(("..", "."), "ragged"), (("..", ".x"), "symbol")])
def test_a_broken_row_is_named(rows, code):
    with pytest.raises(Refusal, match="Row 2") as refusal:
        Board(rows)
    assert refusal.value.code == f"board_{code}"


def test_terrain_has_a_name_in_both_languages():
    assert (Terrain.FOREST.localize(ENGLISH), Terrain.FOREST.localize(GERMAN)) == ("Forest", "Wald")


def test_prices_leave_out_fog_and_terrain_without_a_cost():
    board = Board.drawn(". # . .").painted([Hex(2, 0)], Terrain.UNKNOWN)
    board = board.painted([Hex(3, 0)], Terrain.WATER)
    assert board.prices({Terrain.OPEN: 1, Terrain.UNKNOWN: 1}) == {Hex(0, 0): 1}
    assert board.prices({Terrain.OPEN: 1, Terrain.WATER: 2}) == {Hex(0, 0): 1, Hex(3, 0): 2}
