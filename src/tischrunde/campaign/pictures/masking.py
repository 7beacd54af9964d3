"""Blacking out the parts of a scene's picture that the players have not seen."""

from math import sqrt

import numpy as np
from PIL import Image, ImageDraw

from tischrunde.board import Board, Fog, Picture
from tischrunde.board.floors import floor_of

NIGHT = "#0f0e0c"
WALL_DEPTH = 0.2
"""How much of a picture shows beyond a wall's line, in hexes, since a painted wall is thick."""

_CORNER = 1 / sqrt(3)


def masked_picture(
    image: Image.Image, picture: Picture, board: Board, fog: Fog, *, flat_topped: bool
) -> Image.Image:
    """The picture with only the floor of its clear hexes. What lies beyond the board is dark too.

    `board` is the players', so that no wall which they do not know leaves a trace.
    """
    corners = floor_of(board, [h for h in board.hexes if not fog.covers(h)], WALL_DEPTH)
    x, y = corners[..., 0], corners[..., 1]
    # The picture hangs from the first hex's corner of the board.
    x, y = (picture.across - _CORNER - y, x + 0.5) if flat_topped else (x + 0.5, y + _CORNER)
    pixels = np.stack((x - picture.left, y - picture.top), axis=-1) * image.width / picture.across
    mask = Image.new("1", image.size)
    pen = ImageDraw.Draw(mask)
    for polygon in pixels:
        pen.polygon(polygon.ravel().tolist(), fill=1)
    night = Image.new("RGB", image.size, NIGHT)
    night.paste(image, mask=mask)
    return night
