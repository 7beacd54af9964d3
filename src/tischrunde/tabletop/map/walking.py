"""Moving over the map: terrain, other figures, and contact with enemies."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from operator import attrgetter
from typing import Any

from tischrunde.board import Board, Door, Terrain
from tischrunde.board.walls import edge
from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.copying import cached_property, immutable
from tischrunde.engine.figure import F
from tischrunde.engine.scene import is_for_exploring
from tischrunde.engine.world.incident import Incident
from tischrunde.hexes import Hex, Reached, Search, direction, distance, flood, neighbours, step
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.tabletop.combat.awareness import stirring, wake
from tischrunde.tabletop.exploring.incidents import IncidentOpened, found_traps, traps_for
from tischrunde.tabletop.map.looking import look_around, newcomers
from tischrunde.tabletop.map.walks import Path as Path
from tischrunde.tabletop.map.walks import Stop, Walk
from tischrunde.tabletop.mechanisms.lasting import is_held

_UNKNOWN = Terrain.UNKNOWN
_AT = attrgetter("at")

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


def move_label(world: World) -> Localizable:
    """A plain move has the rule texts' name in a fight. Between fights nobody is in a hurry."""
    return in_context("action", "Run") if world.fight else _("Walk there")


def move_offer(world: World, command: Command[Any], figure: FigureId, path: Path) -> Offer:
    name, far = world.figures[figure], hexes_text(len(path))
    runs = _("{name} runs {far}", name=name, far=far)
    title = runs if world.fight else _("{name} walks {far}", name=name, far=far)
    return Offer(label=move_label(world), command=command, title=title)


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


class Halted(Event, kind="halted"):
    figure: FigureId
    target: FigureId
    """Whom the party has caught sight of."""

    def log_line(self, reader: Reader) -> Line:
        name, other = reader.name(self.figure), reader.name(self.target)
        return Line(title=_("{name} stops: {other} comes into view", name=name, other=other))


def enemies(world: World[F], figure: Figure) -> list[F]:
    """The enemies that the figure knows of and that are still in the fight."""
    others = world.fighters_against(figure)
    return list(others) if world.has_no_secrets else [f for f in others if world.notices(figure, f)]


def contacts(world: World[F], figure: Figure, at: Hex | None = None) -> list[F]:
    """The enemies next to the figure, or next to where it would be."""
    if not (standing := world.standing):
        return []
    around = filter(None, map(standing.get, world.board.neighbours(at or figure.hex)))
    near = world.enemies_among(figure, around)
    if not near or world.has_no_secrets:
        return near
    return [f for f in near if not f.unaware and world.notices(figure, f)]


@lru_cache(maxsize=256)
def _nearest(here: Hex, others: tuple[Hex, ...]) -> Hex | None:
    """Each of a figure's offers asks the same."""
    return min(others, key=partial(distance, here), default=None)


def natural_facing(world: World, figure: Figure, path: Path, target: Figure | None = None) -> int:
    """The facing after a move: the target, else the nearest enemy in a fight, else ahead."""
    end = path[-1] if path else figure.hex
    if target is None and world.fight:
        there = _nearest(end, tuple(map(_AT, enemies(world, figure))))
    else:
        there = target.hex if target else None
    if there and there != end:
        return direction(end, there)
    return direction((figure.hex, *path)[-2], end) if path else figure.facing


