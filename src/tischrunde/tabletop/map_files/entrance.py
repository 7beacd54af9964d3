"""Where a party enters a map, and whether it finds room there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tischrunde.board import Board, Terrain
from tischrunde.engine.objects import Lamp
from tischrunde.hexes import Hex, distance, neighbours
from tischrunde.hexes.paths import flood
from tischrunde.i18n import Refusal

ROOM_FOR_A_PARTY = 20
"""In hexes. What is smaller is a privy, a pillar or a strip of lawn before the windows."""

Area = set[Hex]


def likely_entrance(board: Board, lights: Sequence[Lamp]) -> Hex:
    """Where the built part of the map is open to the edge, or else in its largest room."""
    unshut = board.with_doors_open
    doorways = [h for door in board.doors for step in board.door_edges(door) for h in step]
    furnished = {*doorways, *(light.at for light in lights)}
    site = max(
        _roomy(list(_areas(unshut, board.hexes))),
        key=lambda area: (len(furnished & area), _enclosure(unshut, area)),
    )
    shut = replace(board, doors=tuple(replace(door, open=False) for door in board.doors))
    rooms = _roomy(list(_areas(shut, sorted(site))))
    room = max(rooms, key=lambda area: (any(_leads_off(shut, h) for h in area), len(area)))
    ways_in = [h for h in room if _leads_off(shut, h)]
    aim = _middle([h for h in doorways if h in room] if ways_in else [], room)
    return min(ways_in or room, key=lambda h: (distance(h, aim), abs(h.r - aim.r), h))


def with_room_for(figures: int, board: Board, entrance: Hex) -> Board:
    """A copy in which doors near the entrance are open, if the party does not fit before them."""
    area = _area_around(board, entrance)
    if sum(board.terrain(h) is not Terrain.WATER for h in area) >= figures:
        return board
    for door in board.doors:
        leads_on = any((a in area) != (b in area) for a, b in board.door_edges(door))
        if leads_on and not (door.open or door.secret or door.locked):
            doors = tuple(replace(d, open=True) if d is door else d for d in board.doors)
            return with_room_for(figures, replace(board, doors=doors), entrance)
    return board


def _areas(board: Board, hexes: Sequence[Hex]) -> Iterator[Area]:
    """These hexes, in groups that no wall and no shut door divides."""
    seen: Area = set()
    for start in hexes:
        if start not in seen and board.terrain(start) is not Terrain.WALL:
            yield (area := _area_around(board, start))
            seen |= area


def _area_around(board: Board, start: Hex) -> Area:
    return set(flood(start, len(board.hexes), board.cost_unless_rock, around=board.neighbours))


def _roomy(areas: Sequence[Area]) -> list[Area]:
    if not areas:
        raise Refusal("map-damaged", "The map has no floor to stand on. Export it again.")
    least = min(ROOM_FOR_A_PARTY, max(map(len, areas)))
    return [area for area in areas if len(area) >= least]


def _leads_off(board: Board, h: Hex) -> bool:
    return any(other not in board for other in board.neighbours(h))


def _enclosure(board: Board, area: Area) -> int:
    """Walls count for it and open edges against it, which tells a cave from the rock around it."""
    walled = sum(len(neighbours(h)) - len(board.neighbours(h)) for h in area)
    return walled - sum(other not in board for h in area for other in board.neighbours(h))


def _middle(doorways: Sequence[Hex], room: Area) -> Hex:
    hexes = doorways or room
    column, row = sum(h.column for h in hexes), sum(h.row for h in hexes)
    return Hex.at(column // len(hexes), row // len(hexes))
