"""Small map files, written as their tools write them."""

import base64
import io
import json
from dataclasses import replace

from PIL import Image

from tischrunde.board import Terrain
from tischrunde.hexes import Distances, hex_at

HALL = [(1, 1), (9, 1), (9, 7), (1, 7), (1, 1)]
EAST, SOUTH = (1, 0), (0, 1)


def spot(x, y):
    return {"x": x, "y": y}


def encoded(image, kind="PNG"):
    image.save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()


def universal_vtt(walls=(), doors=(), lights=(), size=(10, 8), origin=(0, 0), **other):
    """A wall is a list of corners, a door two ends and perhaps "open", a light x, y and range."""
    document = {
        "format": 0.3,
        "resolution": {"map_origin": spot(*origin), "map_size": spot(*size), "pixels_per_grid": 8},
        "line_of_sight": [[spot(*corner) for corner in wall] for wall in walls],
        "portals": [
            {"bounds": [spot(*a), spot(*b)], "closed": not open_} for a, b, *open_ in doors
        ],
        "environment": {"ambient_light": "ff202020"},
        "lights": [{"position": spot(x, y), "range": reach} for x, y, reach in lights],
        "image": encoded(Image.new("RGB", (80, 64), "tan")),
    }
    return json.dumps(document | other, indent=1).encode()


def one_page_dungeon(rects, doors=(), notes=(), **other):
    """A rect is x, y, w, h and perhaps "round", a door x, y, direction, type, a note x, y, text."""
    floors = [{**spot(x, y), "w": w, "h": h, "rotunda": bool(r)} for x, y, w, h, *r in rects]
    document = {
        "version": "1.2.4b",
        "title": "Crypt",
        "story": "",
        "rects": floors + [{**spot(x, y), "w": 1, "h": 1} for x, y, *_ in doors],
        "doors": [{**spot(x, y), "dir": spot(*way), "type": kind} for x, y, way, kind in doors],
        "notes": [
            {"text": text, "ref": str(number), "pos": spot(x, y)}
            for number, (x, y, text) in enumerate(notes, start=1)
        ],
        "columns": [],
        "water": [],
    }
    return json.dumps(document | other, indent=1, ensure_ascii=False).encode()


def two_rooms(door_type=1, notes=(), **other):
    """The way in, a hall, a door at (6, 0), and a chamber."""
    doors = [(0, 0, EAST, 3), (6, 0, EAST, door_type)]
    return one_page_dungeon([(1, -2, 5, 5), (7, -1, 3, 3)], doors, notes, **other)


def hex_under(read, x, y):
    """The hex at a spot among a read file's squares."""
    return hex_at(read.frame.point(x, y))


def connected(board, a, b):
    def cost(at):
        return None if board.terrain(at) is Terrain.WALL else 1

    return Distances([a], cost, board.neighbours).of(b) is not None


def all_open(board):
    return replace(board, doors=tuple(replace(door, open=True) for door in board.doors))
