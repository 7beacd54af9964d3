"""A plain map for a scene that comes to blows, and putting it away afterwards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from tischrunde.board import Board
from tischrunde.engine import (
    PARTY,
    Attitude,
    Command,
    Figure,
    FigureId,
    Game,
    Pile,
    Scene,
    SceneId,
    World,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.scene import Position
from tischrunde.engine.world import W
from tischrunde.hexes import Hex, direction
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.combat.awareness import alert
from tischrunde.tabletop.combat.fight import end_it_first, require_peace, sides_that_fight
from tischrunde.tabletop.figures.unplayed import UnplayedNoted
from tischrunde.tabletop.game_master.sides import change_side, check_side, side_for
from tischrunde.tabletop.map.placement import EAST, WEST
from tischrunde.tabletop.setup import ScenePrepared, SceneShown

WIDTH, HEIGHT = 13, 11
FIGURES_PER_RING = 20
"""For so many figures, the map grows by a hex all round."""
MOST_RINGS = 40
FRONT = 2
"""How far from the middle the party and its enemies line up."""


class BattlefieldLaid(GameMasterEvent, kind="battlefield-laid"):
    scene: SceneId
    size: tuple[int, int]
    positions: Mapping[FigureId, Position]

    def apply(self, world: World) -> World:
        scene = evolve(world.scenes[self.scene], board=Board.blank(*self.size), battlefield=True)
        for key, p in self.positions.items():
            figure = evolve(world.figures[key], scene=scene.id, at=p.at, facing=p.facing, trail=())
            world = world.with_figure(figure)
        return world.with_scene(scene)


class BattlefieldCleared(GameMasterEvent, kind="battlefield-cleared"):
    """What lay on the ground is laid out to be taken. Creatures that fled stay out of sight."""

    scene: SceneId

    def apply(self, world: World) -> World:
        old = world.scenes[self.scene]
        dropped = Pile(Counter(lying.item for lying in old.ground))
        scene = evolve(old.without_map(), laid_out=old.laid_out + dropped)
        left = {
            f.id: evolve(f, at=None, trail=(), hidden=f.hidden or (not f.at and f.side != PARTY))
            for f in world.figures.values()
            if f.scene == scene.id
        }
        world = world.with_scene(scene).without_notes(*old.objects)
        return world.replace(figures={**world.figures, **left})


def present(world: World) -> list[Figure]:
    """Those in the scene that is shown who stand on its map, or would if it had one."""
    if world.has_map:
        return list(world.on_map)
    here = (f for f in world.figures.values() if f.scene == world.shown and f.approved)
    return [figure for figure in here if figure.id not in world.mounts.values()]


def laying_out(world: World, scene: SceneId) -> BattlefieldLaid:
    """The party and its allies face their enemies, and the neutrals watch from north and south."""
    figures = present(world)
    rings = min(len(figures) // FIGURES_PER_RING, MOST_RINGS)
    board = Board.blank(WIDTH + 2 * rings, HEIGHT + 2 * rings)
    middle = Hex.at(board.width // 2, board.height // 2)
    positions: dict[FigureId, Position] = {}
    taken: set[Hex] = set()
    for group, anchor, facing in _groups(world, figures, middle):
        free = (at for at in _in_line(board, anchor, upright=facing is not None) if at not in taken)
        for figure, at in zip(group, free, strict=False):
            looking = direction(at, middle) if facing is None and at != middle else facing
            positions[figure.id] = Position(at, looking or EAST)
            taken.add(at)
    return BattlefieldLaid(scene, (board.width, board.height), positions)


def _groups(
    world: World, figures: Sequence[Figure], middle: Hex
) -> Iterator[tuple[Sequence[Figure], Hex, int | None]]:
    """Those who stand together, around which hex, and their facing unless they only watch."""
    column, row = middle.column, middle.row
    hostile = defaultdict(list)
    for figure in figures:
        if world.attitude(figure.side) is Attitude.HOSTILE:
            hostile[figure.side].append(figure)
    friends = [f for f in figures if world.attitude(f.side) is Attitude.ALLIED]
    yield sorted(friends, key=lambda f: f.side != PARTY), Hex.at(column - FRONT, row), EAST
    shifts = cycle(((0, 0), (3, -4), (3, 4), (4, 0)))
    for members, (right, down) in zip(hostile.values(), shifts, strict=False):
        # The hidden come last, so that they leave no gap in the line.
        anchor = Hex.at(column + FRONT + right, row + down)
        yield sorted(members, key=lambda f: f.hidden), anchor, WEST
    neutrals = sorted(filter(world.is_neutral, figures), key=lambda f: f.hidden)
    yield neutrals[::2], Hex.at(column, 1), None
    yield neutrals[1::2], Hex.at(column, 2 * row - 1), None


def _in_line(board: Board, anchor: Hex, *, upright: bool) -> list[Hex]:
    """All hexes in the order in which a line through the anchor fills, and then grows deeper."""

    def rank(at: Hex) -> tuple[int, int]:
        across, down = at.column - anchor.column, at.row - anchor.row
        depth, along = (across, down) if upright else (down, across)
        outwards = anchor.column - board.width // 2 if upright else anchor.row - board.height // 2
        return abs(along) + abs(depth) * (3 if depth * outwards > 0 else board.width), along

    return sorted(board.hexes, key=rank)


def would_fight(world: World) -> bool:
    """Whether enemies would face each other, if the scene came to blows as it is."""
    if world.scene is None:
        world = world.with_scene(Scene(id="", name=Name("", "")))
    if not world.has_map:
        world = laying_out(world, world.shown or "").apply(world).replace(shown=world.shown or "")
    return len(sides_that_fight(world)) > 1


class ComeToBlows(Command[W]):
    """Turn some figures `hostile`, give the scene a plain map if it has none, and start the fight.

    Without enemies there is only the map. A rule set's subclass has a `kind`.
    """

    sender = "game master"
    hostile: tuple[FigureId, ...] = ()

    def start_fight(self) -> Command[Any]:
        raise NotImplementedError

    def check(self, world: W) -> None:
        require_peace(world)
        here = {figure.id for figure in present(world)}
        for figure in map(world.figure, self.hostile):
            if figure.id not in here:
                raise Refusal("elsewhere", "{name} is in another scene.", name=figure)
            check_side(world, None, Attitude.HOSTILE, world.shown)
        if world.has_map and not self.hostile:
            self.start_fight().check(world)

    async def run(self, game: Game[W]) -> None:
        if self.hostile:
            await UnplayedNoted(tuple(game.world.figures[key] for key in self.hostile))
        for key in self.hostile:
            if game.world.attitude(game.world.figures[key].side) is not Attitude.HOSTILE:
                side = await side_for(game, None, Attitude.HOSTILE, game.world.shown)
                await change_side(game, key, side)
            await alert(game, key)
        scene = game.world.scene or Scene(id=game.fresh_id(), name=Name("Kampfplatz", "Field"))
        if scene.board is None:
            laid = laying_out(game.world, scene.id)
            if game.world.shown is None:
                await ScenePrepared(scene)
                await SceneShown(scene.id, scene.name)
            await laid
        if self.start_fight().refusal(game.world) is None:
            await self.start_fight().run(game)


class ClearBattlefield(Command, kind="clear-battlefield"):
    """Take the plain map from the scene that is shown, which is then one for talk again."""

    sender = "game master"

    def check(self, world: World) -> None:
        if world.fight:
            raise end_it_first()
        if not (world.scene and world.scene.battlefield):
            raise Refusal("no-battlefield", "This scene was given no map for a fight.")

    async def run(self, game: Game[World]) -> None:
        await BattlefieldCleared(game.world.shown or "")
