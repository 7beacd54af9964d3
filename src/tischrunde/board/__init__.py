"""The ground that a scene is played on: its terrain, and what can be seen across it."""

from tischrunde.board.fog import Fog, in_sight, masked
from tischrunde.board.ground import Board, find_marks
from tischrunde.board.picture import Picture
from tischrunde.board.terrain import Terrain