@immutable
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
        if world.has_no_secrets and own.at and world.standing.get(own.at) is own:
            return world.standing.keys() - {own.at}
        return {at for at, f in world.standing.items() if f.id != own.id and world.notices(own, f)}

    @cached_property
    def stops(self) -> set[Hex]:
        """The hexes in which a move ends, however much of it is left."""
        if self.world.fight is None or self.figure.hidden or self.flies:
            return set()
        zones = [self.around(enemy.hex) for enemy in enemies(self.world, self.figure)]
        if self.circles:
            zones = [zone for zone in zones if self.figure.hex not in zone]
        return set().union(*zones)

    @cached_property
    def traps(self) -> set[Hex]:
        """The hexes with a found trap. Nothing forbids them, but a search leads round them."""
        return set() if self.flies else found_traps(self.world, self.figure)

    @cached_property
    def ends(self) -> set[Hex]:
        """The hexes beyond which a search does not go."""
        return self.stops | self.traps if self.traps else self.stops

    @cached_property
    def _in_the_way(self) -> set[Hex]:
        """Friends who explore or follow let each other pass, or none could turn in a corridor."""
        world, head = self.world, self.figure
        if self.flies:
            return set()
        if not world.fight and is_for_exploring(world.scene):
            friends = world.friends_among(head, world.standing.values())
            return self._blocked - {friend.at for friend in friends}
        if not world.leaders:
            return self._blocked
        while leader := world.leader_of(head):
            head = leader
        return self._blocked - {figure.at for figure in (head, *world.followers_of(head))}

    def cost(self, at: Hex) -> int | None:
        return None if at in self._in_the_way else self._prices.get(at)

    @cached_property
    def _prices(self) -> dict[Hex, int]:
        return self.world.board.prices(self.costs)

    @cached_property
    def _board(self) -> Board:
        return self.world.board

    @cached_property
    def around(self) -> Callable[[Hex], tuple[Hex, ...]]:
        """Gives the hexes that one step leads to. Walls and shut doors bar flyers too."""
        return self._board.neighbours

    def may_end(self, at: Hex) -> bool:
        return at not in self._blocked and self.cost(at) is not None

    def cost_if_allowed(self, at: Hex) -> int | None:
        """The cost with the game master's leave, which opens figures and water but no walls."""
        closed = self._board.terrain(at) in (Terrain.WALL, _UNKNOWN)
        return None if closed else self.cost(at) or OBSTACLE_COST

    def could_end(self, at: Hex) -> bool:
        return at not in self._blocked and self.cost_if_allowed(at) is not None

    def straight(self, way: int, most: int) -> Path:
        """The path in this direction, as far as it is free."""
        line = [self.figure.hex]
        for _hex in range(most):
            behind = step(line[-1], way)
            if behind not in self.around(line[-1]) or not self.may_end(behind):
                break
            line.append(behind)
        return tuple(line[1:])

    def reach(self, budget: int) -> dict[Hex, Reached]:
        return flood(self.figure.hex, budget, self.cost, self.ends, self.around)

    def search(self, budget: int) -> Search:
        """`reach`, not yet begun."""
        costs = self._prices | dict.fromkeys(self._in_the_way)  # `cost`, for all hexes at once.
        return Search(self.figure.hex, budget, costs.get, self.ends, self.around)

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
        if path and is_held(self.world, self.figure):
            objections["held"] = Waivable("held", "{name} is held fast.", name=self.figure)
        for index, entered in enumerate(path):
            if index and here in self.stops:
                objections["stopped"] = Waivable("stopped", "A move ends next to an enemy.")
            if entered not in self.around(here) and not self._remembered_open(here, entered):
                if entered in neighbours(here):
                    raise Refusal("no-way", "A wall or a shut door is in the way.")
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

    def _remembered_open(self, a: Hex, b: Hex) -> bool:
        """Whether the party last saw a door open there. A refusal would tell that it is shut."""
        scene, board = self.world.scene, self._board
        if scene is None or scene.seen is None or self.figure.side != PARTY:
            return False
        doors = (d for d in scene.seen.objects.values() if isinstance(d, Door) and d.open)
        return any(d.span in board.doorways and edge(a, b) in board.door_edges(d) for d in doors)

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


def _bump(going: Walk) -> Stop | None:
    """A figure that the mover did not know of stands on the path."""
    world, own, path = going.world, going.figure, going.path
    if world.standing.keys().isdisjoint(path):
        return None
    met = filter(None, map(world.standing.get, path[-1:] if going.flies else path))
    other = next((f for f in met if f.id != own.id and not world.notices(own, f)), None)
    if other is None:
        return None

    async def reveal(_game: Game[World]) -> None:
        await Revealed(other.id)

    steps = going.last_free(path.index(other.hex))
    return Stop(steps, reveal if other.hidden else None, towards=other.hex)


