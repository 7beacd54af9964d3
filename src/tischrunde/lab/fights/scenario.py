"""What a simulation starts from: figures on a map, and a bot for each side."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from tischrunde.board import Board, Terrain
from tischrunde.engine import (
    FOES,
    PARTY,
    Attitude,
    Figure,
    FigureId,
    RuleSet,
    Runner,
    Scene,
    SceneId,
    SideId,
    World,
    evolve,
)
from tischrunde.engine.bots import Bot, Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.hexes import Hex, direction, distance
from tischrunde.i18n import Name, Refusal
from tischrunde.lab.fights.fight import with_orders
from tischrunde.lab.fights.openings import Openings
from tischrunde.lab.fights.reach import reachable, walled_off
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import BaseTables, fold
from tischrunde.rulebook.tables.changes import summarize_changes, with_rows_of
from tischrunde.tabletop.figures.bestiary import distinct_names
from tischrunde.tabletop.figures.roster import FigureRemoved
from tischrunde.tabletop.figures.templates import remade
from tischrunde.tabletop.map.pathfinding import SEARCH_LIMIT
from tischrunde.tabletop.map.placement import EAST, WEST, Placed, entry_place, free_hex_near
from tischrunde.tabletop.map.scenes import ShowScene

MAX_FIGURES = 200
MAX_SIDES = 4
MAX_LISTED_NAMES = 12
DEFAULT_TEMPER = Temper.BOLD
DEFAULT_MAP_SIZE = 20, 15
NEAR_THE_ENTRANCE = SEARCH_LIMIT // 3
"""In steps. Bots that lined up further apart would not find the way to each other."""

_SIDE_IDS = (PARTY, FOES, "third", "fourth")
_FACINGS = (EAST, WEST, 1, 4)
_CLOSED = (Terrain.WALL, Terrain.WATER, Terrain.UNKNOWN)


@dataclass(frozen=True)
class Scenario:
    """A fight's starting point, as plain data that can be sent to another process."""

    rules: str
    world: World
    tempers: Mapping[SideId, Temper]
    """The bot's temper for each side that takes part."""
    left_out: tuple[Figure, ...] = ()
    """The figures in the scene whom walls keep from the fight."""
    unmixed_tables: BaseTables | None = None
    """Its own tables, if the world's also hold rows of the rules that it is compared with."""
    morale: Mapping[SideId, Morale] = field(default_factory=dict)
    """For a side that is not listed, morale is off."""
    fearless: tuple[FigureId, ...] = ()

    @property
    def tables(self) -> BaseTables:
        """The rules that its results are about."""
        return self.unmixed_tables or self.world.tables

    @property
    def ruleset(self) -> RuleSet[Any]:
        return ruleset_named(self.rules)

    @property
    def fighters(self) -> tuple[Figure, ...]:
        return tuple(f for f in self.world.on_map if f.up and not self.world.stays_out(f))

    @property
    def party(self) -> SideId:
        """The side for which a result is told: the players', or else the first that fights."""
        return PARTY if PARTY in self.tempers else next(iter(self.tempers))

    @property
    def party_name(self) -> Name:
        return self.world.sides[self.party]

    @cached_property
    def bots(self) -> Mapping[SideId, Bot[Any]]:
        return {
            side: self.ruleset.bot_with_morale(
                self.tempers.get(side, DEFAULT_TEMPER),
                self.morale.get(side, Morale.OFF),
                self.fearless,
            )
            for side in self.world.sides
        }

    @cached_property
    def start(self) -> World:
        """The world in which each fight begins."""
        return with_orders(self.world, self.bots)

    @cached_property
    def openings(self) -> Openings:
        return Openings()

    def with_morale(
        self, morale: Mapping[SideId, Morale], fearless: Iterable[FigureId] = ()
    ) -> Self:
        """A copy with the morale of those sides that take part, and their fearless."""
        on = {s: morale[s] for s in self.tempers if morale.get(s, Morale.OFF) is not Morale.OFF}
        exempt = {figure.id for figure in self.fighters if figure.side in on}.intersection(fearless)
        return replace(self, morale=on, fearless=tuple(sorted(exempt)))

    def under(self, tables: BaseTables) -> Self:
        """The same figures as these rules would make them, with their own values on top."""
        mixed = with_rows_of(tables, self.world.tables)
        world = self.world.replace(tables=mixed, former_values={})
        mounts = (self.world.mount_of(figure.id) for figure in self.world.on_map)
        for figure in (*self.world.on_map, *filter(None, mounts)):
            figure.check(mixed)
            made = remade(self.ruleset.template, self.world, figure, mixed)
            world = world.with_figure(made.refit(mixed))
        return replace(self, world=world, unmixed_tables=tables)


