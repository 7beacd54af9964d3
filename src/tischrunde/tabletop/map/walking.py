"""Moving over the map: terrain, other figures, and contact with enemies."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import dropwhile

from tischrunde.board import Board, Terrain
from tischrunde.engine import (
    Event,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Reader,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.copying import cached_property, fast_init
from tischrunde.engine.figure import F
from tischrunde.hexes import Hex, Reached, direction, distance, flood, neighbours
from tischrunde.i18n import Localizable, Refusal, _

_UNKNOWN = Terrain.UNKNOWN

Path = tuple[Hex, ...]
"""The hexes entered, without the one where the move begins."""

OBSTACLE_COST = 5
"""The extra cost of a hex that needs the game master's leave, so that paths have few of them."""


class Moved(Event, kind="moved"):
    figure: FigureId
    path: Path
    facing: int

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        if not self.path:
            return world.with_figure(evolve(figure, facing=self.facing))
        trail = (figure.hex, *self.path)
        return world.with_figure(evolve(figure, at=trail[-1], facing=self.facing, trail=trail))


def hexes_text(count: int) -> Localizable:
    return _("1 hex") if count == 1 else _("{count} hexes", count=count)


class Ran(Event, kind="ran"):
    figure: FigureId
    hexes: int

    def log_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("{name} runs {far}", name=name, far=hexes_text(self.hexes)))


class Revealed(FigureEvent, kind="revealed"):
    reveals = True

    def changed(self, figure: Figure) -> Figure:
        # Its last move would show where it had been hiding.
        return evolve(figure, hidden=False, trail=())

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} appears!", name=reader.name(self.figure)), tone="bad")


def enemies(world: World[F], figure: Figure) -> list[F]:
    """The enemies that the figure knows of and that are still in the fight."""
    others = world.enemies_among(figure, world.fighters)
    return others if world.has_no_secrets else [f for f in others if world.notices(figure, f)]


def contacts(world: World[F], figure: Figure, at: Hex | None = None) -> list[F]:
    """The enemies next to the figure, or next to where it would be."""
    around = filter(None, map(world.standing.get, neighbours(at or figure.hex)))
    near = world.enemies_among(figure, around)
    if not near or world.has_no_secrets:
        return near
    return [f for f in near if not f.unaware and world.notices(figure, f)]


def natural_facing(world: World, figure: Figure, path: Path, target: Figure | None = None) -> int:
    """The facing after a move: the target, else the nearest enemy in a fight, else ahead."""
    end = path[-1] if path else figure.hex
    if target is None and world.fight:
        target = min(enemies(world, figure), key=lambda f: distance(end, f.hex), default=None)
    if target and target.hex != end:
        return direction(end, target.hex)
    return direction((figure.hex, *path)[-2], end) if path else figure.facing


