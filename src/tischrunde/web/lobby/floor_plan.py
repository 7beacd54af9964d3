"""A dungeon's rooms as a small drawing in SVG. It holds only numbers, and no text."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from tischrunde.board import Board, Terrain
from tischrunde.board.floors import floor_of
from tischrunde.engine import Scene
from tischrunde.engine.objects import Lamp
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Segment, centre

COLOURS = {
    Look.COUNTRY: ("#b5a88a", "#857760"),
    Look.CAVE: ("#54483a", "#8b7359"),
    Look.MASONRY: ("#4a4943", "#a2977f"),
}
"""Of the floor and the walls."""
TINTS = {Terrain.WATER: "#3c5c66", Terrain.FOREST: "#55693f"}
MARGIN = 1.0
GLOW = (
    '<radialGradient id="glow"><stop stop-color="#ffd98a"/>'
    '<stop offset=".5" stop-color="#e0a850" stop-opacity=".6"/>'
    '<stop offset="1" stop-color="#e0a850" stop-opacity="0"/></radialGradient>'
)


def floor_plan(scene: Scene) -> str:
    board, (floor_colour, wall_colour) = scene.map, COLOURS[scene.look]
    ground = [h for h in board.hexes if board.terrain(h) is not Terrain.WALL] or board.hexes
    floor = _area(board, ground)
    tinted = (
        (_area(board, (h for h in ground if board.terrain(h) is terrain)), colour)
        for terrain, colour in TINTS.items()
    )
    fills = (f'<path d="{_outline(a)}" fill="{c}"/>' for a, c in ((floor, floor_colour), *tinted))
    left, top, right, bottom = floor.buffer(MARGIN).bounds
    if scene.flat_topped:
        left, top, right, bottom = -bottom, left, -top, right
    lamps = [lamp for lamp in scene.fixtures_of(Lamp) if lamp.lit]
    walls = (*board.walls.segments, *(door.span for door in board.doors if door.secret))
    doors = (door.span for door in board.doors if not door.secret)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'viewBox="{left:.2f} {top:.2f} {right - left:.2f} {bottom - top:.2f}">{GLOW}'
        f'<g transform="rotate({90 * scene.flat_topped})" fill-rule="evenodd">'
        f"{''.join(fills)}"
        f"{''.join(_glow(board, lamp, ground) for lamp in lamps)}"
        f'<g fill="none" stroke="{wall_colour}" stroke-width=".26" stroke-linecap="round">'
        f'<path d="{_strokes(walls) or _outline(floor)}"/>'
        f'<path d="{_strokes(doors)}" stroke="#c9792e" stroke-width=".42"/></g></g></svg>'
    )


def _area(board: Board, hexes: Iterable[Hex]) -> BaseGeometry:
    pieces = shapely.buffer(shapely.polygons(floor_of(board, list(hexes))), 0.06, quad_segs=1)
    return shapely.union_all(pieces).simplify(0.06)


def _glow(board: Board, lamp: Lamp, ground: Iterable[Hex]) -> str:
    near = (h for h in ground if Segment(centre(lamp.at), centre(h)).length <= lamp.radius + 1)
    lit = _area(board, (h for h in near if board.sees(lamp.at, h)))
    x, y = centre(lamp.at)
    circle = f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{lamp.radius + 0.5:.2f}" fill="url(#glow)"/>'
    name = f"lit-{lamp.at.column}-{lamp.at.row}"
    clip = f'<clipPath id="{name}"><path d="{_outline(lit)}" clip-rule="evenodd"/></clipPath>'
    return f'{clip}<g clip-path="url(#{name})">{circle}</g>'


def _outline(area: BaseGeometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(area))
    return "".join(_line(shapely.get_coordinates(ring)) + "z" for ring in rings)


def _strokes(segments: Iterable[Segment]) -> str:
    return "".join(map(_line, segments))


def _line(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points)