def _shut_door(going: Walk) -> Stop | None:
    """A door has been shut since the party last saw it."""
    if not going.watched:
        return None
    for number, pair in enumerate(pairwise((going.figure.hex, *going.path))):
        if not going.world.board.adjacent(*pair):
            return Stop(going.last_free(number))
    return None


def _sighting(going: Walk) -> Stop | None:
    """A creature that is no friend comes into the party's view.

    A charge goes on all the same, until it comes next to an enemy, where any move ends.
    """
    world, own, path = going.world, going.figure, going.path
    if not going.watched:
        return None
    charges = world.fight and contacts(world, own, path[-1])
    if charges and (going.flies or own.hidden):
        return None
    for steps, (_then, hexes) in enumerate(going.stages(len(path) - 1), start=1):
        met = (f for f in newcomers(world, hexes) if f.up and not world.are_friends(own, f))
        if charges:
            near, awake = world.board.neighbours(path[steps - 1]), world.fighters
            met = (f for f in met if f.at in near and f in awake and world.are_enemies(own, f))
        other = next(met, None)
        if other and going.is_free(steps):
            return Stop(steps, partial(_halt, own.id, other.id), towards=other.hex)
    return None


async def _halt(figure: FigureId, sighted: FigureId, _game: Game[World]) -> None:
    await Halted(figure, sighted)


def _trap(going: Walk) -> Stop | None:
    """The figure steps on a trap. Only the game master learns that."""
    traps = {} if going.flies else traps_for(going.world, going.figure)
    for steps, at in enumerate(going.path if traps else (), start=1):
        if at in traps and going.is_free(steps):
            return Stop(steps, partial(_touch, Incident("trap", going.figure.id, traps[at].id)))
    return None


async def _touch(incident: Incident, _game: Game[World]) -> None:
    await IncidentOpened(incident)


REASONS_TO_STOP: tuple[Callable[[Walk], Stop | None], ...] = (_bump, _shut_door, _sighting, _trap)
"""Each is asked about a walk with at least one step. Those that stop it earliest have their way."""


def _first_stops(going: Walk) -> list[Stop]:
    stops = [stop for reason in REASONS_TO_STOP if (stop := reason(going))] if going.path else []
    if len(stops) < 2:
        return stops
    earliest = min(stop.steps for stop in stops)
    return [stop for stop in stops if stop.steps == earliest]


def path_walked(world: World, figure: FigureId, path: Path, flies: bool = False) -> Path:
    """The part of a checked path that comes before anything stops the figure."""
    stops = _first_stops(Walk(world, world.figures[figure], path, flies))
    return path[: stops[0].steps] if stops else path


async def walk(
    game: Game[World], figure: FigureId, path: Path, facing: int, flies: bool = False
) -> bool:
    """Follow a checked path. It gives `False` if one of the `REASONS_TO_STOP` ends it early."""
    own = game.world.figures[figure]
    if not path:
        if facing != own.facing:
            await Moved(figure, path, facing)
        return True
    going = Walk(game.world, own, path, flies)
    stops = _first_stops(going)
    steps = stops[0].steps if stops else len(path)
    if steps < len(path):
        facing = direction((own.hex, *path)[steps], stops[0].towards or path[steps])
    await Moved(figure, path[:steps], facing)
    if steps and going.watched:
        await _look_back(game, going, steps)
    for stop in stops:
        if stop.then:
            await stop.then(game)
    return steps == len(path)


async def _look_back(game: Game[World], going: Walk, steps: int) -> None:
    """Record what the party has seen on the way, and wake those who have seen it pass."""
    worlds, sights = zip(*going.stages(steps), strict=True)
    await look_around(game, going.figure.scene or "", set().union(*sights))
    await wake(game, dict.fromkeys(key for world in worlds for key in stirring(world)))