@fast_init
@dataclass(frozen=True)
class Walker:
    """One figure's possible moves in one world. A terrain without a cost is closed to it."""

    world: World
    figure: Figure
    costs: Mapping[Terrain, int]
    flies: bool = False
    """It passes over figures and past enemies, but still needs a free hex to land in."""
    circles: bool = False
    """The enemies that it already stands next to do not end its move."""

    @cached_property
    def _blocked(self) -> set[Hex]:
        world, own = self.world, self.figure
        plain = world.has_no_secrets
        return {
            at
            for at, f in world.standing.items()
            if f.id != own.id and (plain or world.notices(own, f))
        }

    @cached_property
    def stops(self) -> set[Hex]:
        """The hexes in which a move ends, however much of it is left."""
        if self.world.fight is None or self.figure.hidden or self.flies:
            return set()
        zones = [neighbours(enemy.hex) for enemy in enemies(self.world, self.figure)]
        if self.circles:
            zones = [zone for zone in zones if self.figure.hex not in zone]
        return set().union(*zones)

    def cost(self, at: Hex) -> int | None:
        if at in self._blocked and not self.flies:
            return None
        # Beyond the edge is wall, and neither wall nor fog has a cost.
        terrain = self._board.terrain(at)
        return None if terrain is _UNKNOWN else self.costs.get(terrain)

    @cached_property
    def _board(self) -> Board:
        return self.world.board

    def may_end(self, at: Hex) -> bool:
        return at not in self._blocked and self.cost(at) is not None

    def cost_if_allowed(self, at: Hex) -> int | None:
        """The cost with the game master's leave, which opens figures and water but no walls."""
        closed = self._board.terrain(at) in (Terrain.WALL, _UNKNOWN)
        return None if closed else self.cost(at) or OBSTACLE_COST

    def could_end(self, at: Hex) -> bool:
        return at not in self._blocked and self.cost_if_allowed(at) is not None

    def reach(self, budget: int) -> dict[Hex, Reached]:
        return flood(self.figure.hex, budget, self.cost, self.stops)

    def price(self, path: Path, overruled: bool = False) -> int:
        """What a path costs. Refuses one that cannot be walked, and looks at no other.

        What the game master can waive is raised last, so that waiving it leaves nothing else.
        """
        total, objections = self.survey(path)
        if objections and not overruled:
            raise Waivable.together(objections)
        return total

    def survey(self, path: Path) -> tuple[int, list[Waivable]]:
        """What a path costs, and each rule that the game master would have to waive for it."""
        total, here = 0, self.figure.hex
        objections: dict[str, Waivable] = {}
        for index, entered in enumerate(path):
            if index and here in self.stops:
                objections["stopped"] = Waivable("stopped", "A move ends next to an enemy.")
            if entered not in neighbours(here):
                raise Refusal("broken-path", "A path goes from one hex to the next.")
            cost = self.cost(entered)
            if cost is None:
                if self.cost_if_allowed(entered) is None:
                    raise self.why_closed(entered)
                cost = self.costs.get(self._board.terrain(entered), 1)
                obstacle = self._obstacle(entered)
                objections.setdefault(obstacle.code, obstacle)
            total, here = total + cost, entered
        if here in self._blocked:
            raise self.why_closed(here)
        return total, list(objections.values())

    def _obstacle(self, at: Hex) -> Waivable:
        if at in self._blocked:
            return Waivable("occupied", "{name} stands in the way.", name=self.world.standing[at])
        return Waivable("cannot-swim", "{name} cannot swim in that armour.", name=self.figure)

    def why_closed(self, at: Hex) -> Refusal:
        board = self.world.board
        if at in self._blocked:
            return Refusal("occupied", "{name} is standing there.", name=self.world.standing[at])
        if board.terrain(at) is Terrain.UNKNOWN:
            return Refusal("fog", "Fog lies there. Go closer first.")
        if board.terrain(at) is Terrain.WALL:
            return Refusal("no-room", "Nobody can stand there.")
        return Refusal("no-way", "There is no free way there.")


def _bump(world: World, figure: FigureId, path: Path, flies: bool) -> Hex | None:
    """Where a checked path meets a figure that the mover did not know of."""
    if world.standing.keys().isdisjoint(path):
        return None
    own = world.figures[figure]
    met = filter(None, map(world.standing.get, path[-1:] if flies else path))
    return next((f.at for f in met if f is not own and not world.notices(own, f)), None)


def path_until_bump(world: World, figure: FigureId, path: Path, flies: bool = False) -> Path:
    """The part of a checked path that comes before the first hidden figure on it."""
    if not (path and (bump := _bump(world, figure, path, flies))):
        return path
    others = {at for at, other in world.standing.items() if other.id != figure}
    return tuple(dropwhile(others.__contains__, reversed(path[: path.index(bump)])))[::-1]


async def walk(
    game: Game[World], figure: FigureId, path: Path, facing: int, flies: bool = False
) -> bool:
    """Follow a checked path. Bumping into a hidden figure ends it early and gives `False`."""
    own = game.world.figures[figure]
    if path and (bump := _bump(game.world, figure, path, flies)):
        gone, other = path_until_bump(game.world, figure, path, flies), game.world.standing[bump]
        await Moved(figure, gone, direction((own.hex, *gone)[-1], bump))
        if other.hidden:
            await Revealed(other.id)
        return False
    if path or facing != own.facing:
        await Moved(figure, path, facing)
    return True