@dataclass(frozen=True)
class SideSetup:
    """A side before it is on the map. Without `positions` it lines up at an edge."""

    name: Name
    figures: Sequence[Figure]
    temper: Temper = DEFAULT_TEMPER
    positions: Sequence[Hex] = ()
    attitude: Attitude = Attitude.HOSTILE
    """How it stands towards the first side."""
    morale: Morale = Morale.OFF
    fearless: Container[int] = ()
    """The indexes of the figures whom its morale does not bind."""


def scenario_of(
    ruleset: RuleSet[Any],
    tables: BaseTables,
    setups: Sequence[SideSetup],
    board: Board | None = None,
    ambience: str | None = None,
    entrance: Hex | None = None,
) -> Scenario:
    """A new scenario. Its sides line up in the west, east, north and south, in this order.

    With an `entrance` they keep to the rooms near it that can be reached from there.
    """
    board = board or Board.blank(*DEFAULT_MAP_SIZE)
    doors = (evolve(door, id=f"d{number}") for number, door in enumerate(board.doors, 1))
    board = replace(board, doors=tuple(doors))
    _check_sides(setups)
    places = _places(board, setups, _ground(board, entrance))
    sides = dict(zip(_SIDE_IDS, setups, strict=False))
    scene = Scene(id="field", name=Name("Kampfplatz", "Field"), board=board, ambience=ambience)
    world: World = ruleset.world_type(
        tables=tables,
        sides={side: setup.name for side, setup in sides.items()},
        attitudes={
            side: setup.attitude
            for side, setup in sides.items()
            if side != PARTY and setup.attitude is not Attitude.HOSTILE
        },
        scenes={scene.id: scene},
        shown=scene.id,
    )
    names = [figure.name for setup in setups for figure in setup.figures]
    fearless = []
    for index, (side, setup) in enumerate(sides.items()):
        enemies = [at for other in places if other is not places[index] for at in other]
        for number, (figure, at) in enumerate(zip(setup.figures, places[index], strict=True)):
            placed = evolve(
                figure,
                id=f"f{len(world.figures) + 1}",
                name=distinct_names(world, figure.name, min(2, names.count(figure.name)))[0],
                side=side,
                scene=scene.id,
                at=at,
                facing=_towards(at, enemies) if setup.positions else _FACINGS[index],
                trail=(),
                master=None,
            )
            world = world.with_figure(placed)
            if number in setup.fearless:
                fearless.append(placed.id)
    scenario = _scenario(ruleset, world, {side: setup.temper for side, setup in sides.items()})
    return scenario.with_morale({side: setup.morale for side, setup in sides.items()}, fearless)


def scenario_from(
    ruleset: RuleSet[Any],
    world: World,
    scene: SceneId | None = None,
    tempers: Mapping[SideId, Temper] | None = None,
) -> Scenario:
    """The shown scene as it stands, even in a fight, or another as showing it would find it.

    Fog is lifted and the hidden and unaware join in, so the result is for the game master alone.
    Those whom walls keep from the fight are left out, or it could never end. Neutrals stand by.
    """
    if scene is not None and scene != world.shown:
        runner = Runner(world.replace(fight=None))
        runner.start("lab", ShowScene(scene))
        world = runner.world
        party = [f for f in world.figures.values() if f.side == PARTY and f.scene == scene]
        if world.board and any(figure.at is None for figure in party):
            raise _no_room(sum(f.scene == scene for f in world.figures.values()), world.board)
    place = evolve(world.scene_by_id(world.shown or ""), board=world.board, fog=None, seen=None)
    figures = {
        key: evolve(figure, hidden=False, secret=False, unaware=False)
        for key, figure in world.figures.items()
    }
    world = world.with_scene(place).replace(figures=figures, dictated={}, apart=())
    scenario = _scenario(ruleset, world, tempers or {})
    if not (left_out := walled_off(world)):
        return scenario
    if len(left_out) == len(scenario.fighters):
        foes = [figure for figure in left_out if world.opposed(PARTY, figure.side)]
        raise Refusal(
            "walled-off",
            "Walls keep the sides apart, so there is no fight. Open a way to: {names}.",
            names=summarize_changes(foes[:MAX_LISTED_NAMES], len(foes)),
        )
    for figure in left_out:
        world = FigureRemoved(figure.id).apply(world)
    return replace(_scenario(ruleset, world, scenario.tempers), left_out=tuple(left_out))


def _scenario(ruleset: RuleSet[Any], world: World, tempers: Mapping[SideId, Temper]) -> Scenario:
    sides = world.sides_standing
    if len(sides) < 2:
        raise Refusal(
            "no-enemies", "A fight needs two sides that can fight. Put more figures on the map."
        )
    return Scenario(ruleset.id, world, {s: tempers.get(s, DEFAULT_TEMPER) for s in sides})


