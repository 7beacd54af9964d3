"""The ground that a scene is played on: terrain, walls and doors, and what can be seen."""

from tischrunde.board.doors import Door, Lockable, MapObject, Material, ObjectId
from tischrunde.board.fog import Fog, masked
from tischrunde.board.ground import Board, find_marks
from tischrunde.board.picture import Picture
from tischrunde.board.terrain import Terrain
from tischrunde.board.walls import MAX_WALLS, Edge, Walls
