"""The walls as someone knows them who has seen some of the hexes.

Doors count as wall here, and are joined with the walls in their line. Only afterwards are the known
ones cut out again. So no end of a segment, and no place in the order, tells of any other door.

The lines are divided into short bits. Each side of a bit belongs to the nearest hex that has a
clear line to it, and a bit is known to whoever has seen such a hex.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from tischrunde.board.floors import REACH
from tischrunde.board.fog import CLEAR, Fog
from tischrunde.board.ground import Board
from tischrunde.board.rays import Floats, Integers, as_array, crossing, numbered, standpoints
from tischrunde.board.walls import Walls
from tischrunde.hexes import Hex, Point, Segment, within
from tischrunde.hexes.plane import ROW_HEIGHT

BIT = 0.25
"""Lines are divided where their longer coordinate is a multiple of this, wherever they begin."""
FLUSH = 0.02
"""A door that is no further from a wall's line is part of it."""

_SHORTEST_BIT = 0.05
_BESIDE = 0.004
_NOBODY = -1
_AROUND = np.array(within(Hex(0, 0), 2), np.intp)
_BITS_AT_ONCE = 4096


def outline_of(board: Board) -> "Outline":
    """It outlasts the opening of a door, and the painting of terrain."""
    return _outline(board.walls, board.doorways, board.width, board.height)


@lru_cache(maxsize=8)
def _outline(walls: Walls, doorways: frozenset[Segment], width: int, height: int) -> "Outline":
    return Outline(walls.segments, sorted(doorways), width, height)