def without_wounds(world: World) -> World:
    """The world without the running fight and the wounds, so that a scene can be fought again.

    Whoever has fled from the last fight is back: where it first stood, or else with its side.
    """
    world = world.replace(fight=None, figures={f.id: f.reset() for f in world.figures.values()})
    for figure in fled(world):
        before = world.unplayed.get(figure.id)
        stood = before.at if before and before.scene == figure.scene else None
        near = free_hex_near(world, stood) if stood else None
        if place := (near, figure.facing) if near else entry_place(world, figure.side):
            world = Placed(figure.id, world.shown, *place).apply(world)
    return world


def fled(world: World) -> list[Figure]:
    """Those who have left the shown map since its last fight began."""
    return [f for f in world.present_at_fight if f.at is None] if world.has_map else []


def _check_sides(setups: Sequence[SideSetup]) -> None:
    if not 2 <= len(setups) <= MAX_SIDES:
        raise Refusal(
            "side-count",
            "A scenario needs 2 to {most} sides, not {count}. Add or remove some.",
            most=MAX_SIDES,
            count=len(setups),
        )
    names = [fold(setup.name.en) or setup.name.en for setup in setups]
    for setup, name in zip(setups, names, strict=True):
        if names.count(name) > 1:
            raise Refusal(
                "side-twice", "Two sides are called “{name}”. Rename one.", name=setup.name
            )
        if not any(figure.up for figure in setup.figures):
            raise Refusal(
                "empty-side",
                "The side “{name}” has no figures that can fight. Add at least one.",
                name=setup.name,
            )
        if setup.positions and len(setup.positions) != len(setup.figures):
            raise Refusal(
                "position-count",
                "The side “{name}” needs one position for each figure: {figures}, not {positions}.",
                name=setup.name,
                figures=len(setup.figures),
                positions=len(setup.positions),
            )
    if sum(len(setup.figures) for setup in setups) > MAX_FIGURES:
        raise Refusal(
            "too-many-figures", "There are too many figures. Use at most {most}.", most=MAX_FIGURES
        )


def _ground(board: Board, entrance: Hex | None) -> list[Hex]:
    """The hexes to line up on."""
    hexes = reachable(board, entrance, NEAR_THE_ENTRANCE) if entrance else board.hexes
    return [at for at in hexes if board.terrain(at) not in _CLOSED]


def _places(board: Board, setups: Sequence[SideSetup], ground: Sequence[Hex]) -> list[list[Hex]]:
    taken: set[Hex] = set()
    for at in (at for setup in setups for at in setup.positions):
        if at in taken or board.terrain(at) is Terrain.WALL:
            raise Refusal(
                "no-room",
                "Column {column}, row {row} is a wall, taken or off the map. Choose a free hex.",
                column=at.column + 1,
                row=at.row + 1,
            )
        taken.add(at)
    places = [list(setup.positions) for setup in setups]
    edges = [_from_edge(board, ground, edge) for edge in range(len(setups))]
    # The sides take turns, so that none gets all the good hexes of a tight map.
    for rank in zip_longest(*(() if setup.positions else setup.figures for setup in setups)):
        for index in (index for index, figure in enumerate(rank) if figure):
            free = next((at for at in edges[index] if at not in taken), None)
            if free is None:
                raise _no_room(sum(len(setup.figures) for setup in setups), board)
            taken.add(free)
            places[index].append(free)
    return places


def _from_edge(board: Board, ground: Sequence[Hex], edge: int) -> Iterator[Hex]:
    """The hexes to stand on, rank by rank. Opposite edges match under a half turn of the map."""
    corner = Hex.at(board.width - 1, board.height - 1)

    def order(at: Hex) -> tuple[int, ...]:
        seen = Hex(corner.q - at.q, corner.r - at.r) if edge % 2 else at
        if edge < 2:
            return seen not in board, seen.column, abs(2 * seen.row - corner.row), seen.row
        return seen not in board, seen.row, abs(2 * seen.column - corner.column), seen.column

    yield from sorted(ground, key=order)


def _towards(at: Hex, enemies: Sequence[Hex]) -> int:
    return direction(at, min(enemies, key=lambda enemy: distance(at, enemy)))


def _no_room(figures: int, board: Board) -> Refusal:
    return Refusal(
        "no-room",
        "{count} figures do not fit on this map of {width} × {height} hexes. "
        "Make the map larger, or use fewer figures.",
        count=figures,
        width=board.width,
        height=board.height,
    )
