"""What the fog leaves of a picture."""

import pytest
import shapely
from PIL import Image

from tischrunde.board import Board, Fog, Picture, Terrain
from tischrunde.board.plans import dug_out
from tischrunde.campaign.pictures.masking import masked_picture
from tischrunde.hexes import Hex

PIXELS = 50
"""For each hex width."""


def shown(board, clear, picture, *, flat_topped=False):
    """Gives a test of whether a point shows, in hex widths from the picture's upper left."""
    white = Image.new("RGB", (round(picture.across * PIXELS),) * 2, "white")
    fog = Fog.over(board).changed(clear, covered=False)
    image = masked_picture(white, picture, board, fog, flat_topped=flat_topped)
    return lambda x, y: image.getpixel((round(x * PIXELS), round(y * PIXELS))) == (255, 255, 255)


def test_a_room_shows_into_its_corners_and_no_further_than_its_walls_are_thick():
    board = dug_out(8, 8, [shapely.box(1.1, 1.0, 4.05, 4.2)])
    floor = [h for h in board.hexes if board.terrain(h) is Terrain.OPEN]
    shows = shown(board, floor, Picture("", 1, 8, left=0.5, top=0.577))
    assert all(shows(x, y) for x in (1.15, 2.5, 4.0) for y in (1.05, 2.5, 4.15))
    # The hex whose centre is at x = 4 reaches to 4.5.
    assert not any(shows(4.32, y / 10) for y in range(60))
    assert not any(shows(x / 10, 0.7) for x in range(60))


@pytest.mark.parametrize(("left", "top"), [(0, 0), (1, -0.5)])
def test_with_flat_tops_the_rows_run_down_from_the_upper_right(left, top):
    picture = Picture("", 1, 10, left, top)
    shows = shown(Board.blank(8, 8), [Hex.at(5, 2)], picture, flat_topped=True)
    x, y = 10 - 0.577 - 2 * 0.866 - left, 5.5 - top
    assert all(shows(x + dx, y + dy) for dx, dy in ((0.54, 0), (-0.54, 0), (0, 0.46), (0, -0.46)))
    assert not any(shows(x + dx, y + dy) for dx, dy in ((0.62, 0), (0, 0.54), (0, -0.54)))