class Outline:
    def __init__(
        self, walls: Sequence[Segment], doorways: Sequence[Segment], width: int, height: int
    ) -> None:
        self._width, self._height = width, height
        groups = _in_line(walls, doorways)
        joined = sorted((_spanning(group), group) for group in groups)
        self._lines = [line for line, _ in joined]
        self._line_of = {part: n for n, (_, group) in enumerate(joined) for part in group}
        self._watchers: dict[Segment, frozenset[Hex]] = {}

    def walls(self, fog: Fog | None, gaps: Iterable[Segment]) -> Walls:
        """The walls that the fog leaves known, with gaps at these doorways."""
        cut: dict[int, list[Segment]] = defaultdict(list)
        for gap in gaps:
            cut[self._line_of[gap]].append(gap)
        whole, parts = self._known(fog) if fog else (range(len(self._lines)), [])
        parts += ((number, self._lines[number]) for number in cut.keys() & whole)
        found = [self._lines[number] for number in whole if number not in cut]
        for number, part in parts:
            for piece in _without(part, cut.get(number, ()), _axis(self._lines[number])):
                insort(found, piece)  # The whole lines, which are most, come sorted.
        return Walls(tuple(found))

    def watchers(self, doorway: Segment) -> frozenset[Hex]:
        """The hexes to which a doorway belongs, on both of its sides."""
        if doorway not in self._watchers:
            number, (line_of, bits) = self._line_of[doorway], self._bits
            axis = _axis(self._lines[number])
            low, high = sorted(point[axis] for point in doorway)
            mine = slice(*np.searchsorted(line_of, (number, number + 1)))
            inside = (bits[mine, 2 + axis] > low + FLUSH) & (bits[mine, axis] < high - FLUSH)
            owners = set(self._owners[mine][inside].ravel().tolist()) - {_NOBODY}
            places = (divmod(owner, self._width) for owner in owners)
            self._watchers[doorway] = frozenset(Hex.at(column, row) for row, column in places)
        return self._watchers[doorway]

    def _known(self, fog: Fog) -> tuple[Sequence[int], list[tuple[int, Segment]]]:
        """The numbers of the lines that are wholly known, and the known parts of the others."""
        line_of, bits = self._bits
        # The added symbol is what `_NOBODY` finds.
        clear = np.frombuffer(f"{''.join(fog.rows)} ".encode(), np.uint8) == ord(CLEAR)
        known = clear[self._owners].any(axis=1)
        goes_on = known[:-1] & known[1:] & (line_of[:-1] == line_of[1:])
        firsts = np.flatnonzero(known & ~np.append(False, goes_on))
        lasts = np.flatnonzero(known & ~np.append(goes_on, False))
        stretches = np.hstack((bits[firsts, :2], bits[lasts, 2:]))
        whole = (stretches == self._array[line_of[firsts]]).all(axis=1)
        others = zip(line_of[firsts[~whole]].tolist(), stretches[~whole].tolist(), strict=True)
        parts = [(n, Segment(Point(ax, ay), Point(bx, by))) for n, (ax, ay, bx, by) in others]
        return line_of[firsts[whole]].tolist(), parts

    @cached_property
    def _array(self) -> Floats:
        return as_array(self._lines)

    @cached_property
    def _bits(self) -> tuple[Integers, Floats]:
        """The number of each bit's line, and its ends. A line's bits follow each other."""
        a, b = self._array[:, :2], self._array[:, 2:]
        upright = np.abs(b - a).argmax(axis=1).astype(bool)
        low, high = np.where(upright, a[:, 1], a[:, 0]), np.where(upright, b[:, 1], b[:, 0])
        first, last = np.ceil((low + _SHORTEST_BIT) / BIT), np.floor((high - _SHORTEST_BIT) / BIT)
        counts = (last - first + 2).clip(1).astype(np.intp)
        line_of, place = numbered(counts)
        share = ((first[line_of] + place) * BIT - low[line_of]) / (high - low).clip(1e-9)[line_of]
        cuts = (a[line_of] + (b - a)[line_of] * share[:, None]).round(6) + 0.0
        starts = np.where((place == 0)[:, None], a[line_of], np.roll(cuts, 1, axis=0))
        ends = np.where((place == counts[line_of] - 1)[:, None], b[line_of], cuts)
        return line_of, np.hstack((starts, ends))

    @cached_property
    def _owners(self) -> Integers:
        """For each bit, the hexes of its two sides, as indices into `Board.hexes`."""
        _, bits = self._bits
        middles, along = (bits[:, :2] + bits[:, 2:]) / 2, bits[:, 2:] - bits[:, :2]
        aside = along[:, ::-1] * (1, -1) * _BESIDE / np.hypot(*along.T).clip(1e-9)[:, None]
        points = np.stack((middles + aside, middles - aside), axis=1).reshape(-1, 2)
        tree = shapely.STRtree(_shapes(self._array))
        batches = np.array_split(points, len(points) // _BITS_AT_ONCE + 1)
        return np.concatenate([self._nearest_in_view(tree, b) for b in batches]).reshape(-1, 2)

    def _nearest_in_view(self, tree: shapely.STRtree, points: Floats) -> Integers:
        row = np.rint(points[:, 1] / ROW_HEIGHT).astype(np.intp)
        q = np.rint(points[:, 0] - row / 2).astype(np.intp)[:, None] + _AROUND[:, 0]
        r = row[:, None] + _AROUND[:, 1]
        column, centres = q + r // 2, standpoints(q, r)
        on_board = (r >= 0) & (r < self._height) & (column >= 0) & (column < self._width)
        away = np.where(on_board, np.linalg.norm(centres - points[:, None], axis=2), np.inf)

        found, left = np.full(len(points), _NOBODY, np.intp), np.arange(len(points))
        for candidates in np.argsort(away, axis=1, kind="stable").T:
            left = left[away[left, candidates[left]] <= REACH]
            tried = left, candidates[left]
            looks = np.hstack((points[left], centres[tried]))
            look, line = tree.query(_shapes(looks))
            barred = np.zeros(len(left), bool)
            barred[look[crossing(looks[look], self._array[line])]] = True
            found[left[~barred]] = (r[tried] * self._width + column[tried])[~barred]
            left = left[barred]
        return found


def _shapes(segments: Floats) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def _in_line(walls: Sequence[Segment], doorways: Sequence[Segment]) -> list[tuple[Segment, ...]]:
    """The segments in groups: each doorway with all that continues it in a straight line."""
    segments = [*doorways, *walls]
    shapes = _shapes(as_array(segments))
    touching = shapely.STRtree(shapes).query(shapes[: len(doorways)], "dwithin", FLUSH)
    group_of = {number: {number} for number in range(len(segments))}
    for door, other in touching.T.tolist():
        if group_of[door] is not group_of[other] and _flush(segments[door], segments[other]):
            group_of[door] |= group_of[other]
            group_of |= dict.fromkeys(group_of[other], group_of[door])
    groups = {id(group): group for group in group_of.values()}
    return [tuple(segments[number] for number in group) for group in groups.values()]


def _flush(one: Segment, other: Segment) -> bool:
    short, long = sorted((one, other), key=lambda segment: segment.length)
    (ax, ay), (bx, by) = long
    areas = (abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) for x, y in short)
    return max(areas) <= FLUSH * long.length


def _axis(line: Segment) -> int:
    """0 if it runs more along x than along y, else 1."""
    return int(abs(line.b.y - line.a.y) > abs(line.b.x - line.a.x))


def _spanning(group: Sequence[Segment]) -> Segment:
    """The one segment that covers them all, pointing up its longer coordinate."""
    points = [point for segment in group for point in segment]
    ends = min(points), max(points), *(end(points, key=lambda p: p.y) for end in (min, max))
    line = Segment(*max(combinations(ends, 2), key=lambda pair: dist(*pair)))
    return line if line.a[_axis(line)] <= line.b[_axis(line)] else Segment(line.b, line.a)


def _without(piece: Segment, gaps: Iterable[Segment], axis: int) -> Iterator[Segment]:
    start, end = piece
    ordered = (sorted(gap, key=lambda point: point[axis]) for gap in gaps)
    for low, high in sorted(ordered, key=lambda gap: gap[0][axis]):
        if low[axis] < end[axis] and high[axis] > start[axis]:
            if low[axis] > start[axis] + FLUSH:
                yield Segment(start, low)
            start = high
    if end[axis] > start[axis] + FLUSH or start is piece.a:
        yield Segment(start, end)
